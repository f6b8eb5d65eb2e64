#pragma once

#include "geometry/numbers/vec.hpp"

#include <complex>
#include <cstdint>
#include <optional>

namespace vecscope {

/// (whole + roots·√radicand) / denominator, in lowest terms. A negative radicand makes it complex.
struct Surd {
    std::int64_t whole = 0;
    std::int64_t roots = 0;
    std::int64_t denominator = 1; ///< Positive.
    std::int64_t radicand = 0;    ///< It has no square factor, and is 0 where there are no roots.
};

/// A real or complex number as one carries it on paper. It is exact for as long as it is a fraction with at most one
/// square root in it and no more than 15 digits. From then on it is rounded, and has a bound on its error.
class HandNumber {
public:
    HandNumber(int whole = 0) : exact_(Surd{.whole = whole}), value_(whole) {}

    /// Exact if x was typed, or is a simple fraction or the root of one but for rounding.
    [[nodiscard]] static HandNumber of(double x);
    [[nodiscard]] static HandNumber rounded(std::complex<double> value);

    /// Null for a rounded number.
    [[nodiscard]] const Surd* exact() const { return exact_ ? &*exact_ : nullptr; }
    [[nodiscard]] bool isRational() const { return exact_ && exact_->roots == 0; }
    [[nodiscard]] std::complex<double> value() const { return value_; }
    [[nodiscard]] bool isZero() const { return value_ == 0.0; }

    [[nodiscard]] HandNumber realPart() const;
    [[nodiscard]] HandNumber imaginaryPart() const;
    [[nodiscard]] HandNumber conjugate() const;

    /// This number if it is exact and rounds to x, and otherwise x. It keeps a working true to the value that it
    /// explains.
    [[nodiscard]] HandNumber agreeingWith(double x) const;

    /// A rounded sum that cancels to within its error is 0.
    friend HandNumber operator+(const HandNumber& a, const HandNumber& b);
    friend HandNumber operator*(const HandNumber& a, const HandNumber& b);
    /// Throws ArithmeticFault if b is 0.
    friend HandNumber operator/(const HandNumber& a, const HandNumber& b);
    friend HandNumber operator-(const HandNumber& a);
    friend HandNumber operator-(const HandNumber& a, const HandNumber& b) { return a + -b; }
    friend HandNumber sqrt(const HandNumber& a);

private:
    explicit HandNumber(Surd surd);
    HandNumber(std::complex<double> value, double error);

    std::optional<Surd> exact_;
    std::complex<double> value_;
    double error_ = 0;
};

using HandVector = std::vector<HandNumber>;
using HandMatrix = MatrixOf<HandNumber>;

/// What rounding has left of a 0 beside the other entries becomes 0.
[[nodiscard]] HandMatrix handMatrixOf(const Matrix& m);
[[nodiscard]] Matrix realPartOf(const HandMatrix& m);

[[nodiscard]] HandVector handColumnOf(const HandMatrix& m, size_t column);
[[nodiscard]] HandMatrix handMatrixOfColumns(const std::vector<HandVector>& columns);
[[nodiscard]] HandNumber handDot(const HandVector& a, const HandVector& b);
[[nodiscard]] HandVector scaledBy(HandVector v, const HandNumber& factor);

/// The factor that turns the exact components into whole numbers with no common divisor. It is 1 if any is rounded, or
/// if the whole numbers would be long.
[[nodiscard]] HandNumber factorToWholeNumbers(const HandVector& v);

} // namespace vecscope
