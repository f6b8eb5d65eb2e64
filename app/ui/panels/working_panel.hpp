#pragma once

#include "ui/shell/context.hpp"

namespace vecscope {

/// The selection's value and steps, typeset, in the current window. The step under the mouse lights up in the picture.
void drawWorkingPanel(const UiContext& context);

/// Puts the panel's values and steps on the clipboard as text.
void copyWorking(const UiContext& context);

} // namespace vecscope
