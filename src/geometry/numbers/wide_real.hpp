#pragma once

#include "geometry/numbers/vec.hpp"

#include <cmath>

namespace vecscope {

/// About 32 digits, as the unevaluated sum of two doubles (Dekker, A floating-point technique for extending the
/// available precision, 1971). The difference of two doubles is exact in it.
struct WideReal {
    double high = 0;
    double low = 0;

    WideReal() = default;
    explicit WideReal(double x) : high(x) {}
    explicit operator double() const { return high; }

    friend WideReal operator-(const WideReal& a) { return {-a.high, -a.low}; }
    friend WideReal operator+(const WideReal& a, const WideReal& b) {
        const WideReal highs = exactSum(a.high, b.high);
        return exactSum(highs.high, highs.low + (a.low + b.low));
    }
    friend WideReal operator-(const WideReal& a, const WideReal& b) { return a + -b; }
    friend WideReal operator*(const WideReal& a, const WideReal& b) {
        const double product = a.high * b.high;
        return exactSum(product, std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
    }
    friend WideReal operator/(const WideReal& a, const WideReal& b) {
        const double quotient = a.high / b.high;
        return exactSum(quotient, (a - b * WideReal(quotient)).high / b.high);
    }
    friend bool operator<(const WideReal& a, const WideReal& b) {
        return a.high < b.high || (a.high == b.high && a.low < b.low);
    }

private:
    WideReal(double leading, double trailing) : high(leading), low(trailing) {}

    static WideReal exactSum(double a, double b) {
        const double sum = a + b;
        const double partOfB = sum - a;
        return {sum, (a - (sum - partOfB)) + (b - partOfB)};
    }
};

template <class T> Vec3<T> widened(const glm::dvec3& v) { return {T(v.x), T(v.y), T(v.z)}; }

template <class T> glm::dvec3 narrowed(const Vec3<T>& v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

} // namespace vecscope
