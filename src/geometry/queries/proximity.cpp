#include "geometry/queries/proximity.hpp"

#include "geometry/queries/convex.hpp"
#include "geometry/queries/curved_queries.hpp"
#include "geometry/queries/mesh_queries.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// A matrix keeps a point inside or outside, so that much can be asked in the shape's own space.
template <class S> bool containsInOwnSpace(const Calculator<S>& calc, const Shape& shape, const glm::dmat4& inverse,
                                           const Vec3<S>& p, const Arithmetic& arithmetic) {
    calc.remark("the matrix distorts the shape, so the point is taken into the shape's own space");
    const Vec3<S> own =
        calc.let("P={P}′", prose("{P} through the inverse matrix"), pointInOwnSpace(calc, *shape.model, inverse, p));
    const size_t firstStep = stepCount(arithmetic);
    const bool contained = nearestOn(calc, shape.form, own).contained;
    moveMarks(arithmetic, firstStep, *shape.model);
    return contained;
}

template <class S> Nearest<S> nearestOnDistorted(const Calculator<S>& calc, const Shape& shape, const Vec3<S>& p) {
    const auto inverse = inverseOfAffine(*shape.model);
    if (inverse && containsInOwnSpace(calc.quiet(), shape, *inverse, p, {})) {
        calc.remark("{P} is in the shape");
        return {p, true};
    }
    calc.remark("a distorted round shape has no formula for this, so the nearest point is found by iteration");
    const ConvexBody body(shape);
    const Vec3<S> nearest = calc.let("nearest", "", calc.input(body.closestTo(toDouble(p))));
    calc.mark(Mark::Kind::Segment, p, nearest);
    if (inverse) return {nearest, false};
    const S tolerance =
        calc.let("tolerance", prose("what the iteration leaves uncertain"), calc.input(body.tolerance()));
    const bool contained =
        calc.test("‖{nearest} − {P}‖ ≤ {tolerance}", trusted(length(nearest - p)), Is::AtMost, tolerance);
    return {contained ? p : nearest, contained};
}

} // namespace

Proximity proximity(const Shape& shape, const glm::dvec3& point, const Arithmetic& arithmetic) {
    const auto world = std::holds_alternative<Mesh>(shape.form) ? nearestTriangle(shape, point) : worldForm(shape);
    return calculate(arithmetic, [&](const auto& calc) -> Proximity {
        const auto p = calc.operand(1, "P", point);
        calc.markDot(p);
        if (std::holds_alternative<Mesh>(shape.form)) calc.remark("the mesh's triangle that is nearest to {P}");
        const auto nearest = world ? nearestOn(calc, *world, p) : nearestOnDistorted(calc, shape, p);
        const double distance = nearest.contained ? 0 : toDouble(length(nearest.point - p));
        // A corner that a matrix brings to the origin keeps the rounding of where it was.
        const bool isRounding = !nearest.contained && shape.model && calc.mode() == NumberMode::Float64 &&
                                distance <= inputRoundoff * glm::length(glm::dvec3((*shape.model)[3]));
        if (isRounding) calc.remark("that is only the rounding of the matrix, so {P} is in the shape");
        return isRounding ? Proximity{point, 0, true} : Proximity{toDouble(nearest.point), distance, nearest.contained};
    });
}

bool containsPoint(const Shape& shape, const glm::dvec3& point, const Arithmetic& arithmetic) {
    if (std::holds_alternative<Curved>(shape.form))
        return liesOn(std::get<Curved>(simplified(shape).form), point, arithmetic.steps);
    const bool isDistorted = shape.model && !std::holds_alternative<Mesh>(shape.form) && !worldForm(shape);
    const auto inverse = isDistorted ? inverseOfAffine(*shape.model) : std::nullopt;
    if (!inverse) return proximity(shape, point, arithmetic).contained;
    return calculate(arithmetic, [&](const auto& calc) {
        const auto p = calc.operand(1, "P", point);
        calc.markDot(p);
        return containsInOwnSpace(calc, shape, *inverse, p, arithmetic);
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
