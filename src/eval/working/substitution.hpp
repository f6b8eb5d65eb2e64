#pragma once

#include "eval/working/explanation.hpp"
#include "notation/format.hpp"

namespace vecscope {

/// The working of plain arithmetic: the line's own expression, the same with its names replaced by their values, and
/// the result. None for a line that is more than that. The line must have a value.
[[nodiscard]] std::optional<WorkingLine> substitution(const Evaluation& evaluation, const Line& line,
                                                      const ColorOfLine& colorOf, const Notation& notation);

} // namespace vecscope
