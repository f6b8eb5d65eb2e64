#include "base/color_names.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <charconv>

namespace vecscope {

std::optional<std::uint32_t> parseHexColor(std::string_view text) {
    std::uint32_t rgb = 0;
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 4)) return std::nullopt;
    if (std::from_chars(text.data() + 1, text.data() + text.size(), rgb, 16).ptr != text.data() + text.size())
        return std::nullopt;
    return text.size() == 7 ? rgb : 0x11 * ((rgb & 0xF00U) << 8U | (rgb & 0xF0U) << 4U | (rgb & 0xFU));
}

std::string_view colorNamed(std::string_view text) {
    using Synonym = std::pair<std::string_view, std::string_view>;
    constexpr std::array synonyms{Synonym{"grey", "gray"}, Synonym{"magenta", "pink"}, Synonym{"violet", "purple"},
                                  Synonym{"gold", "yellow"}};
    const std::string name = lowercase(text);
    for (const auto& [synonym, usual] : synonyms) {
        if (name == synonym) return usual;
    }
    const auto found = std::ranges::find(colorNames, name);
    return found != colorNames.end() ? *found : std::string_view();
}

} // namespace vecscope
