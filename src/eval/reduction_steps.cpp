#include "eval/reduction_steps.hpp"

namespace vecscope {
namespace {

double operationCountOf(const Line& line) {
    const auto* reduction = line.value() != nullptr ? recordIn<RowReduction>(*line.value()) : nullptr;
    return reduction != nullptr ? static_cast<double>(reduction->operations.size()) : 0;
}

/// A line with no step belongs to the first.
double startOfReduction(const Line& line) { return std::max(line.style->firstStep, 1.0); }

} // namespace

int lastStepOfReduction(const Line& line) {
    constexpr double mostSteps = 999;
    const double count = operationCountOf(line);
    const bool isOutOfSight = line.statement->name.starts_with('_') || line.style->hidden.forAll().value_or(false);
    if (count == 0 || (isOutOfSight && !line.style->showsWorking.value_or(false))) return 0;
    return static_cast<int>(std::min({startOfReduction(line) + count, line.style->lastStep, mostSteps}));
}

double stageOfReduction(const Line& line, std::optional<double> step) {
    const double count = operationCountOf(line);
    if (!step || *step >= lastStepOfReduction(line)) return count;
    return std::clamp(*step - startOfReduction(line), 0.0, count);
}

} // namespace vecscope
