#pragma once

#include "text/bidi.hpp"
#include "text/math_parser.hpp"
#include "text/text_block.hpp"

namespace vecscope {

/// A stretch that a line never breaks within.
struct TextUnit {
    TextBlock block;
    double spaceBefore = 0;
    int breakBefore = 0; ///< How good a place it is to break: 0 for not at all.
    BidiLevel level = 0;
    BidiLevel spaceLevel = 0;
    bool startsLine = false;
};

/// Words that all have one level, and so run one way.
[[nodiscard]] TextBlock setRun(Fonts& fonts, std::string_view text, Font font, double size, BidiLevel level);

/// Words of any directions, as one line.
[[nodiscard]] TextBlock setWords(Fonts& fonts, std::string_view text, Font font, double size);

/// The formula's outermost atoms, with TeX's spaces between them.
[[nodiscard]] std::vector<TextUnit> setMath(Fonts& fonts, const MathNode& row, double size);

} // namespace vecscope
