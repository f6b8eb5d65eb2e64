#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace vecscope {

/// The arithmetic cannot hold a result: an overflow, or a fixed-point division by zero.
struct ArithmeticFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The relative error of one correctly rounded operation.
constexpr double unitRoundoff = std::numeric_limits<double>::epsilon() / 2;

/// The relative error granted to an input: a typed decimal has one rounding, a turned or moved point several.
constexpr double inputRoundoff = 16 * unitRoundoff;

/// A double with a running bound on its error (Higham, Accuracy and Stability of Numerical Algorithms, 3.3).
/// sign() calls a value zero when it lies within its bound, so no algorithm needs an epsilon of its own.
struct Bounded {
    double value = 0;
    double error = 0;
};

inline Bounded rounded(double value, double inheritedError) {
    return {value, inheritedError + unitRoundoff * std::abs(value)};
}

inline Bounded operator-(Bounded a) { return {-a.value, a.error}; }
inline Bounded operator+(Bounded a, Bounded b) { return rounded(a.value + b.value, a.error + b.error); }
inline Bounded operator-(Bounded a, Bounded b) { return rounded(a.value - b.value, a.error + b.error); }

inline Bounded operator*(Bounded a, Bounded b) {
    return rounded(a.value * b.value, std::abs(a.value) * b.error + (std::abs(b.value) + b.error) * a.error);
}

inline Bounded operator/(Bounded a, Bounded b) {
    const double quotient = a.value / b.value;
    return rounded(quotient, (a.error + std::abs(quotient) * b.error) / std::abs(b.value));
}

/// A slightly negative argument counts as zero.
inline Bounded sqrt(Bounded a) {
    const double root = std::sqrt(std::max(a.value, 0.0));
    return rounded(root, root * root > a.error ? a.error / root : std::sqrt(a.error));
}

inline double toDouble(Bounded a) { return a.value; }

inline int sign(Bounded a) {
    if (a.value > a.error) return 1;
    if (a.value < -a.error) return -1;
    if (!std::isfinite(a.error)) throw ArithmeticFault("the numbers are too large for float64");
    return 0;
}

/// Keeps the tighter lower bound, so that an uncertain operand cannot hide a certain one.
inline Bounded max(Bounded a, Bounded b) {
    if (a.value < b.value) std::swap(a, b);
    return {a.value, std::min(a.error, a.value - b.value + b.error)};
}

/// The same value with at most this relative error: for quantities that are chosen, not measured.
inline Bounded trusted(Bounded a, double relativeError = 0) {
    return {a.value, std::min(a.error, relativeError * std::abs(a.value))};
}

} // namespace vecscope
