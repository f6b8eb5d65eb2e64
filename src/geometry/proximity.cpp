#include "geometry/proximity.hpp"

#include "geometry/convex.hpp"
#include "geometry/mesh_queries.hpp"
#include "geometry/nearest.hpp"

namespace vecscope {

Proximity proximity(const Shape& shape, const glm::dvec3& point, const Arithmetic& arithmetic) {
    const auto world = std::holds_alternative<Mesh>(shape.form) ? nearestTriangle(shape, point) : worldForm(shape);
    return calculate(arithmetic, [&](const auto& calc) -> Proximity {
        const auto p = calc.operand(1, "P", point);
        calc.markDot(p);
        if (world) {
            const auto nearest = nearestOn(calc, *world, p);
            return {toDouble(nearest.point), nearest.contained ? 0 : toDouble(length(nearest.point - p)),
                    nearest.contained};
        }
        calc.remark("a distorted round shape has no formula for this, so the nearest point is found by iteration");
        const glm::dvec3 found = closestOnDistorted(shape, point);
        if (found == point) return {point, 0, true};
        const auto nearest = calc.let("nearest", "", calc.input(found));
        calc.mark(Mark::Kind::Segment, p, nearest);
        return {toDouble(nearest), toDouble(length(nearest - p)), false};
    });
}

std::optional<glm::dvec3> barycentric(const Triangle& triangle, const glm::dvec3& point, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) -> std::optional<glm::dvec3> {
        const auto a = calc.givenPoint(0, "A", triangle.a);
        const auto b = calc.givenPoint(0, "B", triangle.b);
        const auto c = calc.givenPoint(0, "C", triangle.c);
        const auto p = calc.operand(1, "P", point);
        calc.markDot(p);
        const auto normal = calc.let("n", "({B} − {A}) × ({C} − {A})", cross(b - a, c - a));
        if (!calc.testNonzero("{n} ≠ 0", normal)) return std::nullopt;

        // A corner's weight is the share of the area that P makes with the opposite edge.
        const auto weight = [&](std::string_view name, std::string_view formula, const Vec3<S>& from,
                                const Vec3<S>& to) {
            const S share = dot(cross(to - from, p - from), normal);
            const S result = calc.let(name, formula, isZero(share) ? calc.zero() : share / dot(normal, normal));
            calc.mark(Mark::Kind::Segment, p, from);
            calc.mark(Mark::Kind::Segment, p, to);
            calc.mark(Mark::Kind::Segment, from, to);
            return toDouble(result);
        };
        return glm::dvec3{weight("α", "(({C} − {B}) × ({P} − {B})) · {n} / ({n} · {n})", b, c),
                          weight("β", "(({A} − {C}) × ({P} − {C})) · {n} / ({n} · {n})", c, a),
                          weight("γ", "(({B} − {A}) × ({P} − {A})) · {n} / ({n} · {n})", a, b)};
    });
}

} // namespace vecscope
