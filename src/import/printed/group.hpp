#pragma once

#include "import/printed/layout.hpp"

namespace vecscope::printed {

/// The one value that a pair of brackets holds. There is none if anything in them is not understood, since an unknown
/// word or mark may change what the numbers beside it mean.
[[nodiscard]] MaybeReading readGroup(const Item& group, Clues clues);

/// Numbers, or groups, that are the items of one value in this order. `bracket` is the one that opens them.
[[nodiscard]] MaybeReading readSequence(const Cells& items, std::string_view bracket, const Clues& clues);

/// Splits numbers into rows, at semicolons or else at line ends. None if one row parts its numbers in two ways.
[[nodiscard]] Grid rowsOf(const Cells& numbers, bool linesAreRows);

} // namespace vecscope::printed
