#include "eval/working/explanation.hpp"

#include "base/unicode.hpp"
#include "eval/evaluator.hpp"
#include "eval/interpreter.hpp"
#include "eval/working/user_names.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <map>

namespace vecscope {
namespace {

using StepKind = WorkingLine::Kind;

struct Symbol {
    Written name;
    Quantity value;
    std::string color; ///< Empty for none.
};

Written colored(Written text, const std::string& color) {
    if (!color.empty()) text.tex = fmt::format("\\textcolor{{{}}}{{{}}}", color, text.tex);
    return text;
}

Written both(std::string_view text) { return {std::string(text), std::string(text)}; }

constexpr int largestWorkedDenominator = 99'999;

/// Whether it is linear algebra on whole numbers or on fractions such as 1/3, which one would not do in decimals.
bool worksInFractions(const std::vector<Step>& steps) {
    const auto isAlgebra = [](const Step& step) {
        return step.value.kind == Quantity::Kind::Matrix || step.name == "w₁";
    };
    if (steps.empty() || std::ranges::none_of(std::span(steps).first(std::min<size_t>(steps.size(), 4)), isAlgebra))
        return false;
    // Row operations are all in fractions or all in decimals.
    const auto fitsFractions = [](const Step& step) {
        const bool isOfRowOperation = step.kind == Step::Kind::Aside || step.value.kind == Quantity::Kind::Matrix;
        return !isOfRowOperation || std::ranges::all_of(step.value.numbers, [](double x) {
            return denominatorOf(x, largestWorkedDenominator) > 0;
        });
    };
    if (!std::ranges::all_of(steps, fitsFractions)) return false;
    std::vector<double> inputs;
    for (const Step& step : steps) {
        if ((step.argument >= 0 || &step == steps.data()) && step.value.numbers.size() <= 64)
            inputs.insert(inputs.end(), step.value.numbers.begin(), step.value.numbers.end());
    }
    return std::ranges::all_of(inputs, [](double x) { return x == std::floor(x); }) ||
           fittedTo(inputs, {}).largestDenominator > 1;
}

/// Turns one call's steps into lines, keeping the symbols that later formulas refer to.
class StepWriter {
public:
    StepWriter(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits)
        : evaluation_(evaluation), call_(call), colorOf_(colorOf),
          userNames_(evaluation, call), notation_{evaluation.options.mode, digits} {
        notation_.largestDenominator = worksInFractions(call.steps) ? largestWorkedDenominator : 0;
    }

    void appendTo(Working& working) {
        for (const Step& step : call_.steps) {
            WorkingLine line{StepKind::Remark, {step.formula, texText(step.formula)}, step.passed, {}, step.marks,
                             step.formula};
            if (step.kind == Step::Kind::Test) test(step, line);
            else if (step.kind == Step::Kind::Remark) fillIn(line);
            else if (!definition(step, line) || step.kind == Step::Kind::Aside) continue;
            working.push_back(std::move(line));
        }
    }

private:
    [[nodiscard]] static const Expr* namedAt(const std::vector<const Expr*>& arguments, int index) {
        const Expr* expr = index >= 0 && static_cast<size_t>(index) < arguments.size()
                               ? arguments[static_cast<size_t>(index)]
                               : nullptr;
        return expr != nullptr && expr->kind == Expr::Kind::Name ? expr : nullptr;
    }

    [[nodiscard]] Written number(const std::string& text, bool bracketed) const {
        const Written written{text, texNumber(text)};
        if (!bracketed || (!text.starts_with("−") && text.find_first_of("e/") == std::string::npos)) return written;
        return {"(" + written.plain + ")", "(" + written.tex + ")"};
    }

    [[nodiscard]] Written quantity(const Quantity& value, bool bracketed, bool asRow) const {
        constexpr size_t mostNumbers = 64;
        if (value.numbers.size() > mostNumbers) return both("…");
        const auto texts = formatNumbers(value.numbers, notation_);
        if (value.kind == Quantity::Kind::Number || value.kind == Quantity::Kind::Angle)
            return number(texts[0], bracketed);
        std::vector<std::string> cells(texts.size());
        std::ranges::transform(texts, cells.begin(), texNumber);
        if (value.kind == Quantity::Kind::Matrix) {
            Matrix matrix(texts.size() / value.columns, value.columns);
            matrix.entries = value.numbers;
            return {formatValue(share(matrix), notation_), texMatrix(cells, value.columns, "bmatrix")};
        }
        const bool inRow = asRow || value.kind == Quantity::Kind::Quaternion;
        return {fmt::format("({})", fmt::join(texts, ", ")),
                inRow ? fmt::format("({})", fmt::join(cells, ", ")) : texMatrix(cells, 1, "pmatrix")};
    }

    /// The symbol that "{name}" or "{name.1}" refers to, and the component.
    [[nodiscard]] std::pair<const Symbol*, std::optional<size_t>> lookUp(std::string_view key) const {
        const size_t dot = key.rfind('.');
        const bool hasIndex =
            dot != std::string_view::npos && key.find_first_not_of("0123456789", dot + 1) == std::string_view::npos;
        const auto found = symbols_.find(hasIndex ? key.substr(0, dot) : key);
        if (found == symbols_.end())
            throw std::logic_error(fmt::format("a step refers to '{}', which no step has set", key));
        return {&found->second, hasIndex ? std::optional(std::stoul(std::string(key.substr(dot + 1)))) : std::nullopt};
    }

    [[nodiscard]] Written symbolic(std::string_view formula, bool asColumn) const {
        return writeFormula(
            formula,
            [&](std::string_view key, bool bracketed) {
                const auto [symbol, index] = lookUp(key);
                // In "h / (d · n)". The TeX has a fraction there.
                if (!index && bracketed && symbol->name.plain.find(" · ") != std::string::npos)
                    return colored({"(" + symbol->name.plain + ")", symbol->name.tex}, symbol->color);
                if (!index) return colored(symbol->name, symbol->color);
                const Quantity& value = symbol->value;
                const std::string_view letters = value.kind == Quantity::Kind::Quaternion ? "wxyz" : "xyzw";
                const std::string subscript =
                    value.kind == Quantity::Kind::Matrix
                        ? fmt::format("{}{}", *index / value.columns + 1, *index % value.columns + 1)
                    : value.numbers.size() <= 4 ? std::string(1, letters[*index])
                                                : std::to_string(*index + 1);
                return colored({fmt::format("{}{}{}", symbol->name.plain,
                                            value.kind == Quantity::Kind::Matrix ? "" : ".", subscript),
                                fmt::format("{{{}}}_{{{}}}", symbol->name.tex, subscript)},
                               symbol->color);
            },
            asColumn);
    }

    [[nodiscard]] Written numeric(std::string_view formula, bool asColumn) const {
        return writeFormula(
            formula,
            [&](std::string_view key, bool bracketed) {
                const auto [symbol, index] = lookUp(key);
                const Quantity& value = symbol->value;
                return colored(index ? number(formatNumbers(value.numbers, notation_).at(*index), bracketed)
                                     : quantity(value, bracketed, false),
                               symbol->color);
            },
            asColumn);
    }

    /// False for a step that only renames what is already there.
    bool definition(const Step& step, WorkingLine& line) {
        // "key=shown" lets one formula serve under several names.
        const size_t split = step.name.find('=');
        const std::string_view shown = std::string_view(step.name).substr(split == std::string::npos ? 0 : split + 1);
        const std::string name = userNames_.nameFor(step, shown);
        Symbol symbol{{name, texName(name)}, step.value, {}};
        if (shown.find('{') != std::string_view::npos || shown == "cos θ") symbol.name = symbolic(shown, false);
        if (const Expr* own = namedAt(call_.arguments, step.argument);
            own != nullptr && step.kind == Step::Kind::Operand)
            symbol.name = {own->text, texName(own->text)};
        const Expr* owner =
            call_.line->statement->kind != Statement::Kind::Function ? namedAt(call_.owners, step.argument) : nullptr;
        if (const auto found =
                owner != nullptr ? evaluation_.valueLines.find(owner->text) : evaluation_.valueLines.end();
            found != evaluation_.valueLines.end() && colorOf_)
            symbol.color = colorOf_(found->second);

        line.kind = step.kind == Step::Kind::Let ? StepKind::Let : StepKind::Given;
        std::vector<Written> sides{colored(symbol.name, symbol.color)};
        const bool isVector = step.value.kind == Quantity::Kind::Vector && !shown.ends_with("slab");
        if (!step.formula.empty()) sides.push_back(symbolic(step.formula, isVector));
        if (!step.formula.empty() && !isProse(step.formula)) sides.push_back(numeric(step.formula, isVector));
        sides.push_back(colored(quantity(step.value, false, !isVector || step.formula.empty() || isProse(step.formula)),
                                symbol.color));
        if (step.value.kind == Quantity::Kind::Angle)
            sides.push_back(both(formatDegrees(step.value.numbers[0], notation_)));
        sides.erase(std::unique(sides.begin(), sides.end(),
                                [](const Written& a, const Written& b) { return a.plain == b.plain; }),
                    sides.end());
        line.text = sides[0];
        for (const Written& side : std::span(sides).subspan(1)) (line.text += both(" = ")) += side;

        const auto same = symbols_.find(shown);
        const bool isNews =
            !step.formula.empty() || same == symbols_.end() || same->second.value.numbers != step.value.numbers;
        if (!isNews) symbol.name = same->second.name;
        symbols_[step.name.substr(0, split)] = std::move(symbol);
        return isNews;
    }

    /// A remark is words, but may hold the names of symbols, and the number that was last set aside.
    void fillIn(WorkingLine& line) const {
        std::string& text = line.text.plain;
        if (const size_t at = text.find("{k}"); at != std::string::npos) {
            const std::string k = quantity(lookUp("k").first->value, !text.substr(0, at).ends_with("= "), true).plain;
            const bool isFactor = text.substr(at).starts_with("{k}·");
            text.replace(at, k == "1" && isFactor ? std::string_view("{k}·").size() : 3, k == "1" && isFactor ? "" : k);
        }
        for (const auto& [key, symbol] : symbols_) replaceAll(text, "{" + key + "}", symbol.name.plain);
        line.text.tex = texText(text);
    }

    void test(const Step& step, WorkingLine& line) const {
        line.kind = StepKind::Test;
        line.text = symbolic(step.formula, false);
        (line.text += {":  ", "\\text{:}\\quad "}) += numeric(step.formula, false);
        const bool isUnequal = step.formula.find("≠") != std::string::npos;
        if (step.margin > 0) line.verdict = "by " + formatNumber(step.margin, notation_);
        else if (step.margin < 0) line.verdict = isUnequal ? "it is 0 within rounding" : "within rounding";
        else line.verdict = isUnequal ? "it is 0" : "exactly";
    }

    const Evaluation& evaluation_;
    const RecordedCall& call_;
    const ColorOfLine& colorOf_;
    UserNames userNames_;
    Notation notation_;
    std::map<std::string, Symbol, std::less<>> symbols_;
};

void collectNames(const Derivation& derivation, std::vector<const Derivation*>& names) {
    if (derivation.kind == Expr::Kind::Name || derivation.kind == Expr::Kind::Field)
        return names.push_back(&derivation);
    for (const Derivation& operand : derivation.operands) collectNames(operand, names);
}

/// For plain arithmetic: the line's own expression, with its names replaced by their values.
std::optional<WorkingLine> substitution(const Evaluation& evaluation, const Line& line, const ColorOfLine& colorOf,
                                        const Notation& notation) {
    const auto isSimple = [](const Value& v) {
        return isOneOf<Type::Number, Type::Truth, Type::Vector, Type::Point, Type::Matrix>(v);
    };
    const Derivation& derivation = line.outcome->derivation;
    const std::string_view text = line.statement->text;
    const std::string_view source = derivation.span.in(text);
    std::vector<const Derivation*> names;
    collectNames(derivation, names);
    const bool showable =
        std::ranges::all_of(names, [&](const Derivation* name) { return name->value && isSimple(*name->value); });
    if (derivation.kind != Expr::Kind::Call || !isSimple(*line.value()) || !showable ||
        source.find_first_of("{}\n#\"[") != std::string_view::npos || source.size() > 200)
        return std::nullopt;

    std::string formula;
    size_t copied = derivation.span.begin;
    for (size_t i = 0; i < names.size(); ++i) {
        formula += text.substr(copied, names[i]->span.begin - copied);
        // 2x with 3 for x must not read 23.
        const size_t last = formula.find_last_not_of(' ');
        if (last != std::string::npos && std::string_view("0123456789.").find(formula[last]) != std::string_view::npos)
            formula.replace(last + 1, std::string::npos, "·");
        formula += fmt::format("{{{}}}", i);
        copied = names[i]->span.end;
    }
    formula += text.substr(copied, derivation.span.end - copied);
    for (const auto& [typed, sign] : {std::pair("<=", "≤"), {">=", "≥"}, {"!=", "≠"}, {"==", "="}})
        replaceAll(formula, typed, sign);
    const auto written = [&](const Value& value) {
        const auto* number = std::get_if<Number>(&value);
        return Written{number != nullptr && number->isAngle ? formatDegrees(number->value, notation)
                                                            : formatValue(value, notation),
                       texValue(value, notation)};
    };
    const auto side = [&](bool withValues) {
        return writeFormula(formula, [&](std::string_view key, bool bracketed) {
            const Derivation& name = *names.at(std::stoul(std::string(key)));
            Written result = withValues ? written(name.value.value_or(Value()))
                                        : Written{std::string(name.span.in(text)), texName(name.span.in(text))};
            if (bracketed && result.plain.starts_with("−")) result = {"(" + result.plain + ")", "(" + result.tex + ")"};
            const auto owner = evaluation.valueLines.find(name.span.in(text));
            return colored(result, colorOf && owner != evaluation.valueLines.end() ? colorOf(owner->second) : "");
        });
    };
    const Written joint = typeOf(*line.value()) == Type::Truth ? Written{":  ", "\\text{:}\\quad "} : both(" = ");
    WorkingLine result{StepKind::Let, side(false)};
    if (!names.empty()) (result.text += joint) += side(true);
    const Written value = written(*line.value());
    if (value.plain == result.text.plain) return std::nullopt;
    (result.text += joint) += value;
    return result;
}

/// Of a long list, only the first item's steps are recorded. Under nearest(), the item that it chose takes its place.
void showChosenItems(const Evaluation& evaluation, const Line& line, const Derivation& derivation,
                     std::vector<RecordedCall>& calls) {
    for (const Derivation& operand : derivation.operands) showChosenItems(evaluation, line, operand, calls);
    const auto* chosen = derivation.is(Builtin::Kind::NearestOfList) && derivation.value
                             ? referred<Intersection>(*derivation.value)
                             : nullptr;
    if (chosen == nullptr) return;
    const Derivation& query = derivation.operands[0];
    const auto isItem = [&](const RecordedCall& call) {
        return call.line == &line && call.span == query.span && call.item;
    };
    const auto call = std::ranges::find_if(calls, isItem);
    if (std::ranges::count_if(calls, isItem) != 1 || call->item == chosen->index) return;

    const auto itemOf = [&](size_t slot) -> Value {
        const Derivation* operand = query.marking() == Marking::Intersection ? query.argument(slot) : nullptr;
        if (operand == nullptr || !operand->value) return false;
        const List* list = referred<List>(*operand->value);
        return list != nullptr ? (*list)[chosen->index.value_or(0)] : *operand->value;
    };
    const Value first = itemOf(0);
    const Value second = itemOf(1);
    if (shapeIn(first) == nullptr || shapeIn(second) == nullptr) {
        calls.erase(call);
        return;
    }
    call->item = chosen->index;
    call->steps.clear();
    static_cast<void>(intersect(*shapeIn(first), *shapeIn(second), std::get<bool>(itemOf(2)),
                                {evaluation.options.mode, &call->steps}));
}

/// The yes-or-no answers in a value, in words.
void collectAnswers(const Value& value, std::vector<std::string_view>& answers) {
    constexpr size_t mostAnswers = 10'000;
    if (const auto* truth = std::get_if<bool>(&value)) answers.emplace_back(*truth ? "true" : "false");
    if (const auto* result = referred<Intersection>(value)) answers.emplace_back(result->hit ? "a hit" : "a miss");
    if (typeOf(value) == Type::Undefined) answers.emplace_back("undefined");
    const auto* list = referred<List>(value);
    if (list == nullptr || (list->isPacked() && list->itemType() != Type::Truth)) return;
    for (size_t i = 0; i < list->size() && i < mostAnswers && answers.size() < mostAnswers; ++i)
        collectAnswers((*list)[i], answers);
}

} // namespace

Working explain(const Evaluation& evaluation, size_t index, const ColorOfLine& colorOf, int digits) {
    constexpr size_t mostCalls = 24;
    constexpr double slowestMilliseconds = 30;
    const Line& line = evaluation.lines[index];
    // A line that reads large files or works through long lists would take as long again, for the steps of one item.
    if (line.value() == nullptr || !line.statement->value ||
        (!line.outcome->files.empty() && line.outcome->milliseconds > 10 * slowestMilliseconds) ||
        line.outcome->bytes > 1'000'000)
        return {};
    std::vector<RecordedCall> calls;
    try {
        Budget budget(evaluation.options.budget * slowestMilliseconds / 750);
        Outcome scratch;
        budget.beginLine();
        Interpreter(evaluation, line, budget, scratch, &calls).evaluate(*line.statement->value);
    } catch (const Problem&) {
        // Out of budget: the calls so far are still worth showing.
        calls.resize(std::min<size_t>(calls.size(), 1));
    }
    showChosenItems(evaluation, line, line.outcome->derivation, calls);
    Working working;
    const Span whole = line.outcome->derivation.span;
    const bool explainsWhole = !calls.empty() && calls.back().line == &line && calls.back().span == whole;
    const auto summary =
        explainsWhole ? std::nullopt : substitution(evaluation, line, colorOf, {evaluation.options.mode, digits});
    const auto heading = [&](std::string text) { working.push_back({StepKind::Heading, {text, texText(text)}}); };
    for (const RecordedCall& call : std::span(calls).last(std::min(calls.size(), mostCalls))) {
        if (calls.size() > 1 || !explainsWhole || call.item) {
            heading(onOneLine(call.span.in(call.line->statement->text)) +
                    (call.item ? fmt::format(", item {}", *call.item) : ""));
        }
        StepWriter(evaluation, call, colorOf, digits).appendTo(working);
    }
    if (summary && !working.empty()) heading("all together");
    if (summary) working.push_back(*summary);
    return working;
}

std::string plainText(const Working& working, std::string_view indent) {
    std::string text;
    for (const WorkingLine& line : working) {
        const std::string verdict =
            line.kind == StepKind::Test ? fmt::format("  {} {}", line.passed ? "✓" : "✗", line.verdict) : "";
        text += line.kind == StepKind::Heading ? fmt::format("{}[{}]\n", indent, line.text.plain)
                                               : fmt::format("{}{}{}\n", indent, line.text.plain, verdict);
    }
    return text;
}

std::optional<Disagreement> disagreementInFloat32(const Program& program, const Evaluation& evaluation, size_t line,
                                                  const ColorOfLine& colorOf) {
    constexpr double smallBudget = 0.04;
    constexpr int allDigitsOfAFloat = 9;
    const Value* value = evaluation.lines[line].value();
    std::vector<std::string_view> wide;
    if (value != nullptr && evaluation.options.mode == NumberMode::Float64 && typeOf(*value) != Type::Undefined)
        collectAnswers(*value, wide);
    if (wide.empty()) return std::nullopt;

    const Evaluation other = Evaluator().evaluate(
        program, {NumberMode::Float32, smallBudget, evaluation.options.time, evaluation.options.step, line});
    std::vector<std::string_view> narrow;
    if (const Value* otherValue = other.lines[line].value()) collectAnswers(*otherValue, narrow);
    const auto [here, there] = std::ranges::mismatch(wide, narrow);
    if (here == wide.end() || there == narrow.end()) return std::nullopt;

    Disagreement result;
    result.summary = fmt::format("In float32 {} is {}, not {}.",
                                 wide.size() > 1 ? fmt::format("item {}", here - wide.begin()) : "this", *there, *here);
    const Working mine = explain(evaluation, line, {}, allDigitsOfAFloat);
    const Working theirs = explain(other, line, colorOf);
    auto next = theirs.begin();
    for (size_t i = 0; i < mine.size(); ++i) {
        if (mine[i].kind != StepKind::Test) continue;
        next = std::ranges::find(next, theirs.end(), StepKind::Test, &WorkingLine::kind);
        if (next == theirs.end()) break;
        if (next->formula != mine[i].formula || next->passed != mine[i].passed) {
            result.step = i;
            result.otherStep = *next;
            break;
        }
        ++next;
    }
    return result;
}

} // namespace vecscope
