#include "geometry/queries/cast.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"

namespace vecscope {
namespace {

template <class S> class FlatCast {
public:
    using Vec = Vec3<S>;

    FlatCast(const Calculator<S>& calc, const Path<S>& path, const Form& form, bool cull)
        : calc_(calc), path_(path), form_(form), cull_(cull) {}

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
        result.normal = normalOf(cornersOf(triangle), {calc_.mode()});
        result.front = calc_.zero() < det;
        return result;
    }

    Intersection operator()(const Plane& plane) const {
        return throughPlane(plane.point, calc_.input(plane.normal), [&] { return touchingAt(calc_.zero()); });
    }

    Intersection operator()(const Circle& circle) const {
        return throughPlane(circle.center, calc_.input(circle.normal), [&] {
            Intersection result = castAtSolid(calc_, path_, {Sphere{circle.center, circle.radius}});
            if (result.hit && result.inside && path_.hasStart()) result.t = 0;
            result.boundary = result.hit;
            return result;
        });
    }

    Intersection operator()(const Polyline& polyline) const { return atEdges(polyline.points, false); }

    template <class Outline> Intersection operator()(const Outline&) const {
        const std::vector<glm::dvec3> corners = cornersOf(form_);
        const auto normal = normalWithError(calc_, corners);
        if (!normal) return atEdges(corners, true);
        return throughPlane(corners[0], *normal, [&] { return withinPlane(corners); });
    }

private:
    static Intersection culled() { return missed("it comes from behind, and the back is culled", 0); }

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
        const std::vector<glm::dvec3> corners = cornersOf(triangle);
        if (isZero(normal)) {
            calc_.remark("the triangle has no area, so only its edges can be met");
            return atEdges(corners, true);
        }
        if (!calc_.test("{s} · ({e₁} × {e₂}) = 0", dot(offset, normal), Is::Equal, calc_.zero())) {
            return missed("it is parallel to the triangle: det = 0", toDouble(dot(offset, normal) / length(normal)));
        }
        calc_.remark("it lies in the triangle's plane");
        Intersection result = withinPlane(corners);
        if (!result.hit) return result;
        result.normal = toDouble(unit(normal));
        const auto weights = barycentric(triangle, toDouble(path_.at(calc_.input(result.t))), {calc_.mode()});
        if (weights) result.uv = {weights->y, weights->z};
        return result;
    }

    /// Meets the shape's plane, then asks the shape about that point.
    template <class InPlane> [[nodiscard]] Intersection throughPlane(const glm::dvec3& onPlane, const Vec& normal,
                                                                     const InPlane& inPlane) const {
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
            if (result.hit && !std::holds_alternative<Plane>(form_)) judgePoint(result, path_.at(t));
        } else if (calc_.test("{h} = 0", height, Is::Equal, calc_.zero())) {
            calc_.remark("it lies in the plane");
            result = inPlane();
        } else {
            result = missed("it is parallel to the plane: d · n = 0", toDouble(height));
        }
        result.normal = toDouble(normal) + 0.0;
        result.front = sign(pace) < 0;
        return result;
    }

    void judgePoint(Intersection& result, const Vec& point) const {
        constexpr std::string_view why = "it meets the plane outside the shape";
        if (const auto* circle = std::get_if<Circle>(&form_)) {
            const S radius = calc_.given(1, "r", circle->radius);
            const S distance = calc_.let("ρ", "‖{O} + {t}·{d} − {Q}‖", length(point - calc_.input(circle->center)));
            result.boundary = result.boundary || isZero(distance - radius);
            if (!calc_.test("{ρ} ≤ {r}", distance, Is::AtMost, radius))
                result = missed(why, toDouble(distance - radius));
        } else {
            std::vector<glm::dvec3> corners = cornersOf(form_);
            const bool within = isWithinOutline(calc_, corners, point);
            calc_.remark(within ? "that point is within the outline" : "that point is outside the outline");
            corners.push_back(corners.front());
            const Nearest<S> onOutline = nearestOn(calc_.quiet(), Polyline{corners}, point);
            result.boundary = result.boundary || onOutline.contained;
            if (!within) result = missed(why, toDouble(length(onOutline.point - point)));
        }
    }

    [[nodiscard]] Intersection withinPlane(std::span<const glm::dvec3> corners) const {
        if (path_.hasStart() && isWithinOutline(calc_, corners, path_.origin)) return touchingAt(calc_.zero());
        return atEdges(corners, true);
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
    const Form& form_;
    bool cull_;
};

} // namespace

template <class S>
Intersection castAtFlat(const Calculator<S>& calc, const Path<S>& path, const Form& flat, bool cull) {
    return std::visit(FlatCast<S>(calc, path, flat, cull), flat);
}

template Intersection castAtFlat(const Calculator<Bounded>&, const Path<Bounded>&, const Form&, bool);
template Intersection castAtFlat(const Calculator<Traced>&, const Path<Traced>&, const Form&, bool);

} // namespace vecscope
