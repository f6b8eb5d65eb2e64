#pragma once

#include "ui/shell/context.hpp"

namespace vecscope {

/// The mouse's stages, a message, or the progress of slow work; and the number mode.
void drawStatusLine(const UiContext& context);

} // namespace vecscope
