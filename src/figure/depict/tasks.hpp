#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// Adds the item's line to the drawing's tasks, if its value is a task or a list that holds some.
void addTasks(const Evaluation& evaluation, const Drawing::Item& item, Drawing& drawing);

} // namespace vecscope
