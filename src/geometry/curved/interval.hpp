#pragma once

#include "geometry/curved/tape.hpp"

namespace vecscope {

/// Bounds on all the values that a function takes over some range of its inputs, rounding included (Moore, Interval
/// Analysis, 1966). It also says whether the function may be undefined or may jump there, as the decorations of IEEE
/// 1788 do.
struct Interval {
    enum class Course : std::uint8_t {
        Continuous,
        Partial, ///< It may be undefined in places, but is continuous where it is defined.
        Broken,  ///< It may have a jump or a pole.
    };
    double low = 0; ///< Both are NaN if the function is undefined throughout.
    double high = 0;
    Course course = Course::Continuous;

    [[nodiscard]] static Interval around(double middle, double radius) { return {middle - radius, middle + radius}; }

    [[nodiscard]] bool isEmpty() const { return !(low <= high); }
    [[nodiscard]] bool contains(double x) const { return low <= x && x <= high; }
    [[nodiscard]] double middle() const { return low / 2 + high / 2; }
    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double at(double share) const { return share == 1 ? high : low + share * width(); }
};

/// An operation of one or two operands.
[[nodiscard]] Interval applied(Op op, const Interval& a, const Interval& b = {});

/// Op::Select.
[[nodiscard]] Interval selected(const Interval& test, const Interval& yes, const Interval& no);

inline Interval operator+(const Interval& a, const Interval& b) { return applied(Op::Add, a, b); }
inline Interval operator-(const Interval& a, const Interval& b) { return applied(Op::Subtract, a, b); }
inline Interval operator*(const Interval& a, const Interval& b) { return applied(Op::Multiply, a, b); }
inline Interval operator/(const Interval& a, const Interval& b) { return applied(Op::Divide, a, b); }
inline Interval operator-(const Interval& a) { return {-a.high, -a.low, a.course}; }

} // namespace vecscope
