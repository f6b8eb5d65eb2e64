#pragma once

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/number_mode.hpp"

#include <cstdint>

namespace vecscope {

/// A number in a mode chosen at run time. Only float64 has a tolerance; the others round as an engine would.
/// Operations throw ArithmeticFault on overflow.
struct Traced {
    Bounded real;
    std::int64_t raw = 0; ///< The integer that a fixed mode stores.
    NumberMode mode = NumberMode::Float64;
};

[[nodiscard]] Traced makeTraced(Bounded x, NumberMode mode);

Traced operator-(const Traced& a);
Traced operator+(const Traced& a, const Traced& b);
Traced operator-(const Traced& a, const Traced& b);
Traced operator*(const Traced& a, const Traced& b);
Traced operator/(const Traced& a, const Traced& b);
Traced sqrt(const Traced& a);
Traced max(const Traced& a, const Traced& b);
Traced trusted(Traced a, double relativeError = 0);
int sign(const Traced& a);

/// Throws ArithmeticFault for a fixed-point value with more digits than a double holds.
double toDouble(const Traced& a);

} // namespace vecscope
