#pragma once

#include "text/markup.hpp"
#include "text/text_block.hpp"

namespace vecscope {

/// A stretch that a line never breaks within.
struct TextUnit {
    TextBlock block;
    double spaceBefore = 0;
    int breakBefore = 0; ///< How good a place it is to break: 0 for not at all.
};

[[nodiscard]] TextBlock setWords(Fonts& fonts, std::string_view text, Font font, double size);

/// The formula's outermost atoms, with TeX's spaces between them.
[[nodiscard]] std::vector<TextUnit> setMath(Fonts& fonts, const MathNode& row, double size);

} // namespace vecscope
