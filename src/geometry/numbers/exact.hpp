#pragma once

#include "geometry/numbers/vec.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <optional>

namespace vecscope {

/// A fraction of any size: the scalar for linear algebra on typed numbers, in which nothing is rounded.
class Exact {
public:
    Exact() = default;

    /// The number that was typed, so that 0.1 is one tenth. Any other finite x stands for itself.
    explicit Exact(double x);

    friend Exact operator-(const Exact& a) { return Exact(-a.value_); }
    friend Exact operator+(const Exact& a, const Exact& b) { return Exact(a.value_ + b.value_); }
    friend Exact operator-(const Exact& a, const Exact& b) { return Exact(a.value_ - b.value_); }
    friend Exact operator*(const Exact& a, const Exact& b) { return Exact(a.value_ * b.value_); }
    friend Exact operator/(const Exact& a, const Exact& b) { return Exact(a.value_ / b.value_); }
    friend bool operator<(const Exact& a, const Exact& b) { return a.value_ < b.value_; }
    friend int sign(const Exact& a) { return a.value_.sign(); }

    /// The nearest double. Throws ArithmeticFault where that is infinite, or 0 for a number that is not.
    friend double toDouble(const Exact& a);

private:
    using Integer =
        boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
    using Fraction =
        boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, boost::multiprecision::et_off>;

    explicit Exact(Fraction value) : value_(std::move(value)) {}

    Fraction value_;
};

/// Whether every entry was typed, and the fractions of an elimination stay short enough to take milliseconds.
[[nodiscard]] bool suitsExactArithmetic(const Matrix& m);

} // namespace vecscope
