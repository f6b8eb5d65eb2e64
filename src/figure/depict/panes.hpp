#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// Gives a drawing, which has its theme, the title, size, orientation and panes that `figure` and `view` lines ask for.
void applyFigureAndViews(const Evaluation& evaluation, Drawing& drawing);

} // namespace vecscope
