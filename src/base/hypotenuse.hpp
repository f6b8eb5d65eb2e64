#pragma once

#include <algorithm>
#include <cmath>

namespace vecscope {

/// √(x² + y² + z²), with no overflow or underflow on the way. Each C++ library has its own formula for std::hypot of
/// three numbers, and so its own last digit.
[[nodiscard]] inline double hypotenuse(double x, double y, double z) {
    // A power of two scales without rounding.
    const double largest = std::max({std::abs(x), std::abs(y), std::abs(z)});
    const double scale = largest > 0x1p500 ? 0x1p-600 : largest < 0x1p-400 ? 0x1p600 : 1;
    x *= scale;
    y *= scale;
    z *= scale;
    return std::sqrt(x * x + y * y + z * z) / scale;
}

} // namespace vecscope
