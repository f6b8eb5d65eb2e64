#pragma once

#include "ui/widgets/widgets.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// The selection's value and steps, typeset, in the current window. The step under the mouse lights up in the picture.
void drawWorkingPanel(Workspace& workspace, Ink& ink);

/// Puts the panel's values and steps on the clipboard as text.
void copyWorking(Workspace& workspace);

} // namespace vecscope
