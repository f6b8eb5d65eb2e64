#pragma once

#include "workspace/key.hpp"

#include <functional>

namespace vecscope {

/// A press of a key for a symbol, as a host learns of it.
struct SymbolPress {
    Key place = Key::None;     ///< What an American keyboard has there. None for the extra key of other keyboards.
    Key unshifted = Key::None; ///< What the key gives with no modifier. None if that is not ASCII.
    char32_t typed = 0;        ///< The character that the press produced, if any.
    Modifiers modifiers = {};
};

/// Whether the layout has a key that gives this symbol with no modifier.
using HasKeyFor = std::function<bool(Key)>;

/// What the press means on the user's own layout, so that a shortcut is where its key cap says.
[[nodiscard]] KeyEvent asOnKeyCap(const SymbolPress& press, const HasKeyFor& hasKeyFor);

} // namespace vecscope
