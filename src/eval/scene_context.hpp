#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Parses again the few statements whose reading depends on the names that the scene defines: see SceneContext.
void readInContext(std::span<Line> lines);

/// Whether the name is the T of a transpose A^T, which the scene's own T could have made a power, but does not.
[[nodiscard]] bool isTransposeMark(const Reference& use, const Statement& statement, const Evaluation& evaluation);

} // namespace vecscope
