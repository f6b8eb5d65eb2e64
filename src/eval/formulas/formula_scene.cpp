#include "eval/formulas/formula_scene.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// Copies the lines that an expression names, and those that the functions among them name.
void addLinesReadBy(const Expr& expr, const Evaluation& whole, Evaluation& part, Span blamed) {
    const bool isCall = expr.kind == Expr::Kind::Call;
    const auto& known = isCall ? whole.functionLines : whole.valueLines;
    auto& copied = isCall ? part.functionLines : part.valueLines;
    const auto found = isCall || expr.kind == Expr::Kind::Name ? known.find(expr.text) : known.end();
    if (found != known.end() && copied.try_emplace(found->first, part.lines.size()).second) {
        const Line& line = whole.lines[found->second];
        part.lines.push_back(line);
        if (isCall && line.statement->value) addLinesReadBy(*line.statement->value, whole, part, blamed);
    }
    for (const Builtin* form :
         isCall&& found == known.end() ? builtinsNamed(expr.text) : std::span<const Builtin* const>()) {
        const bool readsFile =
            std::ranges::any_of(form->parameters, [](const Parameter& p) { return p.type.isFileName; });
        if (readsFile)
            throw Problem{blamed,
                          fmt::format("{} cannot be called inside an equation, a curve or a surface", expr.text),
                          "give its result a name on a line of its own"};
    }
    for (const Expr& child : expr.children) addLinesReadBy(child, whole, part, blamed);
}

bool appendNumbers(const Value& value, std::vector<double>& numbers) {
    if (const auto* number = std::get_if<Number>(&value)) {
        numbers.push_back(number->value);
    } else if (const auto* truth = std::get_if<bool>(&value)) {
        numbers.push_back(*truth ? 1 : 0);
    } else if (const auto* vector = std::get_if<Vector>(&value)) {
        numbers.insert(numbers.end(), vector->begin(), vector->end());
    } else if (const auto* point = std::get_if<Point>(&value)) {
        numbers.insert(numbers.end(), {point->position.x, point->position.y, point->position.z});
    } else if (const auto* matrix = referred<Matrix>(value)) {
        numbers.insert(numbers.end(), matrix->entries.begin(), matrix->entries.end());
    } else if (const auto* list = referred<List>(value)) {
        for (size_t i = 0; i < list->size(); ++i) {
            if (!appendNumbers((*list)[i], numbers)) return false;
        }
    } else {
        return false;
    }
    return true;
}

Value takingNumbers(const Value& like, const double*& next) {
    const auto take = [&](size_t count) { return Vector::generate(count, [&](size_t) { return *next++; }); };
    if (typeOf(like) == Type::Number) return Number{*next++};
    if (typeOf(like) == Type::Truth) return *next++ != 0;
    if (typeOf(like) == Type::Point) return Point{toVec3(take(3))};
    if (const auto* vector = std::get_if<Vector>(&like)) return take(vector->size());
    if (const auto* matrix = referred<Matrix>(like)) {
        Matrix result = *matrix;
        for (double& entry : result.entries) entry = *next++;
        return share(std::move(result));
    }
    const List& list = *referred<List>(like);
    ListBuilder items(list.size());
    for (size_t i = 0; i < list.size(); ++i) items.add(takingNumbers(list[i], next));
    return items.finish();
}

} // namespace

Value FormulaScene::valueAt(const Expr& expr, const std::array<double, 3>& variables, Budget& budget) const {
    std::vector<BoundName> names = locals;
    for (size_t i = 0; i < variableCount; ++i) names[names.size() - variableCount + i].value = Number{variables[i]};
    Outcome ignored; // A formula may well be undefined at some points, which is no cause for a warning.
    return Interpreter(evaluation, line, budget, ignored).evaluateWith(expr, names);
}

std::shared_ptr<const FormulaScene> sceneOfFormula(const Evaluation& whole, const Line& line, const Expr& formula,
                                                   std::vector<BoundName> locals,
                                                   std::span<const std::string> variables) {
    auto scene = std::make_shared<FormulaScene>();
    Evaluation& part = scene->evaluation;
    part.options = whole.options;
    part.options.mode = NumberMode::Float64;
    part.options.control = nullptr;
    part.options.readable = nullptr;
    part.figure = whole.figure;
    part.lastStep = whole.lastStep;
    addLinesReadBy(formula, whole, part, formula.span);
    // Only values are needed. An outcome that held on to others would keep every earlier evaluation alive.
    for (Line& read : part.lines) {
        if (read.outcome) read.outcome = share(Outcome{.failed = read.outcome->failed, .value = read.outcome->value});
        read.styleOutcome = {};
    }
    scene->line = line;
    scene->line.outcome = scene->line.styleOutcome = {};
    scene->locals = std::move(locals);
    for (const std::string& name : variables) scene->locals.push_back({name, Number{}});
    scene->variableCount = variables.size();
    return scene;
}

bool mentions(const Expr& expr, std::string_view name) {
    if (expr.kind == Expr::Kind::Name) return expr.text == name;
    return std::ranges::any_of(expr.children, [&](const Expr& child) { return mentions(child, name); });
}

std::optional<std::vector<double>> numbersIn(const Value& value) {
    std::vector<double> numbers;
    return appendNumbers(value, numbers) ? std::optional(std::move(numbers)) : std::nullopt;
}

Value withNumbers(const Value& like, std::span<const double> numbers) {
    const double* next = numbers.data();
    return takingNumbers(like, next);
}

} // namespace vecscope
