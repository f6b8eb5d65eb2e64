#pragma once

#include "language/lexer.hpp"

namespace vecscope {

/// What stands directly within a bracket, and so tells a list from a matrix before either is parsed.
struct BracketContents {
    bool hasSemicolon = false;
    bool hasComma = false;
    bool hasFor = false;
    bool hasGap = false; ///< Two values stand side by side, with a space between them.
    size_t end = 0;      ///< After the closing bracket, or where the search stopped.
};

/// The lexer stands after the opening bracket. Unless `isThorough`, the search stops at the first comma.
[[nodiscard]] BracketContents contentsOfBracket(Lexer lexer, bool isThorough);

} // namespace vecscope
