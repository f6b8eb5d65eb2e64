#include "workspace/exercises.hpp"

#include "base/unicode.hpp"
#include "language/special_calls.hpp"
#include "workspace/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

void addAnswerBoxes(const Derivation& expression, size_t offset, std::vector<AnswerBox>& boxes) {
    if (const auto number = literalNumberIn(expression)) {
        boxes.push_back({.literal = number->span.shifted(offset),
                         .value = number->value,
                         .shown = fmt::format("{:.6g}", number->value + 0.0),
                         .inDegrees = number->inDegrees});
        return;
    }
    for (const Derivation& operand : expression.operands) addAnswerBoxes(operand, offset, boxes);
}

std::optional<Number> typedNumberIn(std::string_view typed) {
    constexpr size_t longest = 100;
    constexpr double smallBudget = 0.01;
    // These would let it be more than one piece of arithmetic. So 1,5 is refused too, and not read as a pair.
    if (typed.size() > longest || typed.find_first_of("\"'[]{}=:;,#\r\n") != std::string_view::npos ||
        typed.find("//") != std::string_view::npos)
        return std::nullopt;
    const Program program =
        ProgramBuilder(readTextFile).build(share(Source{"answer", "_ = " + std::string(typed), {}}));
    const Evaluation evaluation = Evaluator().evaluate(program, {.budget = smallBudget});
    const Value* value = evaluation.hasErrors() || evaluation.lines.size() != 1 ? nullptr : evaluation.lines[0].value();
    const auto* number = value != nullptr ? std::get_if<Number>(value) : nullptr;
    return number != nullptr && std::isfinite(number->value) ? std::optional(*number) : std::nullopt;
}

} // namespace

std::optional<AnswerGrid> Exercises::gridAt(size_t index) const {
    constexpr size_t mostBoxes = 64;
    const Snapshot& snapshot = *snapshots_.latest();
    if (index >= snapshot.evaluation.lines.size() || !snapshot.isEditable(index)) return std::nullopt;
    const Line& line = snapshot.evaluation.lines[index];
    if (line.value() == nullptr) return std::nullopt;
    const std::string_view name = line.statement->name;
    AnswerGrid grid{.line = index, .name = std::string(name.substr(name.size() > 1 && name[0] == '_' ? 1 : 0))};
    addAnswerBoxes(line.outcome->derivation, line.offset, grid.boxes);
    if (grid.boxes.empty() || grid.boxes.size() > mostBoxes) return std::nullopt;
    const auto* matrix = referred<Matrix>(*line.value());
    grid.isMatrix = matrix != nullptr;
    grid.columns = grid.isMatrix ? matrix->columns : grid.boxes.size();
    for (const Refusal& refusal : refusals_) {
        if (refusal.line == index && refusal.box < grid.boxes.size() && grid.boxes[refusal.box].value == refusal.value)
            grid.boxes[refusal.box].refusal = refusal.reason;
    }
    return grid;
}

std::vector<AnswerGrid> Exercises::gridsOf(const Task& task) const {
    std::vector<AnswerGrid> grids;
    for (const size_t line : snapshots_.latest()->linesOf(task.inputs)) {
        if (auto grid = gridAt(line)) grids.push_back(std::move(*grid));
    }
    return grids;
}

void Exercises::type(size_t line, size_t index, std::string_view typed) {
    const auto grid = gridAt(line);
    if (!grid || index >= grid->boxes.size()) return;
    const AnswerBox& box = grid->boxes[index];
    std::erase_if(refusals_, [&](const Refusal& refusal) { return refusal.line == line && refusal.box == index; });
    const auto number = typedNumberIn(trimmed(typed));
    if (!number) {
        refusals_.push_back({line, index, box.value, "Type a number, such as -2, 0.5, 1/3 or sqrt(2)."});
        return;
    }
    // Every digit is kept, so that a typed 1/3 equals the scene's 1/3. Only the way through radians is rounded off.
    const std::string literal = box.inDegrees && number->isAngle
                                    ? fmt::format("{:.14g}", glm::degrees(number->value) + 0.0)
                                    : fmt::format("{}", number->value + 0.0);
    editor_.apply({Edit{box.literal, literal}});
}

void Exercises::setSeed(int seed) {
    forgetRefusals();
    editor_.define(std::string(seedName), std::to_string(seed));
}

} // namespace vecscope
