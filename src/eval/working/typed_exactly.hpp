#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Whether a line is worked out in float64 from whole numbers alone, through all the lines that it uses. Its results
/// then read best as fractions and roots. Someone who types decimals, or reads a file, expects decimals back.
[[nodiscard]] bool isTypedExactly(const Evaluation& evaluation, const Line& line);

} // namespace vecscope
