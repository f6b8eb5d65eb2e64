#pragma once

#include "ui/widgets/widgets.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// The mouse's stages, a message, or the progress of slow work; and the number mode.
void drawStatusLine(Workspace& workspace, Ink& ink);

} // namespace vecscope
