// A ray, segment or line against a flat shape. A triangle has the test of Möller and Trumbore (Fast, minimum storage
// ray-triangle intersection, 1997). Any other shape is met in two steps: the path meets the shape's plane, and the
// shape says whether that point is within it. A path that lies in the plane meets the shape's edges instead.

#include "geometry/queries/cast.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/outlines.hpp"

namespace vecscope {
namespace {

template <class S> class FlatCast {
public:
    using Vec = Vec3<S>;

    FlatCast(const Calculator<S>& calc, const Path<S>& path, bool cull) : calc_(calc), path_(path), cull_(cull) {}

    /// Möller and Trumbore's test. Each sign is judged with its error bound, so no ray slips through a shared edge.
    Intersection operator()(const Triangle& triangle) const {
        const Vec a = calc_.givenPoint(1, "A", triangle.a);
        const Vec b = calc_.givenPoint(1, "B", triangle.b);
        const Vec c = calc_.givenPoint(1, "C", triangle.c);
        const Vec e1 = calc_.let("e₁", "{B} − {A}", b - a);
        calc_.markArrow(a, e1);
        const Vec e2 = calc_.let("e₂", "{C} − {A}", c - a);
        calc_.markArrow(a, e2);
        const Vec s = calc_.let("s", "{O} − {A}", path_.origin - a);
        calc_.markArrow(a, s);
        const Vec p = calc_.let("p", "{d} × {e₂}", cross(path_.direction, e2));
        const S det = calc_.let("det", "{e₁} · {p}", dot(e1, p));
        if (cull_ && !calc_.test("{det} ≥ 0", det, Is::AtLeast, calc_.zero())) return culled();
        if (!calc_.test("{det} ≠ 0", det, Is::Unequal, calc_.zero())) return alongTriangle(triangle, cross(e1, e2), s);

        // A weight times the triangle's height over that edge is the distance outside it.
        const auto beyond = [&](std::string_view why, const S& weight, const Vec& edge) {
            return missed(why, toDouble(weight * length(cross(e1, e2)) / length(edge)));
        };
        const S u = calc_.let("u", "({s} · {p}) / {det}", dot(s, p) / det);
        calc_.markArrow(a, e1 * u);
        if (!onInnerSide("{u} ≥ 0", u, a, c)) return beyond("it passes outside the edge from a to c: u < 0", u, e2);
        const Vec q = calc_.let("q", "{s} × {e₁}", cross(s, e1));
        const S v = calc_.let("v", "({d} · {q}) / {det}", dot(path_.direction, q) / det);
        calc_.markArrow(a + e1 * u, e2 * v);
        if (!onInnerSide("{v} ≥ 0", v, a, b)) return beyond("it passes outside the edge from a to b: v < 0", v, e1);
        const S rest = calc_.one() - (u + v);
        if (!onInnerSide("{u} + {v} ≤ 1", rest, b, c))
            return beyond("it passes outside the edge from b to c: u + v > 1", rest, c - b);

        const S t = calc_.let("t", "({e₂} · {q}) / {det}", dot(e2, q) / det);
        calc_.mark(Mark::Kind::Segment, path_.origin, path_.at(t));
        Intersection result = reaching(calc_, path_, t);
        if (!result.hit) return result;
        result.boundary = result.boundary || isZero(u) || isZero(v) || isZero(rest);
        result.uv = {isZero(u) ? 0 : toDouble(u), isZero(v) ? 0 : toDouble(v)};
        result.normal = normalOf(triangle.corners(), {calc_.mode()});
        result.front = calc_.zero() < det;
        return result;
    }

    Intersection operator()(const Plane& plane) const {
        return throughPlane(plane, plane.point, calc_.input(plane.normal));
    }

    Intersection operator()(const Circle& circle) const {
        return throughPlane(circle, circle.center, calc_.input(circle.normal));
    }

    Intersection operator()(const Polygon& polygon) const {
        const auto normal = normalWithError(calc_, polygon.points);
        return normal ? throughPlane(polygon, polygon.points[0], *normal) : atEdges(polygon.points, true);
    }

    Intersection operator()(const Polyline& polyline) const { return atEdges(polyline.points, false); }

private:
    static Intersection culled() { return missed("it comes from behind, and the back is culled", 0); }
    static Intersection beside(const S& gap) { return missed("it meets the plane outside the shape", toDouble(gap)); }

    [[nodiscard]] bool onInnerSide(std::string_view formula, const S& weight, const Vec& from, const Vec& to) const {
        const bool passed = calc_.test(formula, weight, Is::AtLeast, calc_.zero());
        calc_.mark(Mark::Kind::Segment, from, to);
        return passed;
    }

    [[nodiscard]] Intersection touchingAt(const S& t) const {
        Intersection result = reaching(calc_.quiet(), path_, t);
        result.boundary = true;
        return result;
    }

    [[nodiscard]] Intersection alongTriangle(const Triangle& triangle, const Vec& normal, const Vec& offset) const {
        const std::vector<glm::dvec3> corners = triangle.corners();
        if (isZero(normal)) {
            calc_.remark("the triangle has no area, so only its edges can be met");
            return atEdges(corners, true);
        }
        if (!calc_.test("{s} · ({e₁} × {e₂}) = 0", dot(offset, normal), Is::Equal, calc_.zero())) {
            return missed("it is parallel to the triangle: det = 0", toDouble(dot(offset, normal) / length(normal)));
        }
        calc_.remark("it lies in the triangle's plane");
        Intersection result = withinPlane(Polygon{corners});
        if (!result.hit) return result;
        result.normal = toDouble(unit(normal));
        const auto weights = barycentric(triangle, toDouble(path_.at(calc_.input(result.t))), {calc_.mode()});
        if (weights) result.uv = {weights->y, weights->z};
        return result;
    }

    /// Meets the shape's plane, then asks the shape about that point.
    template <class Flat>
    [[nodiscard]] Intersection throughPlane(const Flat& flat, const glm::dvec3& onPlane, const Vec& normal) const {
        const Vec point = calc_.givenPoint(1, "Q", onPlane);
        calc_.given(1, "n", toDouble(normal));
        calc_.markArrow(point, normal);
        const S pace = calc_.let("{d} · {n}", "{d} · {n}", dot(path_.direction, normal));
        const S height = calc_.let("h", "({Q} − {O}) · {n}", dot(point - path_.origin, normal));
        calc_.mark(Mark::Kind::Segment, path_.origin, path_.origin + normal * height);
        if (cull_ && !calc_.test("{{d} · {n}} ≤ 0", pace, Is::AtMost, calc_.zero())) return culled();

        Intersection result;
        if (calc_.test("{{d} · {n}} ≠ 0", pace, Is::Unequal, calc_.zero())) {
            const S t = calc_.let("t", "{h} / {{d} · {n}}", height / pace);
            calc_.mark(Mark::Kind::Segment, path_.origin, path_.at(t));
            result = reaching(calc_, path_, t);
            if (result.hit) result = limitedTo(flat, path_.at(t), result);
        } else if (calc_.test("{h} = 0", height, Is::Equal, calc_.zero())) {
            calc_.remark("it lies in the plane");
            result = withinPlane(flat);
        } else {
            result = missed("it is parallel to the plane: d · n = 0", toDouble(height));
        }
        result.normal = toDouble(normal) + 0.0;
        result.front = sign(pace) < 0;
        return result;
    }

    /// These keep a hit on the shape's plane if its point is within the shape, and otherwise make it a miss.
    static Intersection limitedTo(const Plane&, const Vec&, const Intersection& hit) { return hit; }

    [[nodiscard]] Intersection limitedTo(const Circle& circle, const Vec& point, Intersection hit) const {
        const S radius = calc_.given(1, "r", circle.radius);
        const S distance = calc_.let("ρ", "‖{O} + {t}·{d} − {Q}‖", length(point - calc_.input(circle.center)));
        hit.boundary = hit.boundary || isZero(distance - radius);
        return calc_.test("{ρ} ≤ {r}", distance, Is::AtMost, radius) ? hit : beside(distance - radius);
    }

    [[nodiscard]] Intersection limitedTo(const Polygon& polygon, const Vec& point, Intersection hit) const {
        const bool within = isWithinOutline(calc_, polygon.points, point);
        calc_.remark(within ? "that point is within the outline" : "that point is outside the outline");
        const Nearest<S> onOutline = nearestOn(calc_.quiet(), Polyline::around(polygon.points), point);
        hit.boundary = hit.boundary || onOutline.contained;
        return within ? hit : beside(length(onOutline.point - point));
    }

    /// These are for a path that lies in the shape's plane.
    [[nodiscard]] Intersection withinPlane(const Plane&) const { return touchingAt(calc_.zero()); }

    [[nodiscard]] Intersection withinPlane(const Circle& circle) const {
        Intersection result = castAtSolid(calc_, path_, Sphere{circle.center, circle.radius});
        if (result.hit && result.inside && path_.hasStart()) result.t = 0;
        result.boundary = result.hit;
        return result;
    }

    [[nodiscard]] Intersection withinPlane(const Polygon& polygon) const {
        if (path_.hasStart() && isWithinOutline(calc_, polygon.points, path_.origin)) return touchingAt(calc_.zero());
        return atEdges(polygon.points, true);
    }

    [[nodiscard]] Intersection atEdges(std::span<const glm::dvec3> corners, bool closed) const {
        Intersection first = missed("it meets none of the edges", std::numeric_limits<double>::infinity());
        for (size_t i = 0; i + (closed ? 0 : 1) < corners.size(); ++i) {
            const Linear edge = Linear::between(corners[i], corners[(i + 1) % corners.size()]);
            const Intersection crossing = crossPaths(calc_.quiet(), path_, pathOf(calc_, edge));
            if (!crossing.hit) first.gap = std::min(first.gap, crossing.gap);
            else if (!first.hit || crossing.t < first.t) first = touchingAt(calc_.input(crossing.t));
        }
        if (first.hit) first.gap = 0;
        return first;
    }

    const Calculator<S>& calc_;
    const Path<S>& path_;
    bool cull_;
};

} // namespace

template <class S>
Intersection castAtFlat(const Calculator<S>& calc, const Path<S>& path, const FlatForm& flat, bool cull) {
    return std::visit(FlatCast<S>(calc, path, cull), flat);
}

template Intersection castAtFlat(const Calculator<Bounded>&, const Path<Bounded>&, const FlatForm&, bool);
template Intersection castAtFlat(const Calculator<Traced>&, const Path<Traced>&, const FlatForm&, bool);

} // namespace vecscope
