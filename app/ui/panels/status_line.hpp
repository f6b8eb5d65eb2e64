#pragma once

#include "ui/shell/context.hpp"

namespace vecscope {

/// The mouse's stages, a message, or the progress of slow work; and the number mode.
/// The stages of the ray and the number mode are among the engine tools. `advice` shows when nothing else does.
void drawStatusLine(const UiContext& context, bool showsEngineTools, std::string_view advice);

} // namespace vecscope
