#pragma once

#include "workspace/key.hpp"

namespace vecscope {

/// From the `key` and the `code` of a browser's KeyboardEvent. Its key is Key::None where nothing uses it.
[[nodiscard]] KeyEvent keyEventOf(std::string_view key, std::string_view code, Modifiers modifiers);

/// Whether a text field has a use for it, so that the browser must not also act on it.
[[nodiscard]] bool isEditingKey(const KeyEvent& event);

} // namespace vecscope
