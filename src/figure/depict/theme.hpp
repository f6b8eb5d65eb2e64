#pragma once

#include "base/color.hpp"
#include "base/color_names.hpp"
#include "eval/style.hpp"

namespace vecscope {

struct Theme {
    std::string_view name;
    Color background;
    Color ink; ///< Titles and plain text.
    Color axis;
    Color grid;
    std::array<Color, colorNames.size()> colors; ///< In the order of colorNames.
    bool isDark = false;

    [[nodiscard]] Color colorOf(const ColorChoice& choice) const;
    [[nodiscard]] Color named(std::string_view color) const;
};

/// "light", "dark" or "print"; anything else is light.
[[nodiscard]] const Theme& themeNamed(std::string_view name);

/// With "\textcolor{red}" and its like in the theme's own colours.
[[nodiscard]] std::string withThemeColors(std::string markup, const Theme& theme);

} // namespace vecscope
