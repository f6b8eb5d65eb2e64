#pragma once

#include "eval/evaluation.hpp"
#include "figure/depict/theme.hpp"

namespace vecscope {

/// For each line, the colour of what it draws, of its row in the window and of its numbers in a working.
/// A line with no `color` takes the one that its name suggests, or a free one if a line above it has that. So colours
/// repeat only when all are in use, and adding a line never recolours those above it.
[[nodiscard]] std::vector<Color> colorsOfLines(const Evaluation& evaluation, const Theme& theme);

} // namespace vecscope
