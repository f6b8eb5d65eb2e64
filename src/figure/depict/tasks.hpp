#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// Gives the drawing the task of each line whose value is one, or is a list of them.
void addTasks(const Evaluation& evaluation, Drawing& drawing);

/// For a finished drawing that shows a task. The task takes the room that is kept for the texts of other steps, and
/// the picture's too if nothing is drawn. Its symbols get these colours.
void makeRoomForTasks(const std::map<std::string, Color, std::less<>>& symbolColors, Drawing& drawing);

} // namespace vecscope
