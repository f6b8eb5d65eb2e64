#include "figure/depict/theme.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

constexpr Color rgb(std::uint32_t value) { return Color::fromRgb(value); }

// The first seven follow Okabe and Ito's colour-blind-safe hues, deepened or lightened to read as text.
// In print they also step through distinct greys.
// clang-format off
constexpr std::array<Theme, 3> themes{{
    {"light", rgb(0xffffff), rgb(0x1d2330), rgb(0x59616f), rgb(0xe2e5eb),
     {rgb(0xd0431b), rgb(0x00895f), rgb(0x0f68b8), rgb(0xc97d00), rgb(0x6a4bbc), rgb(0x1592ad), rgb(0xb39700),
      rgb(0xbd4c92), rgb(0x8a5a2b), rgb(0x2b9fd9), rgb(0x737b88), rgb(0x1d2330), rgb(0xffffff)}, false},
    {"dark", rgb(0x14171d), rgb(0xe9ecf2), rgb(0x9aa3b2), rgb(0x2a2f39),
     {rgb(0xff7d54), rgb(0x35cd98), rgb(0x5aaeff), rgb(0xf5b335), rgb(0xb29bff), rgb(0x4fd0e3), rgb(0xf0e05a),
      rgb(0xf088c4), rgb(0xcf9f6e), rgb(0x8adcff), rgb(0x9aa3b2), rgb(0xe9ecf2), rgb(0xffffff)}, true},
    {"print", rgb(0xffffff), rgb(0x000000), rgb(0x303030), rgb(0xdddddd),
     {rgb(0x7a1500), rgb(0x2f8f68), rgb(0x1c5aa0), rgb(0xa86f10), rgb(0x2a1860), rgb(0x14606e), rgb(0x8f7d10),
      rgb(0xa04a82), rgb(0x553312), rgb(0x3585ad), rgb(0x6e6e6e), rgb(0x000000), rgb(0xffffff)}, false},
}};
// clang-format on

} // namespace

Color Theme::named(std::string_view color) const {
    return colors.at(static_cast<size_t>(std::ranges::find(colorNames, color) - colorNames.begin()));
}

Color Theme::colorOf(const ColorChoice& choice) const {
    const auto* name = std::get_if<std::string_view>(&choice);
    return name != nullptr ? named(*name) : std::get<Color>(choice);
}

std::string withThemeColors(std::string markup, const Theme& theme) {
    if (markup.find("\\textcolor") == std::string::npos) return markup;
    for (const std::string_view name : colorNames)
        replaceAll(markup, fmt::format("\\textcolor{{{}}}", name),
                   fmt::format("\\textcolor{{#{:06x}}}", theme.named(name).rgb()));
    return markup;
}

const Theme& themeNamed(std::string_view name) {
    const auto found = std::ranges::find(themes, name, &Theme::name);
    return found != themes.end() ? *found : themes[0];
}

} // namespace vecscope
