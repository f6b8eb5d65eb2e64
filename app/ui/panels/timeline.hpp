#pragma once

#include "ui/widgets/widgets.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// How tall the strip under the picture is: a row each for time, a lesson's steps and a recording's frames.
[[nodiscard]] double timelineHeight(const Workspace& workspace);

void drawTimeline(Workspace& workspace, const Palette& palette);

} // namespace vecscope
