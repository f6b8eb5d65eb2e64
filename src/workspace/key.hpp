// Keys as commands name them, whatever windowing library or browser reported them.
#pragma once

#include <string>

namespace vecscope {

/// A key by the symbol on its cap, and not by its place. Each key for a symbol of ASCII has that symbol's code, in
/// upper case, whether or not it is named here.
enum class Key : int {
    // clang-format off
    None = 0,
    Space = ' ', Plus = '+', Comma = ',', Minus = '-', Period = '.', Slash = '/', Equal = '=',
    Digit0 = '0', Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    A = 'A', B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Escape = 128, Enter, Tab, Backspace, Delete, Right, Left, Down, Up, PageUp, PageDown, Home, End,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    // clang-format on
};

/// On a Mac, Command counts as Control.
struct Modifiers {
    bool control = false;
    bool shift = false;
    bool alt = false;
    bool operator==(const Modifiers&) const = default;
};

struct Shortcut {
    Key key = Key::None;
    Modifiers modifiers = {};
    bool operator==(const Shortcut&) const = default;
};

constexpr Shortcut withControl(Key key) { return {key, {.control = true}}; }
constexpr Shortcut withShift(Key key) { return {key, {.shift = true}}; }
constexpr Shortcut withControlShift(Key key) { return {key, {.control = true, .shift = true}}; }

/// A key that went down or repeated, or else a character that was typed.
struct KeyEvent {
    Key key = Key::None;
    Modifiers modifiers = {};
    char32_t character = 0;
};

/// Key::None for a character that is not a visible symbol of ASCII.
[[nodiscard]] Key keyOfSymbol(char32_t symbol);

[[nodiscard]] constexpr bool isLetter(Key key) { return key >= Key::A && key <= Key::Z; }
[[nodiscard]] constexpr bool isDigit(Key key) { return key >= Key::Digit0 && key <= Key::Digit9; }
[[nodiscard]] constexpr bool isFunctionKey(Key key) { return key >= Key::F1 && key <= Key::F12; }

/// As a menu writes it: "Ctrl+Shift+S". Empty for Key::None.
[[nodiscard]] std::string nameOf(Key key, Modifiers modifiers);

} // namespace vecscope
