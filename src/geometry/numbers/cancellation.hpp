#pragma once

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/vec.hpp"

#include <optional>

/// Where the terms of a sum of products cancel, what is left is mostly rounding. Left alone, it would give two parallel
/// vectors a cross product, and that a direction.
namespace vecscope {

constexpr double largestExactWhole = 0x1p53;

/// Whether a sum, whose terms have this size in all, may owe all its digits to rounding.
inline bool hasCancelled(double sum, double sizeOfTerms) {
    // Without branches, so that a loop over a long list can use vector instructions.
    const bool isWithinRounding = std::abs(sum) <= inputRoundoff * sizeOfTerms;
    const bool isNonzero = sum != 0;
    const bool mayHaveRounded = sizeOfTerms > largestExactWhole;
    return (isWithinRounding & (isNonzero | mayHaveRounded)) != 0;
}

/// a · b, which float64 gave as `computed`. If it has cancelled, it is exact for typed or whole numbers, and 0 for any
/// others.
[[nodiscard]] double settledDot(const Vector& a, const Vector& b, double computed);

/// The part of a across b, rounded once. None unless all the numbers are typed or whole. b is not 0.
[[nodiscard]] std::optional<Vector> exactRejection(const Vector& a, const Vector& b);

} // namespace vecscope
