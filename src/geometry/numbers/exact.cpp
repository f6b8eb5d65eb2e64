#include "geometry/numbers/exact.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/typed.hpp"

namespace vecscope {

Exact::Exact(double x) {
    const auto typed = asTyped(x);
    if (!typed) {
        value_ = Fraction(x);
        return;
    }
    value_ = typed->numerator;
    if (typed->denominator != 1) value_ /= Fraction(typed->denominator);
    if (typed->exponent == 0) return;
    const Fraction power(pow(Integer(10), static_cast<unsigned>(std::abs(typed->exponent))));
    value_ = typed->exponent > 0 ? value_ * power : value_ / power;
}

double toDouble(const Exact& a) {
    const Exact::Integer above = numerator(a.value_);
    const Exact::Integer below = denominator(a.value_);
    // Where both parts are doubles, one division rounds correctly.
    constexpr std::int64_t largestWhole = std::int64_t{1} << 53;
    if (abs(above) < largestWhole && below < largestWhole)
        return above.convert_to<double>() / below.convert_to<double>();
    const auto x = a.value_.convert_to<double>();
    if (x == 0) throw ArithmeticFault("the result is too small for float64");
    if (!std::isfinite(x)) throw ArithmeticFault("the result is too large for float64");
    return x;
}

bool suitsExactArithmetic(const Matrix& m) {
    constexpr double mostDigits = 500;
    const size_t pivots = std::min(m.rows, m.columns);
    if (m.entries.size() * pivots > mostExactOperations) return false;
    double largest = 1;
    int lastPlace = 0;
    for (const double x : m.entries) {
        const auto typed = asTyped(x);
        if (!typed) return false;
        largest = std::max(largest, std::abs(x));
        lastPlace = std::min(lastPlace, typed->exponent);
    }
    // Each entry of an elimination is a ratio of two minors, so its length grows with the number of pivots.
    return static_cast<double>(pivots) * (std::log10(largest) - lastPlace) <= mostDigits;
}

} // namespace vecscope
