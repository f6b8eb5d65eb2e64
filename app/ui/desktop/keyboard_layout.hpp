#pragma once

#include "ui/shell/platform.hpp"

namespace vecscope {

/// GLFW names a key by what an American keyboard has in its place. This gives what the key means on the user's own
/// layout. `typed` is the character that the press produced, if any.
[[nodiscard]] KeyEvent asOnKeyCap(KeyEvent byPlace, char32_t typed);

} // namespace vecscope
