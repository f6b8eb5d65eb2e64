#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Parses again the few statements whose reading depends on the names that the scene defines: see SceneContext.
void readInContext(std::span<Line> lines);

} // namespace vecscope
