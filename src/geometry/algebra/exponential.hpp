#pragma once

#include "geometry/numbers/vec.hpp"

namespace vecscope {

/// I + M + M²/2! + …, in float64. Entries must be below 10¹⁵⁰. Throws ArithmeticFault if the result is too large.
[[nodiscard]] Matrix exponentialOf(const Matrix& square);

} // namespace vecscope
