#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Adds a warning where a later x = 2 turns y = x^2 from a graph into a number that nothing uses.
void questionLostGraphs(Evaluation& evaluation);

} // namespace vecscope
