#pragma once

#include "import/printed/table.hpp"

namespace vecscope::printed {

struct Rows {
    std::vector<Reading> readings;
    size_t length = 0; ///< How many items they take. With no readings: how many are certainly no value.
};

/// Reads rows that no brackets hold together, from items[at]: lines of bare numbers, or one pair of brackets a row.
/// `hasHeading` says that the item before is their name.
[[nodiscard]] Rows readRows(std::span<const Item> items, size_t at, Clues clues, bool hasHeading, const Origin& origin);

/// Whether a number can end before items[next]: nothing follows it, such as a unit, that could change its meaning.
[[nodiscard]] bool endsCleanly(std::span<const Item> items, size_t next);

} // namespace vecscope::printed
