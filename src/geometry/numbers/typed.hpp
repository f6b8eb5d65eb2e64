#pragma once

#include <cstdint>
#include <optional>

/// Tells a number that a person typed from one that arithmetic rounded. A double does not remember which it is, but
/// rounding nearly always leaves 16 digits: about one result in a million looks typed by chance.
namespace vecscope {

/// numerator / denominator · 10^exponent.
struct TypedNumber {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;
    int exponent = 0;
};

/// The whole number below 10¹⁵, decimal of up to ten digits or simple fraction to which x is the nearest double.
[[nodiscard]] std::optional<TypedNumber> asTyped(double x);

/// The denominator, up to `largest`, of a fraction within this relative distance of x; 0 if there is none.
[[nodiscard]] std::int64_t denominatorNear(double x, std::int64_t largest, double tolerance);

/// How many significant digits the shortest decimal that gives x has.
[[nodiscard]] int decimalDigitsOf(double x);

/// Whether x is what rounding typically leaves of a 0 among numbers of this size. A typed number never is.
[[nodiscard]] bool isRoundingDust(double x, double neighbourSize);

} // namespace vecscope
