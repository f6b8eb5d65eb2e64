#include "ui/shell/keyboard_layout.hpp"

#include <array>

namespace vecscope {

KeyEvent asOnKeyCap(const SymbolPress& press, const HasKeyFor& hasKeyFor) {
    // Where Shift was needed to reach a symbol, it is no modifier of that symbol.
    Modifiers withoutShift = press.modifiers;
    withoutShift.shift = false;
    if (const Key typed = keyOfSymbol(press.typed); typed != Key::None)
        return {typed, isLetter(typed) ? press.modifiers : withoutShift};

    // With Ctrl nothing is typed, and only the unshifted symbols are known. These are where the layouts of Europe keep
    // the shifted ones that commands use.
    constexpr auto shiftedSymbols = std::to_array<std::pair<Key, Key>>(
        {{Key::Digit7, Key::Slash}, {Key{':'}, Key::Slash}, {Key::Digit0, Key::Equal}, {Key::Equal, Key::Plus}});
    for (const auto& [below, above] : shiftedSymbols) {
        if (press.modifiers.shift && press.unshifted == below && !hasKeyFor(above)) return {above, withoutShift};
    }
    // French and Czech shift their digits. Such a key is its digit, unless its own symbol is one that zooms.
    const bool zooms = !press.modifiers.shift && (press.unshifted == Key::Minus || press.unshifted == Key::Plus);
    if (isDigit(press.place) && !hasKeyFor(press.place) && !zooms) return {press.place, withoutShift};
    if (press.unshifted != Key::None) return {press.unshifted, press.modifiers};
    // In another script, Ctrl+Z is by custom where the American Z is.
    if (isLetter(press.place) && !hasKeyFor(press.place)) return {press.place, press.modifiers};
    return {};
}

} // namespace vecscope
