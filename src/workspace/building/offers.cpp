// Finds what can be built from a selection. Candidates come from the table of constructions, from every built-in whose
// parameters accept the selected values, and from a lone value's fields. Each is then evaluated beside the scene, and
// is dropped if it gives an error, a warning or no value.
#include "workspace/building/offers.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "geometry/numbers/bounded.hpp"
#include "language/glsl.hpp"
#include "notation/format.hpp"
#include "value/fields.hpp"
#include "value/flat_values.hpp"
#include "workspace/building/constructions.hpp"
#include "workspace/building/naming.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace vecscope {
namespace {

/// "Row space" for row_space.
std::string asWords(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    if (words.size() > 1 && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

/// A function such as floor() or mat3() takes its arguments only as so many numbers, and builds nothing of them.
bool isArithmetic(const Builtin& builtin) {
    return !constructorName(builtin.name).empty() ||
           std::ranges::all_of(builtin.parameters, [](const Parameter& p) { return p.type.accepts(Number{1}); });
}

class OfferFinder {
public:
    OfferFinder(const Snapshot& snapshot, std::span<const size_t> lines) : evaluation_(snapshot.evaluation) {
        offers_.source = snapshot.request.source;
        std::string text = offers_.source->text;
        // The evaluation keeps views of these names.
        ingredients_.reserve(lines.size());
        for (const size_t index : lines) {
            const Line& line = evaluation_.lines[index];
            Ingredient& added =
                ingredients_.emplace_back(Ingredient{&line, line.statement->name, line.statement->name});
            if (!added.name.empty()) continue;
            added.name = freshName(text, lettersFor(*line.value()));
            added.title = shortened(onOneLine(line.title()), 24);
            text += "\n" + added.name;
            evaluation_.valueLines.emplace(added.name, index);
            offers_.namings.push_back(naming(line, added.name));
        }
    }

    Offers find() {
        for (const Construction& construction : constructions()) addConstruction(construction);
        if (ingredients_.size() == 1) addFields();
        const auto isNumber = [](const Ingredient& i) { return typeOf(*i.line->value()) == Type::Number; };
        if (std::ranges::all_of(ingredients_, isNumber)) return std::move(offers_);
        for (const Builtin& builtin : builtins()) addCall(builtin);
        return std::move(offers_);
    }

private:
    struct Ingredient {
        const Line* line = nullptr;
        std::string name;
        std::string title;
    };
    using Order = std::vector<size_t>; ///< Of the ingredients.

    /// Calls `visit` with each order, that of the selection first, until it returns false.
    void forEachOrder(const std::function<bool(const Order&)>& visit) const {
        constexpr size_t mostPermuted = 4;
        Order order(ingredients_.size());
        std::iota(order.begin(), order.end(), 0);
        while (visit(order) && order.size() <= mostPermuted && std::next_permutation(order.begin(), order.end())) {
        }
    }

    [[nodiscard]] std::string filled(std::string_view pattern, const Order& order, bool isTitle) const {
        std::vector<std::string_view> words;
        std::string commaList;
        for (const size_t index : order) {
            words.emplace_back(isTitle ? ingredients_[index].title : ingredients_[index].name);
            commaList += fmt::format("{}{}", commaList.empty() ? "" : ", ", words.back());
        }
        std::string text(pattern);
        replaceAll(text, "{all}", isTitle ? listed(words) : commaList);
        for (size_t i = 0; i < words.size(); ++i) replaceAll(text, fmt::format("{{{}}}", i), words[i]);
        return text;
    }

    /// The outcome has a value only if the expression is sound.
    Outcome attempt(const std::string& expression) {
        Outcome outcome;
        const Line line{{share(parseStatement(expression)), offers_.source}, {}, {}, share(LineStyle())};
        const auto isBuiltIn = [&](const Reference& reference) {
            return !reference.isCall ||
                   (!builtinsNamed(reference.name).empty() && !evaluation_.functionLines.contains(reference.name));
        };
        const Statement& statement = *line.statement;
        if (statement.problem || !statement.value || !std::ranges::all_of(statement.valueReferences, isBuiltIn))
            return {};
        try {
            budget_.beginLine();
            outcome.value =
                Interpreter(evaluation_, line, budget_, outcome).evaluate(*statement.value, &outcome.derivation);
        } catch (const Problem&) {
            return {};
        } catch (const LimitReached&) {
            return {};
        } catch (const ArithmeticFault&) {
            return {};
        } catch (const FailedDependency&) {
            return {};
        }
        budget_.settle(0);
        if (!outcome.problems.empty() || typeOf(*outcome.value) == Type::Undefined) return {};
        const auto* items = referred<List>(*outcome.value);
        return items != nullptr && items->size() == 0 ? Outcome() : outcome;
    }

    /// True if it is among the offers now.
    bool add(const Construction& construction, const Order& order, bool isCommon) {
        Offer offer{.title = filled(construction.title, order, true),
                    .expression = filled(construction.expression, order, false),
                    .style = filled(construction.style, order, false),
                    .isCommon = isCommon};
        const auto isSame = [&](const Offer& other) {
            return other.title == offer.title || other.expression == offer.expression;
        };
        if (std::ranges::any_of(offers_.all, isSame)) return true;
        const Outcome outcome = attempt(offer.expression);
        if (!outcome.value) return false;
        offer.value = shortened(formatValue(*outcome.value, {}), longestValue);
        // Another way to the same line or point is no other offer.
        const bool isKnown = !isCommon && isOneOf<Type::Shape, Type::Point, Type::Vector>(*outcome.value) &&
                             ingredients_.size() > 1 && std::ranges::count(offers_.all, offer.value, &Offer::value) > 0;
        if (isKnown) return true;
        offer.letters = lettersFor(*outcome.value);
        if (const Builtin* called = outcome.derivation.builtin) {
            offer.summary = called->summary;
            offered_.insert(called->name);
        }
        offers_.all.push_back(std::move(offer));
        return true;
    }

    void addConstruction(const Construction& construction) {
        const auto& needs = construction.needs;
        const bool takesMore = construction.order == Construction::Order::AndMore;
        if (takesMore ? ingredients_.size() < needs.size() : ingredients_.size() != needs.size()) return;
        forEachOrder([&](const Order& order) {
            for (size_t i = 0; i < order.size(); ++i) {
                if (!needs[std::min(i, needs.size() - 1)](*ingredients_[order[i]].line)) return true;
            }
            add(construction, order, true);
            return construction.order == Construction::Order::Every;
        });
    }

    /// A point serves only as a position, and a vector serves as one only if it is named like a point.
    [[nodiscard]] static bool fits(const Parameter& parameter, const Line& line) {
        const Value& value = *line.value();
        if (!parameter.type.accepts(value)) {
            const auto standIn = standInFor(value);
            return standIn && parameter.type.accepts(*standIn);
        }
        if (!positionOf(value)) return true;
        return parameter.type.use == Use::Position ? standsForPoint(line) : typeOf(value) == Type::Vector;
    }

    void addCall(const Builtin& builtin) {
        const auto& parameters = builtin.parameters;
        if (builtin.kind != Builtin::Kind::Ordinary || isOperator(builtin) || isArithmetic(builtin) ||
            offered_.contains(builtin.name) ||
            std::ranges::any_of(parameters, [](const Parameter& parameter) { return parameter.type.isFileName; }))
            return;
        const std::string title = asWords(builtin.name) + (ingredients_.size() == 1 ? " of {all}" : ": {all}");
        const bool takesPoints =
            parameters[0].type.isList && parameters[0].type.use == Use::Position && ingredients_.size() > 2 &&
            std::ranges::all_of(ingredients_, [](const Ingredient& i) { return standsForPoint(*i.line); });
        const std::string call = std::string(builtin.name) + (takesPoints ? "([{all}])" : "({all})");
        if (!takesPoints && !builtin.variadic && ingredients_.size() > parameters.size()) return;
        forEachOrder([&](const Order& order) {
            for (size_t i = 0; i < order.size() && !takesPoints; ++i) {
                if (!fits(parameters[std::min(i, parameters.size() - 1)], *ingredients_[order[i]].line)) return true;
            }
            return !add({title, call}, order, false);
        });
    }

    void addFields() {
        const Value& value = *ingredients_[0].line->value();
        if (!isOneOf<Type::Shape, Type::Record, Type::Result>(value)) return;
        for (const Field& field : fieldsOf(value, evaluation_.options.mode)) {
            if (typeOf(field.value) == Type::Text) continue;
            add({asWords(field.name) + " of {0}", fmt::format("{{0}}.{}", field.name)}, {0}, false);
        }
    }

    /// All the candidates together get this share of a scene's budget, since the window waits for them.
    static constexpr double budgetShare = 0.05;
    static constexpr size_t longestValue = 200;

    Evaluation evaluation_;
    std::vector<Ingredient> ingredients_;
    Budget budget_{budgetShare};
    std::set<std::string_view> offered_; ///< The built-ins that are offered already.
    Offers offers_;
};

} // namespace

Offers offersFor(const Snapshot& snapshot, std::span<const size_t> lines) {
    const auto serves = [&](size_t index) {
        const Line& line = snapshot.evaluation.lines[index];
        return line.value() != nullptr && typeOf(*line.value()) != Type::Undefined &&
               (!line.statement->name.empty() || snapshot.isEditable(index));
    };
    if (lines.empty() || !std::ranges::all_of(lines, serves)) return {.source = snapshot.request.source};
    return OfferFinder(snapshot, lines).find();
}

void build(Workspace& workspace, const Offers& offers, const Offer& offer) {
    constexpr std::string_view gesture = "build";
    Document& document = workspace.document();
    // A slider that runs changes the text, but no name in it.
    if (!offers.namings.empty() && offers.source != document.source())
        return workspace.status().complain("The scene has just changed; try again.");
    if (!offers.namings.empty()) document.apply(offers.namings, gesture);
    const std::string name = freshName(document.text(), offer.letters);
    const std::string style = offer.style.empty() ? "" : fmt::format(" {{{}}}", offer.style);
    workspace.editor().addLines(fmt::format("{} = {}{}", name, offer.expression, style), gesture);
    document.endGesture();
    workspace.selection().selectNames({name});
    workspace.bringIntoView(name);
}

} // namespace vecscope
