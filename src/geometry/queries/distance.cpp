// The shortest segment between two shapes. Lines and planes have the formulas of a course, with their working. Any
// other pair is reduced step by step, as each shape's DistanceMethod says: a mesh or polyline to its pieces, a polygon
// to its outline and its plane, a sphere or capsule to its centre or axis. What is left is convex, and goes to GJK.

#include "geometry/queries/distance.hpp"

#include "base/hypotenuse.hpp"
#include "geometry/flats/feet.hpp"
#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex_pair.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

Shortest turnedRound(const Shortest& s) { return {s.onSecond, s.onFirst, s.distance}; }

Shortest joining(const glm::dvec3& a, const glm::dvec3& b) {
    return {a, b, hypotenuse(b.x - a.x, b.y - a.y, b.z - a.z)};
}

/// The formulas of a course, for two rays, segments, lines or planes.
template <class S> class FlatDistance {
public:
    using Vec = Vec3<S>;

    explicit FlatDistance(const Calculator<S>& calc) : calc_(calc) {}

    /// Of a line and a plane, the line must come first.
    [[nodiscard]] Shortest between(const Form& first, const Form& second) const {
        const auto* a = std::get_if<Linear>(&first);
        const auto* b = std::get_if<Linear>(&second);
        if (a != nullptr && b != nullptr) return ofLines(*a, *b);
        if (a != nullptr) return ofLineAndPlane(*a, std::get<Plane>(second));
        return ofPlanes(std::get<Plane>(first), std::get<Plane>(second));
    }

private:
    [[nodiscard]] Shortest ofLines(const Linear& firstLinear, const Linear& secondLinear) const {
        const Path<S> first = givenPath(calc_, 0, firstLinear, "P", "d");
        const Path<S> second = givenPath(calc_, 1, secondLinear, "Q", "e");
        const Vec& d = first.direction;
        const Vec& e = second.direction;
        if (isZero(d) || isZero(e)) return fromAnEnd(firstLinear, secondLinear);
        const Vec w = calc_.let("w", "{Q} − {P}", second.origin - first.origin);
        calc_.markArrow(first.origin, w);
        const Vec n = calc_.let("n", "{d} × {e}", commonNormal(d, e));
        calc_.markArrow(first.origin, n);
        if (!calc_.testNonzero("{n} ≠ 0", cross(d, e))) {
            calc_.remark("they are parallel");
            if (first.hasStart() || second.hasStart()) return fromAnEnd(firstLinear, secondLinear);
            const S distance = calc_.let("distance", "‖{w} × {d}‖ / ‖{d}‖",
                                         isZero(cross(w, d)) ? calc_.zero() : length(cross(w, d)) / length(d));
            return ending("{P}", first.origin, "{Q} − ({w} · {e} / ({e} · {e}))·{e}", second.at(-dot(w, e) / dot(e, e)),
                          distance);
        }
        const bool meet = linesMeet(calc_, first, second);
        const auto letDistance = [&] {
            const S height = calc_.let("{w} · {n}", "{w} · {n}", meet ? calc_.zero() : dot(w, n));
            const S size = calc_.let("‖{n}‖", "√({n.0:value}² + {n.1:value}² + {n.2:value}²)", length(n));
            return calc_.let("distance", "|{{w} · {n}}| / {‖{n}‖}", abs(height) / size);
        };
        // The distance of two whole lines needs neither foot.
        const bool areWhole = !first.hasStart() && !second.hasStart();
        const S apart = areWhole ? letDistance() : calc_.zero();
        if (areWhole)
            calc_.remark(meet ? "so the lines meet"
                              : "so the lines are skew; the common perpendicular has its feet at");
        const S s = calc_.let("s", "({w} × {d}) · {n} / ({n} · {n})", dot(cross(w, d), n) / dot(n, n));
        calc_.markDot(second.at(s));
        const S t = calc_.let("t", "({w} + {s}·{e}) · {d} / ({d} · {d})", dot(w + e * s, d) / dot(d, d));
        calc_.markDot(first.at(t));
        if (!covers(first, "{t}", t) || !covers(second, "{s}", s)) return fromAnEnd(firstLinear, secondLinear);
        const S distance = areWhole ? apart : letDistance();
        return ending("{P} + {t}·{d}", first.at(t), "{Q} + {s}·{e}", second.at(s), distance);
    }

    /// The shortest of the ways from an end of either to the other.
    [[nodiscard]] Shortest fromAnEnd(const Linear& first, const Linear& second) const {
        calc_.remark("so the shortest way starts at an end");
        std::optional<std::tuple<Vec, Vec, S>> best;
        const auto tryEnd = [&](std::string_view name, Formula formula, const Linear& own, bool isStart) {
            if (own.kind == Linear::Kind::Line || (own.kind == Linear::Kind::Ray && !isStart)) return;
            const Vec end = calc_.input(isStart ? own.origin : own.end);
            const Nearest<S> near = nearestOn(calc_.quiet(), &own == &first ? second : first, end);
            const S distance = calc_.let(name, formula, near.contained ? calc_.zero() : length(near.point - end));
            calc_.mark(Mark::Kind::Segment, end, near.point);
            if (best && !(distance < std::get<S>(*best))) return;
            best = &own == &first ? std::tuple(end, near.point, distance) : std::tuple(near.point, end, distance);
        };
        tryEnd("δ₁", prose("from {P} to the second"), first, true);
        tryEnd("δ₂", prose("from {P} + {d} to the second"), first, false);
        tryEnd("δ₃", prose("from {Q} to the first"), second, true);
        tryEnd("δ₄", prose("from {Q} + {e} to the first"), second, false);
        if (!best) throw ArithmeticFault("a line's two points are too close together to give it a direction");
        const auto& [a, b, distance] = *best;
        return ending("", a, "", b, calc_.let("distance", prose("the least of these"), distance));
    }

    [[nodiscard]] Shortest ofLineAndPlane(const Linear& linear, const Plane& plane) const {
        const Path<S> path = givenPath(calc_, 0, linear, "P", "d");
        const Vec point = calc_.givenPoint(1, "Q", plane.point);
        const Vec normal = calc_.given(1, "n", plane.normal);
        const S height = calc_.let("h", "({P} − {Q}) · {n}", dot(path.origin - point, normal));
        const S pace = calc_.let("{d} · {n}", "{d} · {n}", dot(path.direction, normal));
        const auto dropped = [&](std::string_view formula, const Vec& from, const S& drop) {
            const S distance = calc_.let("distance", formula, isZero(drop) ? calc_.zero() : abs(drop));
            calc_.mark(Mark::Kind::Segment, from, from - normal * drop);
            return result(from, from - normal * drop, distance);
        };
        if (!calc_.test("{{d} · {n}} ≠ 0", pace, Is::Unequal, calc_.zero())) {
            calc_.remark("they are parallel");
            return dropped("|{h}|", path.origin, height);
        }
        const S t = calc_.let("t", "−{h} / {{d} · {n}}", -height / pace);
        if (covers(path, "{t}", t)) return meetingAt("{P} + {t}·{d}", path.at(t));
        calc_.remark(t < calc_.zero() ? "so its start is nearest to the plane" : "so its end is nearest to the plane");
        return t < calc_.zero() ? dropped("|{h}|", path.origin, height)
                                : dropped("|{h} + {{d} · {n}}|", calc_.input(linear.end), height + pace);
    }

    [[nodiscard]] Shortest ofPlanes(const Plane& first, const Plane& second) const {
        const Vec p = calc_.givenPoint(0, "P", first.point);
        const Vec n = calc_.given(0, "n", first.normal);
        const Vec q = calc_.givenPoint(1, "Q", second.point);
        const Vec m = calc_.given(1, "m", second.normal);
        const Vec along = calc_.let("{n} × {m}", "{n} × {m}", cross(n, m));
        if (calc_.testNonzero("{{n} × {m}} ≠ 0", along)) {
            calc_.remark("they are not parallel, so they share a line");
            const Vec within = cross(along, n);
            return meetingAt(prose("that line's point nearest to {P}"),
                             p + within * (dot(q - p, m) / dot(along, along)));
        }
        calc_.remark("they are parallel");
        const S height = dot(q - p, n);
        const S distance = calc_.let("distance", "|({Q} − {P}) · {n}|", isZero(height) ? calc_.zero() : abs(height));
        calc_.mark(Mark::Kind::Segment, p, p + n * height);
        return result(p, p + n * height, distance);
    }

    /// Judges the value itself: for nearly parallel lines its error bound may span the whole segment.
    [[nodiscard]] bool covers(const Path<S>& path, const std::string& name, const S& t) const {
        const S value = trusted(t, inputRoundoff);
        return (!path.hasStart() || calc_.test(name + " ≥ 0", value, Is::AtLeast, calc_.zero())) &&
               (!path.hasEnd() || calc_.test(name + " ≤ 1", value, Is::AtMost, calc_.one()));
    }

    [[nodiscard]] Shortest meetingAt(Formula formula, const Vec& point) const {
        calc_.markDot(calc_.let("common point", formula, point));
        return result(point, point, calc_.let("distance", "", calc_.zero()));
    }

    [[nodiscard]] Shortest ending(std::string_view formulaA, const Vec& a, std::string_view formulaB, const Vec& b,
                                  const S& distance) const {
        calc_.mark(Mark::Kind::Segment, a, b);
        calc_.markDot(calc_.let("on the first", formulaA, a));
        calc_.markDot(calc_.let("on the second", formulaB, b));
        return result(a, b, distance);
    }

    static Shortest result(const Vec& a, const Vec& b, const S& distance) {
        return {toDouble(a) + 0.0, toDouble(toDouble(distance) == 0 ? a : b) + 0.0, toDouble(distance)};
    }

    const Calculator<S>& calc_;
};

bool isLinearOrPlane(const Shape& shape) {
    return std::holds_alternative<Linear>(shape.form) || std::holds_alternative<Plane>(shape.form);
}

Shortest ofFlats(const Shape& first, const Shape& second, const Arithmetic& arithmetic) {
    // In float64, a plane is measured by its equation. The other number modes show an engine's unit normals.
    const auto* plane = std::get_if<Plane>(&second.form);
    const auto* line = std::get_if<Linear>(&first.form);
    if (const auto* other = std::get_if<Linear>(&second.form); other != nullptr && line == nullptr) {
        const size_t firstStep = stepCount(arithmetic);
        const Shortest found = turnedRound(ofFlats(second, first, arithmetic));
        swapArguments(arithmetic, firstStep);
        return found;
    }
    if (plane != nullptr && arithmetic.mode == NumberMode::Float64) {
        if (line == nullptr) return shortestToPlane(std::get<Plane>(first.form), *plane, arithmetic);
        if (line->kind == Linear::Kind::Line && hasDirection(*line)) return shortestToPlane(*line, *plane, arithmetic);
    }
    return calculate(arithmetic, [&](const auto& calc) { return FlatDistance(calc).between(first.form, second.form); });
}

Shortest searched(const Shape& first, const Shape& second);

Shortest shorterOf(const Shortest& a, const Shortest& b) { return b.distance < a.distance ? b : a; }

/// The least over the segments of a polyline or the triangles of a mesh.
template <class Whole>
Shortest byPieces(const Whole& whole, const std::optional<glm::dmat4>& model, const Shape& other) {
    const auto fromPiece = [&](size_t i) { return searched(simplified({whole.piece(i), model}), other); };
    Shortest best = fromPiece(0);
    for (size_t i = 1; i < whole.pieceCount() && best.distance > 0; ++i) best = shorterOf(best, fromPiece(i));
    return best;
}

/// The shape must be simplified. A round shape that still has a matrix is distorted, so only iteration can measure it.
DistanceMethod distanceMethodOf(const Shape& shape) {
    return std::visit(
        [&]<class T>(const T&) { return T::isRound && shape.model ? DistanceMethod::Iteration : T::distanceMethod; },
        shape.form);
}

/// The points of the polygon's plane that are nearest to a convex shape form a convex set. Either that reaches the
/// outline, or any one of them tells whether all are in the polygon.
Shortest fromPolygon(const Shape& first, const Shape& second) {
    const std::vector<glm::dvec3> corners = cornersOf(first.form);
    const Shortest fromOutline = searched({Polyline::around(corners)}, second);
    if (distanceMethodOf(second) == DistanceMethod::Outline)
        return shorterOf(fromOutline, searched(first, {Polyline::around(cornersOf(second.form))}));
    const auto normal = normalOf(corners);
    if (!normal) return fromOutline;
    const glm::dvec3 onSecond = searched({Plane{corners[0], *normal}}, second).onSecond;
    return shorterOf(fromOutline, joining(proximity(first, onSecond).closest, onSecond));
}

Shortest fromPlane(const Plane& plane, const Shape& convex) {
    const glm::dvec3 lowest = supportOf(convex, -plane.normal);
    const glm::dvec3 highest = supportOf(convex, plane.normal);
    const double low = glm::dot(lowest - plane.point, plane.normal);
    const double high = glm::dot(highest - plane.point, plane.normal);
    if (low >= 0) return {lowest - low * plane.normal, lowest, low};
    if (high <= 0) return {highest - high * plane.normal, highest, -high};
    const glm::dvec3 crossing = lowest + (highest - lowest) * (low / (low - high));
    return {crossing, crossing, 0};
}

Shortest fromLinear(const Linear& linear, const Shape& convex) {
    if (const Intersection cast = intersect({linear}, convex); cast.hit) return {cast.point, cast.point, 0};
    const glm::dvec3 nearest = linear.origin + nearestApproach(linear, convex) * linear.direction;
    return joining(nearest, proximity(convex, nearest).closest);
}

Shortest fromCore(const glm::dvec3& center, const Shape& other) {
    return joining(center, proximity(other, center).closest);
}
Shortest fromCore(const Linear& axis, const Shape& other) { return searched({axis}, other); }

/// From a sphere or capsule, given the way from its centre or axis.
Shortest lessRadius(const Shortest& way, double radius) {
    if (way.distance <= radius) return {way.onSecond, way.onSecond, 0};
    return {way.onFirst + (way.onSecond - way.onFirst) * (radius / way.distance), way.onSecond, way.distance - radius};
}

Shortest ofConvexPair(const Shape& first, const Shape& second) {
    const Contact contact = contactOf(first, second, Depth::Skipped);
    if (contact.hit) return {contact.onFirst, contact.onFirst, 0};
    // On a curved surface the iteration has only half the digits of the point. Seen from a corner, it has them all.
    const glm::dvec3 onSecond = proximity(second, contact.onFirst).closest;
    const glm::dvec3 onFirst = proximity(first, onSecond).closest;
    return {onFirst, proximity(second, onFirst).closest, contact.gap};
}

/// Both shapes must be simplified.
Shortest searched(const Shape& first, const Shape& second) {
    if (isLinearOrPlane(first) && isLinearOrPlane(second)) return ofFlats(first, second, {});
    if (distanceMethodOf(second) < distanceMethodOf(first)) return turnedRound(searched(second, first));
    if (distanceMethodOf(first) == DistanceMethod::Iteration) return ofConvexPair(first, second);
    return std::visit(
        [&]<class T>(const T& s) -> Shortest {
            constexpr DistanceMethod method = T::distanceMethod;
            static_assert(T::isConvex || method <= DistanceMethod::Outline);
            if constexpr (method == DistanceMethod::None)
                throw ArithmeticFault("a curve or a surface has a distance only from a point");
            else if constexpr (method == DistanceMethod::Pieces) return byPieces(s, first.model, second);
            else if constexpr (method == DistanceMethod::Outline) return fromPolygon(first, second);
            else if constexpr (method == DistanceMethod::Plane) return fromPlane(s, second);
            else if constexpr (method == DistanceMethod::Core) return lessRadius(fromCore(s.core(), second), s.radius);
            else if constexpr (method == DistanceMethod::Line) return fromLinear(s, second);
            else if constexpr (method == DistanceMethod::Iteration) return ofConvexPair(first, second);
        },
        first.form);
}

} // namespace

size_t piecesOf(const Form& form) {
    return std::visit(
        []<class T>(const T& s) -> size_t {
            if constexpr (T::distanceMethod == DistanceMethod::Pieces) return s.pieceCount();
            else if constexpr (T::distanceMethod == DistanceMethod::Outline) return s.corners().size() + 1;
            else return 1;
        },
        form);
}

Shortest shortestBetween(const Shape& first, const Shape& second, const Arithmetic& arithmetic) {
    const Shape a = simplified(first);
    const Shape b = simplified(second);
    if (isLinearOrPlane(a) && isLinearOrPlane(b)) return ofFlats(a, b, arithmetic);

    Shortest found = searched(a, b);
    const auto tolerance = [](const Shape& shape) { return isBounded(shape.form) ? toleranceOf(shape) : 0; };
    if (found.distance <= tolerance(first) + tolerance(second)) found = {found.onFirst, found.onFirst, 0};
    if (arithmetic.steps != nullptr) {
        const Calculator<Traced> calc({NumberMode::Float64, arithmetic.steps});
        const auto onFirst = calc.input(found.onFirst);
        const auto onSecond = calc.input(found.onSecond);
        if (found.distance == 0) {
            calc.markDot(calc.let("C", prose("a point of both"), onFirst));
            calc.let("distance", "", calc.zero());
        } else {
            calc.markDot(calc.let("A", prose("the first's point nearest to the second"), onFirst));
            calc.markDot(calc.let("B", prose("the second's point nearest to the first"), onSecond));
            calc.let("distance", "‖{B} − {A}‖", calc.input(found.distance));
            calc.mark(Mark::Kind::Segment, onFirst, onSecond);
        }
    }
    return {found.onFirst + 0.0, found.onSecond + 0.0, found.distance};
}

} // namespace vecscope
