#pragma once

#include "ui/shell/context.hpp"

namespace vecscope {

/// How tall the strip under the picture is: a row each for time, a lesson's steps and a recording's frames.
[[nodiscard]] double timelineHeight(Workspace& workspace);

void drawTimeline(const UiContext& context);

} // namespace vecscope
