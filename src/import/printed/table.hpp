#pragma once

#include "import/printed/layout.hpp"

/// Lines of bare numbers that may have been copied from a table, whose header and empty cells say what each number is.
namespace vecscope::printed {

/// The text that items were made from, with its tokens.
struct Origin {
    std::string_view text;
    std::span<const PrintedToken> tokens;
};

/// The lines as one value, if the line above them names each column by an axis, in another order than x, y, z, w.
[[nodiscard]] MaybeReading readByHeader(const Grid& lines, const Clues& clues, const Origin& origin);

/// Adds the doubts that empty cells raise, and those of a header that does not fit the order of the numbers.
void doubtColumns(Reading& reading, const Grid& lines, bool followsHeader, const Origin& origin);

} // namespace vecscope::printed
