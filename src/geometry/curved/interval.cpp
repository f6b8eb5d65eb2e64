#include "geometry/curved/interval.hpp"

#include "geometry/numbers/bounded.hpp"

#include <numbers>

namespace vecscope {
namespace {

using Course = Interval::Course;

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr Interval emptyInterval{std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN(),
                                 Course::Partial};
constexpr Interval acrossAPole{-unbounded, unbounded, Course::Broken};

/// Between two computed values, and wider by their rounding.
Interval spanning(double a, double b, Course course = Course::Continuous) {
    if (std::isnan(a) || std::isnan(b)) return {-unbounded, unbounded, course};
    if (a > b) std::swap(a, b);
    constexpr double more = 1 + 2 * unitRoundoff;
    constexpr double less = 1 - 2 * unitRoundoff;
    constexpr double largest = std::numeric_limits<double>::max();
    return {std::min(a * (a < 0 ? more : less), largest), std::max(b * (b > 0 ? more : less), -largest), course};
}

/// For a function that only rises or only falls on the domain from `first` to `last`.
Interval ofMonotonic(const Interval& a, double first, double last, const auto& f) {
    if (a.high < first || a.low > last) return emptyInterval;
    return spanning(f(std::max(a.low, first)), f(std::min(a.high, last)),
                    a.low < first || a.high > last ? Course::Partial : Course::Continuous);
}

/// Whether it holds phase + k·period for some whole k.
bool reachesPhase(const Interval& a, double phase, double period) {
    const Interval turns = spanning((a.low - phase) / period, (a.high - phase) / period);
    return std::floor(turns.high) >= turns.low;
}

Interval ofWave(Op op, const Interval& a) {
    using std::numbers::pi;
    if (!(a.width() < 2 * pi)) return {-1, 1};
    const double crest = op == Op::Sin ? pi / 2 : 0;
    const Interval ends = spanning(applied(op, a.low), applied(op, a.high));
    return {reachesPhase(a, crest + pi, 2 * pi) ? -1 : ends.low, reachesPhase(a, crest, 2 * pi) ? 1 : ends.high};
}

Interval magnitudeOf(const Interval& a) {
    if (a.contains(0)) return {0, std::max(-a.low, a.high)};
    return a.low > 0 ? a : -a;
}

Interval productOf(const Interval& a, const Interval& b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [low, high] =
        std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
    // A product that underflows keeps its sign, so that x·exp(−x) has no root far out.
    constexpr double least = std::numeric_limits<double>::min();
    const bool isSigned = !a.contains(0) && !b.contains(0);
    if (isSigned && (a.low > 0) == (b.low > 0)) return spanning(std::max(low, least), std::max(high, least));
    return isSigned ? spanning(std::min(low, -least), std::min(high, -least)) : spanning(low, high);
}

Interval reciprocalOf(const Interval& a) {
    if (a.low == 0 && a.high == 0) return emptyInterval;
    if (a.low == 0) return spanning(1 / a.high, unbounded, Course::Broken);
    if (a.high == 0) return spanning(-unbounded, 1 / a.low, Course::Broken);
    if (a.contains(0)) return acrossAPole;
    constexpr double largest = 1e300;
    return spanning(1 / std::clamp(a.low, -largest, largest), 1 / std::clamp(a.high, -largest, largest));
}

Interval powerOf(const Interval& a, const Interval& b) {
    const double n = b.low;
    if (n != b.high || n != std::floor(n)) {
        // At 0 the logarithm is undefined, but a positive power is not.
        if (b.low > 0 && a.contains(0))
            return spanning(0, std::max(std::pow(a.high, b.low), std::pow(a.high, b.high)), Course::Partial);
        return applied(Op::Exp, b * applied(Op::Log, a));
    }
    if (n < 0) return applied(Op::Divide, {1, 1}, powerOf(a, -b));
    const Interval base = std::fmod(n, 2) == 0 ? magnitudeOf(a) : a;
    return spanning(applied(Op::Power, base.low, n), applied(Op::Power, base.high, n));
}

Interval angleOf(const Interval& y, const Interval& x) {
    if (y.contains(0) && x.low <= 0) return spanning(-std::numbers::pi, std::numbers::pi, Course::Broken);
    const auto [low, high] = std::minmax(
        {std::atan2(y.low, x.low), std::atan2(y.low, x.high), std::atan2(y.high, x.low), std::atan2(y.high, x.high)});
    return spanning(low, high);
}

Interval ofSteps(double low, double high) { return {low, high, low == high ? Course::Continuous : Course::Broken}; }

Interval rangeOf(Op op, const Interval& a, const Interval& b) {
    const auto f = [&](double x) { return applied(op, x); };
    switch (op) {
    case Op::Add: return spanning(a.low + b.low, a.high + b.high);
    case Op::Subtract: return spanning(a.low - b.high, a.high - b.low);
    case Op::Multiply: return productOf(a, b);
    case Op::Divide: return a * reciprocalOf(b);
    case Op::Power: return powerOf(a, b);
    case Op::Negate: return -a;
    case Op::Abs: return magnitudeOf(a);
    case Op::Sign:
    case Op::Floor: return ofSteps(f(a.low), f(a.high));
    case Op::Sin:
    case Op::Cos: return ofWave(op, a);
    case Op::Tan:
        return reachesPhase(a, std::numbers::pi / 2, std::numbers::pi) ? acrossAPole : spanning(f(a.low), f(a.high));
    case Op::Sqrt: return ofMonotonic(a, 0, unbounded, f);
    case Op::Asin:
    case Op::Acos: return ofMonotonic(a, -1, 1, f);
    case Op::Atan: return spanning(f(a.low), f(a.high));
    case Op::Exp: return spanning(f(std::max(a.low, -700.0)), f(std::max(a.high, -700.0)));
    case Op::Log:
        if (a.high <= 0) return emptyInterval;
        return a.low > 0 ? spanning(f(a.low), f(a.high)) : spanning(-unbounded, f(a.high), Course::Broken);
    case Op::Atan2: return angleOf(a, b);
    case Op::Min:
    case Op::Max: return {applied(op, a.low, b.low), applied(op, a.high, b.high)};
    default: return ofSteps(applied(op, a.high, b.low), applied(op, a.low, b.high));
    }
}

} // namespace

Interval applied(Op op, const Interval& a, const Interval& b) {
    if (a.isEmpty() || b.isEmpty()) return emptyInterval;
    Interval result = rangeOf(op, a, b);
    result.course = std::max({result.course, a.course, b.course});
    return result;
}

Interval selected(const Interval& test, const Interval& yes, const Interval& no) {
    if (test.isEmpty()) return emptyInterval;
    const bool isDecided = test.low == test.high;
    Interval result{std::fmin(yes.low, no.low), std::fmax(yes.high, no.high), Course::Broken};
    if (isDecided) result = test.low != 0 ? yes : no;
    result.course = std::max(result.course, test.course);
    return result;
}

} // namespace vecscope
