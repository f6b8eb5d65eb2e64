#include "geometry/numbers/typed.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <cmath>

namespace vecscope {
namespace {

struct Decimal {
    std::int64_t significand = 0;
    int exponent = 0;
    int digits = 0;
};

/// The shortest decimal that reads back as x, which must be finite. It has no zeros at the end of its significand.
/// std::to_chars would give the same digits, but its tables would add 80 KB to every web page.
Decimal shortestDecimal(double x) {
    if (x == 0) return {.digits = 1};
    // The text has one of the forms 1200, 0.0012 and 1.2e-07.
    std::array<char, 32> text{};
    const char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), std::abs(x));
    Decimal decimal;
    bool isAfterPoint = false;
    const char* at = text.data();
    for (; at != end && *at != 'e'; ++at) {
        if (*at == '.') {
            isAfterPoint = true;
            continue;
        }
        decimal.significand = decimal.significand * 10 + (*at - '0');
        if (decimal.significand != 0) ++decimal.digits;
        if (isAfterPoint) --decimal.exponent;
    }
    if (at != end) {
        int power = 0;
        std::from_chars(at + (at[1] == '+' ? 2 : 1), end, power);
        decimal.exponent += power;
    }
    while (decimal.significand % 10 == 0) {
        decimal.significand /= 10;
        --decimal.digits;
        ++decimal.exponent;
    }
    if (x < 0) decimal.significand = -decimal.significand;
    return decimal;
}

} // namespace

int decimalDigitsOf(double x) { return std::isfinite(x) ? shortestDecimal(x).digits : 0; }

std::int64_t denominatorNear(double x, std::int64_t largest, double tolerance) {
    // A fraction that is this near is one of the convergents of x's continued fraction.
    double rest = std::abs(x) - std::floor(std::abs(x));
    double before = 0;
    for (double q = 1; q <= static_cast<double>(largest);) {
        if (std::abs(std::round(x * q) / q - x) <= tolerance * std::abs(x)) return static_cast<std::int64_t>(q);
        const double term = std::floor(1 / rest);
        rest = 1 / rest - term;
        const double next = term * q + before;
        before = q;
        q = next;
    }
    return 0;
}

std::optional<TypedNumber> asTyped(double x) {
    constexpr int mostDigits = 10;
    constexpr std::int64_t largestDenominator = 999;
    if (!std::isfinite(x)) return std::nullopt;
    if (x == std::floor(x) && std::abs(x) < 1e15) return TypedNumber{static_cast<std::int64_t>(x)};
    if (const Decimal decimal = shortestDecimal(x); decimal.digits <= mostDigits)
        return TypedNumber{decimal.significand, 1, decimal.exponent};
    const std::int64_t q = std::abs(x) < 1e4 ? denominatorNear(x, largestDenominator, 0) : 0;
    return q > 0 ? std::optional(TypedNumber{std::llround(x * static_cast<double>(q)), q}) : std::nullopt;
}

bool isRoundingDust(double x, double neighbourSize) {
    // Rounding leaves a few units in the last place. What is far smaller than that has come about in another way.
    const double size = std::abs(x);
    return size <= 2e-15 * neighbourSize && size >= 1e-19 * neighbourSize && !asTyped(x);
}

} // namespace vecscope
