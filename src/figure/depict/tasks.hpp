#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// Gives the drawing the task of each line whose value is one, or is a list of them.
void addTasks(const Evaluation& evaluation, Drawing& drawing);

} // namespace vecscope
