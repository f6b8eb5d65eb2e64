#include "workspace/key.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>

namespace vecscope {
namespace {

std::string capOf(Key key) {
    static const std::map<Key, std::string> names{
        {Key::Space, "Space"},         {Key::Escape, "Esc"}, {Key::Enter, "Enter"},    {Key::Tab, "Tab"},
        {Key::Backspace, "Backspace"}, {Key::Delete, "Del"}, {Key::Right, "Right"},    {Key::Left, "Left"},
        {Key::Down, "Down"},           {Key::Up, "Up"},      {Key::PageUp, "Page Up"}, {Key::PageDown, "Page Down"},
        {Key::Home, "Home"},           {Key::End, "End"}};
    if (const auto named = names.find(key); named != names.end()) return named->second;
    if (isFunctionKey(key)) return fmt::format("F{}", static_cast<int>(key) - static_cast<int>(Key::F1) + 1);
    return {static_cast<char>(key)};
}

} // namespace

Key keyOfSymbol(char32_t symbol) {
    return symbol > ' ' && symbol <= '~' ? static_cast<Key>(std::toupper(static_cast<int>(symbol))) : Key::None;
}

std::string nameOf(Key key, Modifiers modifiers) {
    if (key == Key::None) return {};
    return fmt::format("{}{}{}{}", modifiers.control ? "Ctrl+" : "", modifiers.alt ? "Alt+" : "",
                       modifiers.shift ? "Shift+" : "", capOf(key));
}

} // namespace vecscope
