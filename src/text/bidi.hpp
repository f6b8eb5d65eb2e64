#pragma once

#include <span>
#include <string>
#include <vector>

/// The order of text that mixes directions, by Unicode's bidirectional algorithm (UAX #9) as FriBidi has it.
namespace vecscope {

/// Odd for text that runs from right to left.
using BidiLevel = signed char;

/// Stands for a formula, which runs from left to right but does not decide the direction of its paragraph.
constexpr std::string_view formulaMark = "\uFFFC";

[[nodiscard]] bool hasRightToLeft(std::string_view text);

/// A level for each byte of a paragraph.
[[nodiscard]] std::vector<BidiLevel> bidiLevelsOf(std::string_view paragraph);

/// The indices of the parts of a line from left to right, given their levels in the order of reading.
[[nodiscard]] std::vector<size_t> visualOrder(std::vector<BidiLevel> levels);

} // namespace vecscope
