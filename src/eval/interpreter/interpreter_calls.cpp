// The interpreter's calls: of built-ins, of a scene's own functions, and of the operators in a chain.
#include "base/unicode.hpp"
#include "eval/interpreter/chain_readings.hpp"
#include "eval/interpreter/foreign_calls.hpp"
#include "eval/interpreter/habits.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "eval/scoped.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace vecscope {
namespace {

/// With its name, if it is a named one. None for an argument that stands nowhere in the text.
std::optional<Span> spanOfArgument(const WrittenArgument& argument) {
    if (argument.source == nullptr) return std::nullopt;
    if (argument.name.empty()) return argument.source->span;
    return Span{argument.source->roleSpan.begin, argument.source->span.end};
}

/// A^T is a power only if T is a number, or a list of them.
bool isTransposeDespiteT(const Expr& call, std::span<const WrittenArgument> given) {
    if (call.text != "^" || call.children[1].kind != Expr::Kind::Name || call.children[1].text != "T") return false;
    const auto* list = referred<List>(given[1].value);
    const Type type = list != nullptr && list->size() > 0 ? typeOf((*list)[0]) : typeOf(given[1].value);
    return type != Type::Number && (typeOf(given[0].value) != Type::Number || isCoordinate(call.children[0].text));
}

/// Whether this is [a, b, c], a list of vectors, where the built-in takes a matrix.
bool isListForMatrix(std::span<const Builtin* const> forms, const WrittenArgument& argument, size_t position) {
    const auto* list = referred<List>(argument.value);
    if (list == nullptr || list->itemType() != Type::Vector || argument.source == nullptr ||
        argument.source->kind != Expr::Kind::List)
        return false;
    return position < forms[0]->parameters.size() &&
           forms[0]->parameters[position].type.accepts == types::matrix.accepts;
}

/// The items of a list as the columns of a matrix.
std::string sideBySide(const Host& host, const Expr& list) {
    std::string columns;
    for (const Expr& item : list.children) {
        columns += columns.empty() ? "" : " ";
        columns += item.kind == Expr::Kind::Chain ? fmt::format("({})", host.sourceOf(item))
                                                  : std::string(host.sourceOf(item));
    }
    return fmt::format("[{}]", shortened(columns, 200));
}

/// MATLAB's [A, b] is a list here.
bool isAugmentedByComma(const WrittenArgument& argument) {
    const auto* list = referred<List>(argument.value);
    if (list == nullptr || list->size() != 2 || argument.source == nullptr || argument.source->kind != Expr::Kind::List)
        return false;
    return typeOf((*list)[0]) == Type::Matrix && isOneOf<Type::Vector, Type::List>((*list)[1]);
}

/// The derivation already has an operand for each argument.
void recordCall(const Builtin& form, std::span<const WrittenArgument> given, Derivation& derivation) {
    derivation.kind = Expr::Kind::Call;
    derivation.builtin = &form;
    for (size_t i = 0; i < given.size(); ++i) {
        const Parameter* parameter = given[i].parameter;
        if (parameter == nullptr) continue;
        Derivation& operand = derivation.operands[i];
        if (given[i].isConverted) operand.value = given[i].value;
        operand.parameter = parameter->name;
        operand.slot = given[i].slot;
        operand.role = parameter->role;
        operand.isPosition = parameter->type.use == Use::Position;
    }
}

} // namespace

Value Interpreter::call(const Expr& expr, Derivation* derivation) {
    if (expr.bindsVariables) return parametricShape(expr, derivation);
    const auto function = evaluation_.functionLines.find(expr.text);
    const bool isSceneFunction = function != evaluation_.functionLines.end();
    // Known from the start, so that a line keeps its colour while an argument has an error.
    if (derivation != nullptr && !isSceneFunction) derivation->builtin = builtinsNamed(expr.text).front();
    // if() and in_numbers() decide, from their first argument, whether or how the others are evaluated.
    const bool isChoice = expr.text == "if" && expr.children.size() == 3 &&
                          std::ranges::all_of(expr.children, &std::string::empty, &Expr::role);
    const bool isTask = !isSceneFunction && builtinsNamed(expr.text).front()->kind == Builtin::Kind::Task;
    const Scoped inTask(isInTask_, isInTask_ || isTask);
    std::vector<WrittenArgument> given;
    given.reserve(expr.children.size());
    for (const Expr& child : expr.children) {
        // Looking at the other branch of a choice would evaluate it.
        const Scoped sized(identitySize_, isChoice ? identitySize_ : identitySizeIn(expr, child));
        given.push_back({operand(child, derivation), &child, child.role});
        if (const auto* name = std::get_if<std::string>(&given[0].value);
            name != nullptr && !isSceneFunction && expr.text == "in_numbers" && expr.children.size() == 2 &&
            numberModeNamed(*name)) {
            const Scoped within(mode_, numberModeNamed(*name));
            return operand(expr.children[1], derivation);
        }
        if (const auto* test = std::get_if<bool>(&given[0].value); test != nullptr && isChoice)
            return operand(expr.children[*test ? 1 : 2], derivation);
    }
    if (expr.text == "ᵀ" || isTransposeDespiteT(expr, given)) {
        const Expr& turned = expr.children[0];
        if (typeOf(given[0].value) == Type::Number && isCoordinate(turned.text) && local(turned.text) != nullptr) {
            throw Problem{turned.span, fmt::format("{} is one coordinate here, and not a vector", turned.text),
                          "put the coordinates in its place, as in (x, y)^T A (x, y)"};
        }
        if (derivation != nullptr && given.size() > 1) derivation->operands.pop_back();
        return callNamed("ᵀ", expr, expr.textSpan, std::span(given).first(1), derivation);
    }
    if (!isSceneFunction) refuseForeignCall(*this, expr, given);
    return isSceneFunction ? callFunction(evaluation_.lines[function->second], expr, given)
                           : callNamed(expr.text, expr, expr.textSpan, given, derivation);
}

Value Interpreter::callNamed(std::string_view function, const Expr& expr, Span blamed, std::span<WrittenArgument> given,
                             Derivation* derivation) {
    const auto forms = builtinsNamed(function);
    if (expr.fromGlm && !forms[0]->glmMeaning.empty()) {
        throw Problem{
            blamed,
            fmt::format("glm::{} is not the {} of this language: glm's {}", function, function, forms[0]->glmMeaning),
            fmt::format("drop 'glm::' if you mean {}", signatureOf(*forms[0]))};
    }
    current_ = expr.span;
    refuseEntrywiseOperator(*this, blamed.in(reading_->statement->text), blamed, given);
    questionHabits(function, expr, given, *this);
    std::vector<CallSteps> steps;
    CallResult result;
    try {
        result = callBuiltin(*this, forms, given, working_ != nullptr ? &steps : nullptr);
    } catch (const CallError& error) {
        const Span whole = error.marksWholeCall ? expr.span : blamed;
        const Span span = error.argument ? spanOfArgument(given[*error.argument]).value_or(blamed) : whole;
        if (error.argument && isAugmentedByComma(given[*error.argument])) {
            const std::vector<Expr>& parts = given[*error.argument].source->children;
            throw Problem{
                span, error.message,
                fmt::format("write [{} | {}] for the augmented matrix", sourceOf(parts[0]), sourceOf(parts[1]))};
        }
        if (error.argument && isListForMatrix(forms, given[*error.argument], *error.argument)) {
            throw Problem{span, error.message,
                          fmt::format("write {} for the matrix with these columns",
                                      sideBySide(*this, *given[*error.argument].source))};
        }
        throw Problem{span, error.message, error.suggestion};
    }
    for (CallSteps& one : steps) working_->push_back({std::move(one), reading_, expr.span});
    if (const auto& undefined = result.newlyUndefined; undefined && !isInTask_) {
        warn(&expr,
             fmt::format("{} is undefined: {}",
                         result.undefinedItem ? fmt::format("item {} of this", *result.undefinedItem) : "this",
                         undefined->reason()),
             "");
    }
    for (const WrittenArgument& argument : given) {
        if (argument.parameter != nullptr && argument.source != nullptr)
            noteUse(*argument.source, argument.parameter->type.use);
    }
    if (derivation != nullptr) recordCall(result.form != nullptr ? *result.form : *forms[0], given, *derivation);
    // A list that an enclosing call still needs counts until the line ends.
    if (depth_ > 1 && locals_.empty()) budget_.hold(bytesOf(result.value));
    return std::move(result.value);
}

Value Interpreter::callFunction(const Line& function, const Expr& expr, std::span<const WrittenArgument> given) {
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
    for (const WrittenArgument& argument : given) {
        if (argument.name.empty()) continue;
        if (std::ranges::find(parameters, argument.name) == parameters.end() || local(argument.name) != nullptr) {
            throw Problem{argument.source->roleSpan,
                          fmt::format("{} has no free parameter '{}'", definition.name, argument.name), usage()};
        }
        locals_.push_back({argument.name, argument.value, ++lastVersion_});
    }
    auto parameter = parameters.begin();
    for (const WrittenArgument& argument : given) {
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
    const auto sizedOperand = [&](const Expr& child, const Value* before) {
        const Scoped sized(identitySize_, identitySizeIn(expr, child, before));
        return operand(child, derivation);
    };
    std::array<WrittenArgument, 2> pair{{{sizedOperand(expr.children[0], nullptr), expr.children.data()}, {}}};
    // What has been worked out so far, for messages and for the working's headings.
    Expr soFar;
    soFar.span = expr.span;
    ChainReadings readings(*this, expr, reading_->statement->text);
    for (size_t i = 1; i < expr.children.size(); ++i) {
        const Expr& next = expr.children[i];
        const auto* truth = std::get_if<bool>(&pair[0].value);
        if (truth != nullptr && next.role == (*truth ? "or" : "and")) break;
        if (derivation != nullptr && i > 1) {
            Derivation left = std::exchange(*derivation, {.kind = Expr::Kind::Chain, .span = expr.span});
            left.span = soFar.span;
            if (bytesOf(pair[0].value) < sizeof(Value) * mostRecordedOperands) left.value = pair[0].value;
            derivation->operands.push_back(std::move(left));
        }
        pair[1] = {sizedOperand(next, &pair[0].value), &next};
        readings.check(pair[0].value, i, pair[1].value);
        const std::string_view text = reading_->statement->text;
        soFar.span.end = i + 1 < expr.children.size()
                             ? text.find_last_not_of(" \t\r\n", expr.children[i + 1].roleSpan.begin - 1) + 1
                             : expr.span.end;
        pair[0] = {callNamed(next.role, soFar, next.roleSpan, pair, derivation)};
    }
    return std::move(pair[0].value);
}

} // namespace vecscope
