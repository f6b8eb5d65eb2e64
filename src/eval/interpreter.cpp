#include "eval/interpreter.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/chain_readings.hpp"
#include "eval/live_text.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/bounded.hpp"
#include "import/readable_files.hpp"
#include "notation/format.hpp"
#include "value/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <utility>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

/// Longer literals and chains get no handles or marks.
constexpr size_t mostRecordedOperands = 256;

/// Sets a variable until the end of the scope.
template <class T> class Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = std::move(before_); }

private:
    T& variable_;
    T before_;
};

/// Rows that are equally long lists of numbers, written out in brackets, are a matrix.
std::optional<Value> asMatrix(const Expr& expr, const List& rows) {
    if (rows.size() == 0 ||
        !std::ranges::all_of(expr.children, [](const Expr& row) { return row.kind == ExprKind::List; }))
        return std::nullopt;
    Matrix matrix(rows.size(), expr.children[0].children.size());
    std::optional<Value> hole;
    for (size_t i = 0; i < matrix.rows; ++i) {
        const Value held = rows[i];
        const auto* row = referred<List>(held);
        if (row == nullptr || row->size() != matrix.columns || matrix.columns == 0) return std::nullopt;
        for (size_t k = 0; k < matrix.columns; ++k) {
            const Value entry = (*row)[k];
            if (const auto* number = std::get_if<Number>(&entry)) matrix(i, k) = number->value;
            else if (typeOf(entry) == Type::Undefined) hole = entry;
            else return std::nullopt;
        }
    }
    return hole ? *hole : share(std::move(matrix));
}

} // namespace

Interpreter::Interpreter(const Evaluation& evaluation, const Line& line, Budget& budget, Outcome& outcome,
                         std::vector<RecordedCall>* working)
    : evaluation_(evaluation), reading_(&line), budget_(budget), outcome_(outcome), working_(working) {}

void Interpreter::warn(const Expr* at, std::string message, std::string suggestion) {
    const Span span = callSite_.value_or(at != nullptr ? at->span : current_);
    if (std::ranges::find(outcome_.problems, span, &Problem::span) != outcome_.problems.end()) return;
    outcome_.problems.push_back({span, std::move(message), std::move(suggestion), Severity::Warning});
}

const Expr* Interpreter::definitionOf(const Expr& name) const {
    const Line* line =
        name.kind == ExprKind::Name && local(name.text) == nullptr ? evaluation_.named(name.text) : nullptr;
    return line != nullptr && line->statement->value ? &*line->statement->value : nullptr;
}

std::filesystem::path Interpreter::dataFile(const std::string& name) {
    std::filesystem::path path = reading_->source->folder / name;
    if (evaluation_.options.readable != nullptr) evaluation_.options.readable->require(path);
    if (std::ranges::find(outcome_.files, path, &FileStamp::path) == outcome_.files.end())
        outcome_.files.push_back(FileStamp::of(path));
    return path;
}

const Value* Interpreter::local(std::string_view name) const {
    for (size_t i = locals_.size(); i > firstVisibleLocal_; --i) {
        if (locals_[i - 1].name == name) return &locals_[i - 1].value;
    }
    return nullptr;
}

void Interpreter::noteUse(const Expr& expr, Use use) {
    if (use == Use::Value || !locals_.empty() || callSite_) return;
    if (expr.kind == ExprKind::Name) outcome_.uses.emplace_back(expr.text, use);
    if (expr.kind != ExprKind::List) return;
    for (const Expr& child : expr.children) noteUse(child, use);
}

Value Interpreter::evaluate(const Expr& expr, Derivation* derivation) {
    constexpr size_t deepestEvaluation = 600;
    constexpr size_t longestKeptList = 100'000;
    const Scoped deeper(depth_, depth_ + 1);
    try {
        if (depth_ > deepestEvaluation) {
            throw LimitReached{
                fmt::format("calls and brackets are nested more than {} deep, which is the limit", deepestEvaluation),
                "give the inner results names of their own"};
        }
        budget_.spend(2);
        if (derivation != nullptr) *derivation = {expr.kind, expr.text, {}, false, expr.span, {}, {}};
        Value value = expr.variablesNeeded ? invariant(expr) : dispatch(expr, derivation);
        const auto* items = referred<List>(value);
        if (derivation != nullptr &&
            (items == nullptr || items->size() <= longestKeptList || expr.kind == ExprKind::Name))
            derivation->value = value;
        return value;
    } catch (const LimitReached& limit) {
        throw Problem{callSite_.value_or(expr.span), limit.message, limit.suggestion};
    }
}

Value Interpreter::invariant(const Expr& expr) {
    const size_t needed = *expr.variablesNeeded;
    const size_t version = needed > 0 ? locals_[firstVisibleLocal_ + needed - 1].version : 0;
    Kept& kept = kept_[&expr];
    if (kept.value && kept.version == version && kept.mode == mode()) return *kept.value;
    Value value = dispatch(expr, nullptr);
    const size_t bytes = std::max(bytesOf(value), kept.bytesHeld);
    budget_.hold(bytes - kept.bytesHeld);
    kept = {value, version, mode(), bytes};
    return value;
}

Value Interpreter::operand(const Expr& expr, Derivation* parent) {
    return evaluate(expr, parent != nullptr ? &parent->operands.emplace_back() : nullptr);
}

Value Interpreter::dispatch(const Expr& expr, Derivation* derivation) {
    Derivation* const parent = expr.children.size() <= mostRecordedOperands ? derivation : nullptr;
    switch (expr.kind) {
    case ExprKind::Number: return literal(expr, Number{expr.number});
    case ExprKind::Text: return expr.text;
    case ExprKind::Template: return interpolated(expr);
    case ExprKind::Name: return name(expr);
    case ExprKind::Tuple: return tuple(expr, parent);
    case ExprKind::List: return list(expr, parent);
    case ExprKind::Call: return call(expr, parent);
    case ExprKind::Chain: return chain(expr, parent);
    case ExprKind::Field: return field(expr, operand(expr.children[0], parent));
    case ExprKind::Index: return index(expr, parent);
    default: break;
    }
    ListBuilder builder;
    comprehend(expr, 1, builder);
    budget_.hold(depth_ > 1 && locals_.empty() ? builder.bytes() : 0);
    return builder.finish();
}

Value Interpreter::literal(const Expr& expr, const Value& value) {
    try {
        return storedValue(value, mode());
    } catch (const ArithmeticFault& fault) {
        warn(&expr, fmt::format("this is undefined: {}", fault.what()), "");
        return Undefined(fault.what());
    }
}

Value Interpreter::name(const Expr& expr) {
    if (const Value* value = local(expr.text)) return *value;
    if (const Line* line = evaluation_.named(expr.text)) {
        if (line->value() == nullptr) throw FailedDependency();
        budget_.spend(typeOf(*line->value()) == Type::Text || typeOf(*line->value()) == Type::Vector
                          ? bytesOf(*line->value()) / 64
                          : 0);
        return *line->value();
    }
    const auto constant = evaluation_.constant(expr.text);
    // What is left, once names have been checked, is a style's bare word.
    if (!constant) return expr.text;
    if (const auto* undefined = std::get_if<Undefined>(&*constant))
        warn(&expr, "this is undefined: " + undefined->reason(), "");
    return literal(expr, *constant);
}

Value Interpreter::tuple(const Expr& expr, Derivation* derivation) {
    Vector vector(expr.children.size());
    std::vector<Given> parts;
    for (size_t i = 0; i < vector.size(); ++i) {
        Value part = operand(expr.children[i], derivation);
        const auto* number = std::get_if<Number>(&part);
        if (number != nullptr && parts.empty()) {
            vector[i] = number->value;
            continue;
        }
        if (number == nullptr && typeOf(part) != Type::List && typeOf(part) != Type::Undefined) {
            throw Problem{expr.children[i].span,
                          fmt::format("a vector's component must be a number, but this is {}", describeType(part)),
                          "a list goes in square brackets; to lengthen a vector, write vec4(v, 1)"};
        }
        while (parts.size() < i) parts.push_back({Number{vector[parts.size()]}, &expr.children[parts.size()]});
        parts.push_back({std::move(part), &expr.children[i]});
    }
    // Lists and undefined components follow the same rules as in any call.
    return parts.empty() ? vector : callNamed("(…)", expr, expr.span, parts, nullptr);
}

Value Interpreter::list(const Expr& expr, Derivation* derivation) {
    ListBuilder builder(expr.children.size());
    for (const Expr& child : expr.children) addWithinBudget(builder, operand(child, derivation), budget_);
    const Value items = builder.finish();
    return asMatrix(expr, *referred<List>(items)).value_or(items);
}

void Interpreter::comprehend(const Expr& expr, size_t clause, ListBuilder& builder) {
    constexpr size_t explainedItems = 3;
    if (clause == expr.children.size()) {
        const Scoped explained(working_, builder.size() < explainedItems ? working_ : nullptr);
        addWithinBudget(builder, evaluate(expr.children[0]), budget_);
        return;
    }
    const Expr& head = expr.children[clause];
    const Value subject = [&] {
        const Scoped<std::vector<RecordedCall>*> unexplained(working_, nullptr);
        return evaluate(head.children[0]);
    }();
    if (typeOf(subject) == Type::Undefined) {
        addWithinBudget(builder, subject, budget_);
    } else if (head.kind == ExprKind::If) {
        if (typeOf(subject) != Type::Truth)
            throw Problem{head.children[0].span,
                          fmt::format("'if' needs true or false, but this is {}", describeType(subject)),
                          "compare it, as in x > 0"};
        if (std::get<bool>(subject)) comprehend(expr, clause + 1, builder);
    } else if (const auto* items = referred<List>(subject)) {
        const size_t slot = locals_.size();
        locals_.push_back({head.text});
        for (size_t i = 0; i < items->size(); ++i) {
            locals_[slot].value = (*items)[i];
            locals_[slot].version = ++lastVersion_;
            comprehend(expr, clause + 1, builder);
        }
        locals_.pop_back();
    } else {
        throw Problem{head.children[0].span,
                      fmt::format("'for' runs over a list, but this is {}", describeType(subject)),
                      "write range(n), or [a, b, c]"};
    }
}

Value Interpreter::interpolated(const Expr& expr) {
    constexpr size_t longestText = 10'000;
    std::string text;
    for (const Expr& child : expr.children) {
        const Value value = evaluate(child);
        budget_.spend(typeOf(value) == Type::Text ? 2 : 40);
        const std::string part = templatePart(child, value, mode());
        text += needsBrackets(expr, child, value) ? "(" + part + ")" : part;
        if (text.size() > longestText)
            throw LimitReached{"a text with live values is longer than 10,000 bytes, which is the limit", "shorten it"};
    }
    return text;
}

Value Interpreter::call(const Expr& expr, Derivation* derivation) {
    const auto function = evaluation_.functionLines.find(expr.text);
    const bool isOwn = function != evaluation_.functionLines.end();
    const bool isChoice = expr.text == "if" && expr.children.size() == 3 &&
                          std::ranges::all_of(expr.children, &std::string::empty, &Expr::role);
    std::vector<Given> given;
    given.reserve(expr.children.size());
    for (const Expr& child : expr.children) {
        given.push_back({operand(child, derivation), &child, child.role});
        if (const auto* name = std::get_if<std::string>(&given[0].value);
            name != nullptr && !isOwn && expr.text == "in_numbers" && expr.children.size() == 2 &&
            numberModeNamed(*name)) {
            const Scoped within(mode_, numberModeNamed(*name));
            return operand(expr.children[1], derivation);
        }
        if (const auto* test = std::get_if<bool>(&given[0].value); test != nullptr && isChoice)
            return operand(expr.children[*test ? 1 : 2], derivation);
    }
    if (isOwn && derivation != nullptr) derivation->operation.clear();
    return isOwn ? callFunction(evaluation_.lines[function->second], expr, given)
                 : callNamed(expr.text, expr, expr.textSpan, given, derivation);
}

Value Interpreter::callNamed(std::string_view function, const Expr& expr, Span blamed, std::span<Given> given,
                             Derivation* derivation) {
    const auto forms = builtinsNamed(function);
    if (expr.fromGlm && !forms[0]->glmMeaning.empty()) {
        throw Problem{
            blamed,
            fmt::format("glm::{} is not the {} of this language: glm's {}", function, function, forms[0]->glmMeaning),
            fmt::format("drop 'glm::' if you mean {}", signatureOf(*forms[0]))};
    }
    current_ = expr.span;
    std::vector<CallSteps> steps;
    CallResult result;
    try {
        result = callBuiltin(*this, forms, given, working_ != nullptr ? &steps : nullptr);
    } catch (const CallError& error) {
        const Expr* culprit = error.argument ? given[*error.argument].source : nullptr;
        const Span span = culprit == nullptr                    ? blamed
                          : given[*error.argument].name.empty() ? culprit->span
                                                                : Span{culprit->roleSpan.begin, culprit->span.end};
        throw Problem{span, error.message, error.suggestion};
    }
    for (CallSteps& one : steps) working_->push_back({std::move(one), reading_, expr.span});
    if (const auto& undefined = result.newlyUndefined) {
        warn(&expr,
             fmt::format("{} is undefined: {}",
                         result.undefinedItem ? fmt::format("item {} of this", *result.undefinedItem) : "this",
                         undefined->reason()),
             "");
    }
    if (derivation != nullptr) {
        derivation->kind = ExprKind::Call;
        derivation->operation = forms[0]->name;
    }
    for (size_t i = 0; i < given.size(); ++i) {
        if (given[i].parameter == nullptr) continue;
        if (given[i].source != nullptr) noteUse(*given[i].source, given[i].parameter->type.use);
        if (derivation == nullptr) continue;
        if (given[i].isConverted) derivation->operands[i].value = given[i].value;
        derivation->operands[i].parameter = given[i].parameter->name;
        derivation->operands[i].isPosition = given[i].parameter->type.use == Use::Position;
    }
    // A list that an enclosing call still needs counts until the line ends.
    if (depth_ > 1 && locals_.empty()) budget_.hold(bytesOf(result.value));
    return std::move(result.value);
}

Value Interpreter::callFunction(const Line& function, const Expr& expr, std::span<const Given> given) {
    const Statement& definition = *function.statement;
    if (function.outcome->failed || !definition.value) throw FailedDependency();
    const auto& parameters = definition.parameters;
    const auto usage = [&] { return fmt::format("write {}({})", definition.name, fmt::join(parameters, ", ")); };
    if (given.size() != parameters.size()) {
        throw Problem{expr.textSpan,
                      fmt::format("{} takes {} argument{}, but is given {}", definition.name, parameters.size(),
                                  parameters.size() == 1 ? "" : "s", given.size()),
                      usage()};
    }
    const size_t base = locals_.size();
    const Scoped visible(firstVisibleLocal_, base);
    for (const Given& argument : given) {
        if (argument.name.empty()) continue;
        if (std::ranges::find(parameters, argument.name) == parameters.end() || local(argument.name) != nullptr) {
            throw Problem{argument.source->roleSpan,
                          fmt::format("{} has no free parameter '{}'", definition.name, argument.name), usage()};
        }
        locals_.push_back({argument.name, argument.value, ++lastVersion_});
    }
    auto parameter = parameters.begin();
    for (const Given& argument : given) {
        if (!argument.name.empty()) continue;
        while (local(*parameter) != nullptr) ++parameter;
        locals_.push_back({*parameter, argument.value, ++lastVersion_});
    }
    constexpr size_t mostExplainedCalls = 24;
    const bool outermost = !callSite_;
    const Scoped reading(reading_, &function);
    const Scoped<std::optional<Span>> site(callSite_, callSite_.value_or(expr.span));
    const Scoped explained(working_, working_ != nullptr && working_->size() < mostExplainedCalls ? working_ : nullptr);
    try {
        Value result = evaluate(*definition.value);
        locals_.resize(base);
        return result;
    } catch (Problem& problem) {
        if (outermost)
            problem = {expr.span, fmt::format("in {}: {}", definition.name, problem.message), problem.suggestion};
        throw;
    }
}

Value Interpreter::chain(const Expr& expr, Derivation* derivation) {
    std::array<Given, 2> pair{{{operand(expr.children[0], derivation), expr.children.data()}, {}}};
    // What has been worked out so far, for messages and for the working's headings.
    Expr soFar;
    soFar.span = expr.span;
    ChainReadings readings(expr);
    for (size_t i = 1; i < expr.children.size(); ++i) {
        const Expr& next = expr.children[i];
        const auto* truth = std::get_if<bool>(&pair[0].value);
        if (truth != nullptr && next.role == (*truth ? "or" : "and")) break;
        if (derivation != nullptr && i > 1) {
            Derivation left = std::exchange(*derivation, {ExprKind::Chain, {}, {}, false, expr.span, {}, {}});
            left.span = soFar.span;
            if (bytesOf(pair[0].value) < sizeof(Value) * mostRecordedOperands) left.value = pair[0].value;
            derivation->operands.push_back(std::move(left));
        }
        pair[1] = {operand(next, derivation), &next};
        readings.check(pair[0].value, i, pair[1].value);
        const std::string_view text = reading_->statement->text;
        soFar.span.end = i + 1 < expr.children.size()
                             ? text.find_last_not_of(" \t\r\n", expr.children[i + 1].roleSpan.begin - 1) + 1
                             : expr.span.end;
        pair[0] = {callNamed(next.role, soFar, next.roleSpan, pair, derivation)};
    }
    return std::move(pair[0].value);
}

Value Interpreter::field(const Expr& expr, const Value& owner) {
    if (const auto* undefined = std::get_if<Undefined>(&owner)) {
        const auto& origin = undefined->cause->rayOrigin;
        return origin && expr.text == "origin" ? Value(Point{*origin}) : owner;
    }
    if (const auto* items = referred<List>(owner)) {
        ListBuilder builder(items->size());
        for (size_t i = 0; i < items->size(); ++i) addWithinBudget(builder, field(expr, (*items)[i]), budget_);
        return builder.finish();
    }
    const auto* run = referred<Simulation>(owner);
    budget_.spend(positionOf(owner)                        ? 2
                  : run != nullptr && expr.text != "paths" ? 8 * run->start.size()
                                                           : 40 + bytesOf(owner) / 32);
    auto value = fieldOf(owner, expr.text, mode());
    if (!value) {
        const auto names = fieldNamesOf(owner);
        throw Problem{expr.textSpan, fmt::format("{} has no field '{}'", describeType(owner), expr.text),
                      names.empty() ? "only vectors, shapes and results have fields"
                                    : suggest(expr.text, names, "it has " + listed(names))};
    }
    if (const auto* undefined = std::get_if<Undefined>(&*value))
        warn(&expr, "this is undefined: " + undefined->reason(), "");
    return std::move(*value);
}

Value Interpreter::index(const Expr& expr, Derivation* derivation) {
    std::vector<const Expr*> indexings;
    const Expr* innermost = &expr;
    for (; innermost->kind == ExprKind::Index; innermost = innermost->children.data())
        indexings.insert(indexings.begin(), innermost);
    Value value = operand(*innermost, derivation);
    for (size_t i = 0; i < indexings.size(); ++i) {
        const Expr& at = *indexings[i];
        if (const auto* matrix = referred<Matrix>(value)) {
            if (i + 1 == indexings.size()) {
                throw Problem{at.span, "one index of a matrix could mean a row or a column",
                              fmt::format("write row({0}, {1}) or column({0}, {1}); an entry is {0}[row][column]",
                                          shortened(sourceOf(at.children[0]), 20),
                                          at.children[1].number < 0 ? "0" : sourceOf(at.children[1]))};
            }
            budget_.spend(matrix->columns / 4);
        }
        const Value position = evaluate(at.children[1]);
        if (typeOf(value) == Type::Matrix && typeOf(position) == Type::List && referred<Matrix>(value)->columns == 1)
            throw Problem{at.children[1].span, "a matrix of one column takes one row at a time",
                          "write column(M, 0)[…]"};
        value = item(at, value, position);
    }
    return value;
}

Value Interpreter::item(const Expr& expr, const Value& owner, const Value& position) {
    if (typeOf(owner) == Type::Undefined) return owner;
    if (typeOf(position) == Type::Undefined) return position;
    if (const auto* positions = referred<List>(position)) {
        ListBuilder builder(positions->size());
        for (size_t i = 0; i < positions->size(); ++i)
            addWithinBudget(builder, item(expr, owner, (*positions)[i]), budget_);
        return builder.finish();
    }
    const auto* items = referred<List>(owner);
    const auto* matrix = referred<Matrix>(owner);
    const auto* vector = std::get_if<Vector>(&owner);
    const auto* point = std::get_if<Point>(&owner);
    const size_t size = items != nullptr    ? items->size()
                        : matrix != nullptr ? matrix->rows
                        : vector != nullptr ? vector->size()
                                            : 3;
    if (items == nullptr && matrix == nullptr && vector == nullptr && point == nullptr) {
        throw Problem{expr.children[0].span, fmt::format("{} has no items", describeType(owner)),
                      "only lists, vectors and matrices take [i]"};
    }
    const double at = types::isWhole(position) ? std::get<Number>(position).value : -1;
    if (at < 0 || at >= static_cast<double>(size)) {
        throw Problem{expr.children[1].span,
                      fmt::format("{} has no item {}", describeType(owner), formatValue(position, {})),
                      size == 0 ? "it is empty" : fmt::format("give a whole number from 0 to {}", size - 1)};
    }
    const auto i = static_cast<size_t>(at);
    if (items != nullptr) return (*items)[i];
    if (matrix != nullptr) return rowOf(*matrix, i);
    return Number{vector != nullptr ? (*vector)[i] : toVector(point->position)[i]};
}

} // namespace vecscope
