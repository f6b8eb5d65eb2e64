#include "ui/desktop/keyboard_layout.hpp"

#include <algorithm>
#include <cctype>

namespace vecscope {
namespace {

bool isSymbolKey(int key) { return key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2; }

/// GLFW's code for a symbol of ASCII is the symbol itself, in upper case. 0 for any other character.
int keyOfSymbol(char32_t symbol) { return symbol > ' ' && symbol <= '~' ? std::toupper(static_cast<int>(symbol)) : 0; }

/// What the key in this place gives with no modifier.
int unshiftedSymbolAt(int place) {
    const char* name = glfwGetKeyName(place, 0);
    return name != nullptr ? keyOfSymbol(static_cast<unsigned char>(name[0])) : 0;
}

bool layoutHasKeyFor(int symbol) {
    const auto gives = [&](int place) { return unshiftedSymbolAt(place) == symbol; };
    return std::ranges::any_of(std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`"), gives);
}

} // namespace

KeyEvent asOnKeyCap(KeyEvent byPlace, char32_t typed) {
    if (byPlace.key == GLFW_KEY_KP_ENTER) return {GLFW_KEY_ENTER, byPlace.modifiers};
    if (!isSymbolKey(byPlace.key)) return byPlace;
    // Where Shift was needed to reach a symbol, it is no modifier of that symbol.
    const int withoutShift = byPlace.modifiers & ~GLFW_MOD_SHIFT;
    if (const int key = keyOfSymbol(typed)) return {key, std::isalpha(key) != 0 ? byPlace.modifiers : withoutShift};

    // With Ctrl nothing is typed, and GLFW tells only the unshifted symbols. These are where the layouts of Europe keep
    // the shifted ones that commands use.
    const int symbol = unshiftedSymbolAt(byPlace.key);
    const bool isShifted = byPlace.has(GLFW_MOD_SHIFT);
    for (const auto& [below, above] : {std::pair('7', '/'), {':', '/'}, {'0', '='}, {'=', '+'}}) {
        if (isShifted && symbol == below && !layoutHasKeyFor(above)) return {above, withoutShift};
    }
    // French and Czech shift their digits. Such a key is its digit, unless its own symbol is one that zooms.
    if (std::isdigit(byPlace.key) != 0 && !layoutHasKeyFor(byPlace.key) &&
        (isShifted || (symbol != '-' && symbol != '+')))
        return {byPlace.key, withoutShift};
    if (symbol != 0) return {symbol, byPlace.modifiers};
    // In another script, Ctrl+Z is by custom where the American Z is.
    const bool standsIn = std::isalpha(byPlace.key) != 0 && !layoutHasKeyFor(byPlace.key);
    return {standsIn ? byPlace.key : GLFW_KEY_WORLD_1, byPlace.modifiers};
}

} // namespace vecscope
