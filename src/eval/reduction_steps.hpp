#pragma once

#include "eval/evaluation.hpp"

/// A line whose value is a row reduction takes a step of the lesson for each operation, after its own first step.
namespace vecscope {

/// The step at which the line shows its last operation. It is 0 for a line that has none to step through.
[[nodiscard]] int lastStepOfReduction(const Line& line);

/// How many of its operations the line shows at this step. It is not whole while the lesson glides. The line shows all
/// of them where no step is chosen, and from the last step of its own range on. It is 0 for any other line.
[[nodiscard]] double stageOfReduction(const Line& line, std::optional<double> step);

} // namespace vecscope
