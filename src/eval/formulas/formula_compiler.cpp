// Partial evaluation. A part of a formula that has no variable in it goes to the interpreter and becomes constants. Any
// other part becomes instructions by the rules in call_rules.cpp, with the scene's functions inlined and comprehensions
// unrolled. Where no rule applies, the smallest part around it that gives numbers becomes a Routine, which runs the
// interpreter for each point. The result is checked against the interpreter at a few points, so errors are the
// interpreter's own, and a rule that does not fit can cost speed but cannot change a value.
#include "eval/formulas/formula_compiler.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/curved/tape_run.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

constexpr size_t longestTape = 20'000;
/// A picture needs thousands of points, so one of them must not take much more than a millisecond.
constexpr double mostStepsOfARoutine = 1e5;

/// Its children, or the entries of rows that are written out in brackets, since only so written are they a matrix.
template <class E> std::vector<E*> operandsOf(E& expr) {
    const auto isRow = [](const Expr& child) { return child.kind == Expr::Kind::List && !child.isMatrixLiteral; };
    const bool hasRows = expr.kind == Expr::Kind::List && std::ranges::all_of(expr.children, isRow);
    std::vector<E*> operands;
    for (E& child : expr.children) {
        for (E& operand : hasRows ? std::span(child.children) : std::span(&child, 1)) operands.push_back(&operand);
    }
    return operands;
}

/// The same operation with names for its operands.
Expr patternOf(const Expr& expr) {
    Expr pattern = expr;
    pattern.variablesNeeded.reset();
    for (Expr& child : pattern.children) child.variablesNeeded.reset();
    for (Expr* operand : operandsOf(pattern))
        *operand = {
            .kind = Expr::Kind::Name, .span = operand->span, .role = operand->role, .roleSpan = operand->roleSpan};
    return pattern;
}

bool hasNamedArgument(const Expr& call) {
    return !std::ranges::all_of(call.children, &std::string::empty, &Expr::role);
}

} // namespace

std::optional<size_t> FormulaCompiler::Scope::find(std::string_view name) const {
    for (size_t i = names.size(); i-- > 0;) {
        if (names[i].name == name) return i;
    }
    return std::nullopt;
}

bool FormulaCompiler::Scope::variesIn(const Expr& expr) const {
    if (const auto local = expr.kind == Expr::Kind::Name ? find(expr.text) : std::nullopt)
        return !parts[*local].empty();
    return std::ranges::any_of(expr.children, [&](const Expr& child) { return variesIn(child); });
}

FormulaCompiler::FormulaCompiler(std::shared_ptr<const FormulaScene> scene, Budget& budget)
    : scene_(std::move(scene)), budget_(budget) {}

Term FormulaCompiler::compile(const Expr& formula) {
    Scope scope{&scene_->line, scene_->locals,
                std::vector<std::vector<Slot>>(scene_->locals.size() - scene_->variableCount)};
    for (Slot i = 0; i < scene_->variableCount; ++i) scope.parts.push_back({i});
    if (!scope.variesIn(formula)) return {scene_->valueAt(formula, {}, budget_)};
    try {
        Term compiled = term(formula, scope, true);
        if (agreesWithInterpreter(formula, compiled)) return compiled;
    } catch (const NotCompiled&) {
        // The interpreter says what is wrong with it, if anything is.
    }
    return interpreted(formula);
}

Value FormulaCompiler::valueOf(const Expr& expr, const Line& line, std::span<const BoundName> names) {
    Outcome ignored;
    try {
        return Interpreter(scene_->evaluation, line, budget_, ignored).evaluateWith(expr, names);
    } catch (const Problem&) {
        throw NotCompiled();
    }
}

Term FormulaCompiler::term(const Expr& expr, const Scope& scope, bool mayInterpret) {
    budget_.spend(20);
    if (builder_.size() > longestTape) throw NotCompiled();
    if (expr.kind == Expr::Kind::Number) return {Number{expr.number}};
    if (!scope.variesIn(expr)) return {valueOf(expr, *scope.line, scope.names)};
    try {
        return byRule(expr, scope, mayInterpret);
    } catch (const NotCompiled&) {
        if (!mayInterpret || builder_.size() > longestTape) throw;
    }
    try {
        if (Term routine = interpreted(expr); routine.varies()) return routine;
    } catch (const Problem&) {
        // It may be a branch that is not taken at the points that were tried.
    }
    throw NotCompiled();
}

Term FormulaCompiler::byRule(const Expr& expr, const Scope& scope, bool mayInterpret) {
    if (expr.kind == Expr::Kind::Name) {
        const size_t local = scope.find(expr.text).value();
        return {scope.names[local].value, scope.parts[local]};
    }
    // The I of A − x I takes its size from the whole sum, which its operands no longer see once they are compiled
    // apart.
    if (expr.kind == Expr::Kind::Chain && expr.holdsIdentity && !scope.find("I") &&
        scene_->evaluation.named("I") == nullptr) {
        const Value whole = valueOf(expr, *scope.line, scope.names);
        if (const auto* m = referred<Matrix>(whole); m != nullptr && m->rows == m->columns) {
            Scope sized = scope;
            sized.names.push_back({"I", share(identityMatrix(m->rows))});
            sized.parts.emplace_back();
            return byRule(expr, sized, mayInterpret);
        }
    }
    std::vector<Term> operands;
    if (expr.kind == Expr::Kind::Comprehension) {
        comprehend(expr, 1, scope, operands);
        return operation(
            {.kind = Expr::Kind::List,
             .span = expr.span,
             .children = std::vector<Expr>(operands.size(), {.kind = Expr::Kind::Name, .span = expr.span})},
            operands, scope);
    }
    const auto& functions = scene_->evaluation.functionLines;
    const auto function = expr.kind == Expr::Kind::Call ? functions.find(expr.text) : functions.end();
    if (expr.kind == Expr::Kind::Equation || expr.bindsVariables) throw NotCompiled();
    if (expr.kind == Expr::Kind::Call && expr.text == "if" && expr.children.size() == 3 && !hasNamedArgument(expr))
        return choice(expr, scope, mayInterpret);

    for (const Expr* operand : operandsOf(expr)) operands.push_back(term(*operand, scope, mayInterpret));
    if (function != functions.end()) return inlined(scene_->evaluation.lines[function->second], expr, operands);
    const Expr pattern = patternOf(expr);
    if (expr.kind != Expr::Kind::Chain) return operation(pattern, operands, scope);
    std::array<Term, 2> pair{operands[0]};
    for (size_t i = 1; i < operands.size(); ++i) {
        pair[1] = operands[i];
        pair[0] = operation(
            {.kind = Expr::Kind::Chain, .span = expr.span, .children = {pattern.children[0], pattern.children[i]}},
            pair, scope);
    }
    return pair[0];
}

Term FormulaCompiler::operation(Expr pattern, std::span<const Term> operands, const Scope& scope) {
    std::vector<BoundName> names;
    for (Expr* operand : operandsOf(pattern)) {
        operand->text = fmt::format("#{}", names.size());
        names.push_back({operand->text, operands[names.size()].value});
    }
    VaryingCall call{.operands = operands, .run = [&](std::span<const Value> values) {
                         for (size_t i = 0; i < values.size(); ++i) names[i].value = values[i];
                         return valueOf(pattern, *scope.line, names);
                     }};
    if (std::ranges::none_of(operands, &Term::varies)) return {valueOf(pattern, *scope.line, names)};
    if (pattern.kind == Expr::Kind::Tuple || pattern.kind == Expr::Kind::List) return compiledAssembly(builder_, call);
    if (pattern.kind == Expr::Kind::Field || pattern.kind == Expr::Kind::Index)
        return compiledSelection(builder_, call);

    const bool isChain = pattern.kind == Expr::Kind::Chain;
    const auto forms = builtinsNamed(isChain ? pattern.children[1].role : pattern.text);
    if (forms.empty() || (!isChain && (pattern.kind != Expr::Kind::Call || hasNamedArgument(pattern))))
        throw NotCompiled();
    call.name = forms[0]->name;
    Term result = compiledCall(builder_, call);
    hasMultipliedOut_ = hasMultipliedOut_ || std::ranges::any_of(operands, isOneOf<Type::Matrix>, &Term::value);
    return result;
}

Term FormulaCompiler::choice(const Expr& expr, const Scope& scope, bool mayInterpret) {
    const Term test = term(expr.children[0], scope, mayInterpret);
    if (typeOf(test.value) != Type::Truth) throw NotCompiled();
    if (!test.varies()) return term(expr.children[std::get<bool>(test.value) ? 1 : 2], scope, mayInterpret);
    std::array branches{term(expr.children[1], scope, mayInterpret), term(expr.children[2], scope, mayInterpret)};
    for (const size_t i : {size_t{0}, size_t{1}}) {
        // A branch that is undefined leaves a gap.
        if (typeOf(branches[i].value) != Type::Undefined) continue;
        branches[i] = {branches[1 - i].value, slotsOf(builder_, branches[1 - i])};
        std::ranges::fill(branches[i].parts, builder_.constant(std::nan("")));
    }
    Term result{branches[0].value, slotsOf(builder_, branches[0])};
    const std::vector<Slot> otherwise = slotsOf(builder_, branches[1]);
    if (typeOf(result.value) != typeOf(branches[1].value) || otherwise.size() != result.parts.size())
        throw NotCompiled();
    for (size_t i = 0; i < otherwise.size(); ++i)
        result.parts[i] = builder_.apply(Op::Select, test.parts[0], result.parts[i], otherwise[i]);
    return result;
}

Term FormulaCompiler::inlined(const Line& function, const Expr& call, std::span<const Term> arguments) {
    const Statement& definition = *function.statement;
    if (!function.outcome || function.outcome->failed || !definition.value || hasNamedArgument(call) ||
        arguments.size() != definition.parameters.size())
        throw NotCompiled();
    Scope scope{&function};
    for (size_t i = 0; i < arguments.size(); ++i) {
        scope.names.push_back({definition.parameters[i], arguments[i].value});
        scope.parts.push_back(arguments[i].parts);
    }
    return term(*definition.value, scope, false);
}

void FormulaCompiler::comprehend(const Expr& expr, size_t clause, const Scope& scope, std::vector<Term>& items) {
    if (clause == expr.children.size()) return items.push_back(term(expr.children[0], scope, false));
    const Expr& head = expr.children[clause];
    const Term subject = term(head.children[0], scope, false);
    const auto* list = referred<List>(subject.value);
    if (subject.varies() || (head.kind == Expr::Kind::If ? typeOf(subject.value) != Type::Truth : list == nullptr))
        throw NotCompiled();
    if (head.kind == Expr::Kind::If) {
        if (std::get<bool>(subject.value)) comprehend(expr, clause + 1, scope, items);
        return;
    }
    Scope inner = scope;
    inner.names.push_back({head.text});
    inner.parts.emplace_back();
    for (size_t i = 0; i < list->size(); ++i) {
        if (items.size() > longestTape) throw NotCompiled();
        inner.names.back().value = (*list)[i];
        comprehend(expr, clause + 1, inner, items);
    }
}

// Roberts's low-discrepancy sequence, which avoids the round numbers where a formula tends to be special.
std::array<double, 3> FormulaCompiler::samplePoint(int index) const {
    constexpr std::array strides{0.8191725134, 0.6710436067, 0.5497004779};
    std::array<double, 3> point{};
    for (size_t i = 0; i < scene_->variableCount; ++i)
        point[i] = std::lerp(ranges_[i].x, ranges_[i].y, std::fmod(0.83 + strides[i] * (index + 1), 1.0));
    return point;
}

Term FormulaCompiler::interpreted(const Expr& expr) {
    constexpr int mostTries = 40;
    Value sample = Undefined();
    double steps = 0;
    for (int i = 0; i < mostTries && typeOf(sample) == Type::Undefined; ++i) {
        const double before = budget_.spent();
        sample = scene_->valueAt(expr, samplePoint(i), budget_);
        steps = budget_.spent() - before;
    }
    const auto numbers = numbersIn(sample);
    if (!numbers || numbers->empty()) return {sample};
    if (steps > mostStepsOfARoutine || numbers->size() > longestTape)
        throw Problem{expr.span, "this takes too long to work out for every point of a curve or a surface",
                      "move what has no variable in it to a line of its own"};

    const auto run = [scene = scene_, &expr](const std::array<double, 3>& variables, std::span<double> results) {
        std::ranges::fill(results, std::nan(""));
        try {
            Budget budget(10 * mostStepsOfARoutine / Budget::defaultSteps);
            budget.beginLine();
            const auto found = numbersIn(scene->valueAt(expr, variables, budget));
            if (found && found->size() == results.size()) std::ranges::copy(*found, results.begin());
        } catch (const Problem&) {
            // The formula is undefined at this point.
        } catch (const FailedDependency&) {
            // The line that it needs has the message.
        }
    };
    constexpr double stepsToStart = 100;
    const Routine routine{numbers->size(), stepsToStart + 3 * steps, run};
    Slots arguments = TapeBuilder::inputs;
    const auto variables = std::span(scene_->locals).last(scene_->variableCount);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (i >= variables.size() || !mentions(expr, variables[i].name)) arguments[i] = builder_.constant(0);
    }
    return {sample, builder_.call(std::make_shared<const Routine>(routine), arguments)};
}

bool FormulaCompiler::agreesWithInterpreter(const Expr& formula, const Term& compiled) {
    const Tape tape = builder_.finish(slotsOf(builder_, compiled));
    TapeRun<double> run(tape);
    for (int i = 0; i < 3; ++i) {
        const Value value = scene_->valueAt(formula, samplePoint(i), budget_);
        const auto numbers = numbersIn(value);
        if (!numbers) continue;
        if (typeOf(value) != typeOf(compiled.value) || numbers->size() != tape.outputs.size()) return false;
        run.evaluate(samplePoint(i));
        double largest = 1;
        for (const double x : *numbers) largest = std::max(largest, std::abs(x));
        for (size_t k = 0; k < numbers->size(); ++k) {
            if (run.value(k) != (*numbers)[k] && !(std::abs(run.value(k) - (*numbers)[k]) <= 1e-7 * largest))
                return false;
        }
    }
    return true;
}

} // namespace vecscope
