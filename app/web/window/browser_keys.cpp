#include "web/window/browser_keys.hpp"

#include "ui/shell/keyboard_layout.hpp"

#include <map>

namespace vecscope {
namespace {

/// What an American keyboard has in the place that a `code` names, if that is a letter or a digit.
Key placeOf(std::string_view code) {
    return code.starts_with("Key") || code.starts_with("Digit") ? keyOfSymbol(code.back()) : Key::None;
}

} // namespace

KeyEvent keyEventOf(std::string_view key, std::string_view code, Modifiers modifiers) {
    static const std::map<std::string_view, Key> namedKeys{{" ", Key::Space},
                                                           {"Escape", Key::Escape},
                                                           {"Enter", Key::Enter},
                                                           {"Tab", Key::Tab},
                                                           {"Backspace", Key::Backspace},
                                                           {"Delete", Key::Delete},
                                                           {"ArrowRight", Key::Right},
                                                           {"ArrowLeft", Key::Left},
                                                           {"ArrowDown", Key::Down},
                                                           {"ArrowUp", Key::Up},
                                                           {"PageUp", Key::PageUp},
                                                           {"PageDown", Key::PageDown},
                                                           {"Home", Key::Home},
                                                           {"End", Key::End},
                                                           {"F1", Key::F1},
                                                           {"F2", Key::F2},
                                                           {"F3", Key::F3},
                                                           {"F4", Key::F4},
                                                           {"F5", Key::F5},
                                                           {"F6", Key::F6},
                                                           {"F7", Key::F7},
                                                           {"F8", Key::F8},
                                                           {"F9", Key::F9},
                                                           {"F10", Key::F10},
                                                           {"F11", Key::F11},
                                                           {"F12", Key::F12}};
    if (const auto named = namedKeys.find(key); named != namedKeys.end()) return {named->second, modifiers};
    // The browser has applied the layout and Shift, even with Ctrl. It does not tell what the other keys give.
    const char32_t symbol = key.size() == 1 ? static_cast<unsigned char>(key[0]) : 0;
    SymbolPress press{.place = placeOf(code), .modifiers = modifiers};
    if (modifiers.control && !modifiers.shift) press.unshifted = keyOfSymbol(symbol);
    else press.typed = symbol;
    return asOnKeyCap(press, [](Key) { return false; });
}

bool isEditingKey(const KeyEvent& event) {
    // With Alt, the arrows go through the browser's history, which would leave the page in the middle of typing.
    if (event.key >= Key::Escape) return !isFunctionKey(event.key);
    const Shortcut shortcut{event.key, event.modifiers};
    return shortcut == withControl(Key::A) || shortcut == withControl(Key::X) || shortcut == withControl(Key::Slash) ||
           shortcut == withControl(Key::Space);
}

} // namespace vecscope
