#pragma once

#include "geometry/calculator.hpp"
#include "geometry/intersection.hpp"

/// The parts of intersect(). In their working the path is argument 0, as "O" and "d", and the shape argument 1.
namespace vecscope {

/// A ray, segment or line in the calculator's numbers.
template <class S> struct Path {
    Linear::Kind kind = Linear::Kind::Ray;
    Vec3<S> origin;
    Vec3<S> direction;

    [[nodiscard]] Vec3<S> at(const S& t) const { return origin + direction * t; }
    [[nodiscard]] bool hasStart() const { return kind != Linear::Kind::Line; }
    [[nodiscard]] bool hasEnd() const { return kind == Linear::Kind::Segment; }

    /// A stretch of t as a length.
    [[nodiscard]] double lengthOf(const S& span) const { return std::abs(toDouble(span * length(direction))); }
};

template <class S> Path<S> pathOf(const Calculator<S>& calc, const Linear& linear) {
    const Vec3<S> origin = calc.input(linear.origin);
    return {linear.kind, origin,
            linear.kind == Linear::Kind::Ray ? calc.input(linear.direction) : calc.input(linear.end) - origin};
}

inline Intersection missed(std::string_view why, double gap) {
    Intersection result;
    result.why = why;
    result.gap = std::abs(gap);
    return result;
}

/// A hit at t, if the path reaches that far, with only `t` and `boundary` filled in.
template <class S> Intersection reaching(const Calculator<S>& calc, const Path<S>& path, const S& t) {
    if (path.hasStart() && !calc.test("{t} ≥ 0", t, Is::AtLeast, calc.zero())) {
        return missed("it lies behind the start: t < 0", path.lengthOf(t));
    }
    if (path.hasEnd() && !calc.test("{t} ≤ 1", t, Is::AtMost, calc.one())) {
        return missed("the segment ends before it: t > 1", path.lengthOf(t - calc.one()));
    }
    const bool atStart = path.hasStart() && isZero(t);
    const bool atEnd = path.hasEnd() && isZero(t - calc.one());
    Intersection result;
    result.hit = true;
    result.boundary = atStart || atEnd;
    result.t = atStart ? 0 : atEnd ? 1 : toDouble(t) + 0.0;
    return result;
}

/// These need a path with a direction, and leave `kind`, `point` and `distance` to the caller.
template <class S> Intersection castAtFlat(const Calculator<S>& calc, const Path<S>& path, const Form& flat, bool cull);
template <class S> Intersection castAtSolid(const Calculator<S>& calc, const Path<S>& path, const Shape& solid);

template <class S>
Intersection castAtMesh(const Calculator<S>& calc, const Path<S>& path, const Shape& mesh, bool cull);

/// Either path may be a single point.
template <class S> Intersection crossPaths(const Calculator<S>& calc, const Path<S>& first, const Path<S>& second);

Intersection overlap(const Shape& first, const Shape& second, const Arithmetic& arithmetic);

} // namespace vecscope
