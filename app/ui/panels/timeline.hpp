#pragma once

#include "ui/shell/widgets.hpp"
#include "ui/shell/workspace.hpp"

namespace vecscope {

/// How tall the strip under the picture is: a row each for time, a lesson's steps and a recording's frames.
[[nodiscard]] double timelineHeight(const Workspace& workspace);

void drawTimeline(Workspace& workspace, const Palette& palette);

} // namespace vecscope
