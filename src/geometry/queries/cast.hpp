#pragma once

#include "geometry/numbers/calculator.hpp"
#include "geometry/queries/intersection.hpp"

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

    [[nodiscard]] Linear plain() const {
        return {kind, toDouble(origin), toDouble(direction), toDouble(origin) + toDouble(direction)};
    }

    /// A stretch of t as a length.
    [[nodiscard]] double lengthOf(const S& span) const { return std::abs(toDouble(span * length(direction))); }
};

template <class S> Path<S> pathOf(const Calculator<S>& calc, const Linear& linear) {
    const Vec3<S> origin = calc.input(linear.origin);
    return {linear.kind, origin,
            linear.kind == Linear::Kind::Ray ? calc.input(linear.direction) : calc.input(linear.end) - origin};
}

template <class S> Path<S> givenPath(const Calculator<S>& calc, int argument, const Linear& linear,
                                     std::string_view origin, std::string_view direction) {
    const Path<S> path = pathOf(calc, linear);
    static_cast<void>(calc.givenPoint(argument, origin, linear.origin));
    calc.given(argument, direction, toDouble(path.direction));
    calc.markArrow(path.origin, path.direction);
    return path;
}

/// Whether two whole lines that are not parallel have a point in common.
template <class S> bool linesMeet(const Calculator<S>& calc, const Path<S>& first, const Path<S>& second) {
    const Vec3<S> w = second.origin - first.origin;
    const Vec3<S> n = cross(first.direction, second.direction);
    if (!isZero(dot(w, n))) return false;
    if (calc.mode() != NumberMode::Float64) return true;
    // For nearly parallel lines, rounding hides w · n however far apart they are. So the point itself is checked.
    const Vec3<S> up = trusted(unit(n));
    const S s = trusted(dot(cross(w, first.direction), up) / dot(n, up));
    return isZero(cross(second.at(s) - first.origin, first.direction));
}

/// d × e. Taking away e's part along d first keeps the product across d where the two are nearly parallel.
template <class S> Vec3<S> commonNormal(const Vec3<S>& d, const Vec3<S>& e) {
    const Vec3<S> n = cross(d, e);
    const bool isSharp = !isZero(n) && toDouble(length(n)) < 1e-4 * std::abs(toDouble(dot(d, e)));
    return isSharp ? cross(d, e - d * (dot(e, d) / dot(d, d))) : n;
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
    if (atStart) result.t = 0;
    else if (atEnd) result.t = 1;
    else result.t = toDouble(t) + 0.0;
    return result;
}

/// These need a path with a direction, and leave `kind`, `point` and `distance` to the caller.
template <class S>
Intersection castAtFlat(const Calculator<S>& calc, const Path<S>& path, const FlatForm& flat, bool cull);
template <class S> Intersection castAtSolid(const Calculator<S>& calc, const Path<S>& path, const SolidForm& solid);

/// For a bounded convex shape that its matrix flattens, which no formula fits.
template <class S> Intersection castAtFlattened(const Calculator<S>& calc, const Path<S>& path, const Shape& shape);

template <class S>
Intersection castAtMesh(const Calculator<S>& calc, const Path<S>& path, const Shape& mesh, bool cull);

/// Either path may be a single point.
template <class S> Intersection crossPaths(const Calculator<S>& calc, const Path<S>& first, const Path<S>& second);

/// Checks a hit that is only a touch. Where a path is nearly parallel to an edge or a face, the error bounds grow so
/// wide that they let it touch what it is far from. Then the distance decides instead. Only for float64.
[[nodiscard]] Intersection confirmedTouch(const Linear& linear, const Shape& shape, Intersection touch);

Intersection overlap(const Shape& first, const Shape& second, const Arithmetic& arithmetic);

} // namespace vecscope
