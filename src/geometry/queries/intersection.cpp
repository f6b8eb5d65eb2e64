// The front of intersect(). If either shape is a ray, segment or line, that path is cast at the other shape's basic
// form. A solid under a matrix is met in its own space, where its formula holds and t keeps its meaning. Any other pair
// goes to overlap().

#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/queries/culling.hpp"
#include "geometry/queries/curved_queries.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

using ResultKind = Intersection::Kind;

std::optional<Linear> linearOf(const Shape& shape) {
    if (!std::holds_alternative<Linear>(shape.form)) return std::nullopt;
    return std::get<Linear>(simplified(shape).form);
}

template <class S> Path<S> intoOwnSpace(const Calculator<S>& calc, const Path<S>& path, const glm::dmat4& model,
                                        const glm::dmat4& inverse) {
    calc.remark("into the shape's own space; t stays the same, since {d} is not normalised");
    const Vec3<S> origin =
        calc.let("O={O}′", prose("{O} through the inverse matrix"), pointInOwnSpace(calc, model, inverse, path.origin));
    return {path.kind, origin,
            calc.let("d={d}′", prose("{d} through the inverse matrix"), mappedBy(calc, inverse, path.direction))};
}

/// A segment of length 0 hits what contains its one point.
template <class S> Intersection castPoint(const Calculator<S>& calc, const Path<S>& path, const Shape& shape) {
    calc.remark("a segment of length 0 is a point");
    const Proximity near = proximity(shape, toDouble(path.origin), {calc.mode()});
    if (!near.contained) return missed("the point is not in the shape", near.distance);
    // A ray from a point strictly within a solid starts inside, whichever way it points.
    Intersection result = intersect({Linear::ray(toDouble(path.origin), {1, 0, 0})}, shape, false, {calc.mode()});
    result.t = 0;
    result.boundary = !result.inside;
    result.front = false;
    result.interval.reset();
    if (result.inside) result.normal.reset();
    return result;
}

template <class S>
Intersection castAtForm(const Calculator<S>& calc, const Path<S>& path, const Form& form, bool cull) {
    return std::visit(
        Overloaded{
            [&](const Linear& linear) { return crossPaths(calc, path, givenPath(calc, 1, linear, "Q", "e")); },
            [&](const FlatForm& flat) { return castAtFlat(calc, path, flat, cull); },
            [&](const SolidForm& solid) { return castAtSolid(calc, path, solid); },
            [&](const Mesh& mesh) { return castAtMesh(calc, path, {mesh}, cull); },
            [&](const Curved& curved) { return intersectCurved({path.plain()}, {curved}, cull, nullptr); },
        },
        basicFormOf(form));
}

/// The gap of a miss that was found in a shape's own space. Lengths there mean nothing if the matrix distorts them.
template <class S> double gapInTheWorld(const Calculator<S>& calc, const Path<S>& path, const Shape& shape,
                                        const std::optional<Form>& world, double ownGap) {
    if (const auto ball = worldForm({Sphere{{}, ownGap}, shape.model})) return std::get<Sphere>(*ball).radius;
    const double gap = world ? castAtForm(calc.quiet(), path, *world, false).gap : 0;
    return gap > 0 ? gap : distanceFromLinear(path.plain(), shape);
}

template <class S> Intersection castPath(const Calculator<S>& calc, const Path<S>& path, const Shape& shape, bool cull,
                                         const Arithmetic& arithmetic) {
    const auto castAt = [&](const Path<S>& p, const Form& form) { return castAtForm(calc, p, form, cull); };
    if (isZero(path.direction) && !std::holds_alternative<Linear>(shape.form)) return castPoint(calc, path, shape);
    if (std::holds_alternative<Mesh>(shape.form)) return castAtMesh(calc, path, shape, cull);
    if (!shape.model) return castAt(path, shape.form);

    const auto inverse = inverseOfAffine(*shape.model);
    const auto world = worldForm(shape);
    if (!inverse) return world ? castAt(path, *world) : castAtFlattened(calc, path, shape);

    // A mirror turns a triangle's own normal round, so shapes made of corners are met where their corners are.
    const bool inTheWorld = world && !isSolid(shape.form);
    const Path<S> local = intoOwnSpace(inTheWorld ? calc.quiet() : calc, path, *shape.model, *inverse);
    const size_t firstLocalStep = stepCount(arithmetic);
    Intersection result = inTheWorld ? castAt(path, *world) : castAt(local, shape.form);
    result.localRay = local.plain();
    if (inTheWorld) return result;
    moveMarks(arithmetic, firstLocalStep, *shape.model);
    if (result.normal) result.normal = glm::normalize(*result.normal * glm::dmat3(*inverse));
    if (result.gap > 0) result.gap = gapInTheWorld(calc, path, shape, world, result.gap);
    return result;
}

ResultKind kindOf(const Form& target) {
    if (std::holds_alternative<Linear>(target)) return ResultKind::Lines;
    if (std::holds_alternative<Triangle>(target) || std::holds_alternative<Mesh>(target)) return ResultKind::Triangle;
    return isSolid(target) ? ResultKind::Solid : ResultKind::Flat;
}

/// Ends the working with the length that the result gives, where no step has shown it.
void recordMiss(const Intersection& result, const Arithmetic& arithmetic) {
    if (arithmetic.steps == nullptr) return;
    const Step& last = arithmetic.steps->back();
    const bool isShown = last.kind == Step::Kind::Test && std::abs(last.margin - result.gap) <= 1e-9 * result.gap;
    const Calculator<Traced> calc({NumberMode::Float64, arithmetic.steps});
    if (result.gap > 0 && !isShown) calc.let("gap", prose("the length by which it misses"), calc.input(result.gap));
    calc.remark("miss: " + std::string(result.why));
}

Intersection cast(const Linear& linear, const Shape& shape, bool cull, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto path = givenPath(calc, 0, linear, "O", "d");
        Intersection result = castPath(calc, path, shape, cull, arithmetic);
        if (calc.mode() == NumberMode::Float64 && !std::holds_alternative<Mesh>(shape.form))
            result = confirmedTouch(linear, shape, result);
        result.kind = kindOf(shape.form);
        if (!result.hit) {
            recordMiss(result, arithmetic);
            return result;
        }
        const auto t = calc.let("t=hit at t", "", calc.input(result.t));
        const auto point = path.hasEnd() && result.t == 1 ? calc.input(linear.end) : path.at(t);
        calc.let("point", "", point);
        calc.markDot(point);
        result.point = toDouble(point) + 0.0;
        result.distance = toDouble(t * length(path.direction));
        return result;
    });
}

Intersection castOrOverlap(const Shape& first, const Shape& second, bool cull, const Arithmetic& arithmetic) {
    if (const auto linear = linearOf(first)) return cast(*linear, second, cull, arithmetic);
    const auto linear = linearOf(second);
    if (!linear) return overlap(first, second, arithmetic);

    const size_t firstStep = stepCount(arithmetic);
    Intersection result = cast(*linear, first, cull, arithmetic);
    swapArguments(arithmetic, firstStep);
    return result;
}

bool isFrustum(const Shape& shape) { return std::holds_alternative<Frustum>(shape.form); }

} // namespace

bool canIntersect(const Shape& first, const Shape& second) {
    if (isCurved(first) || isCurved(second)) return canIntersectCurved(first, second);
    const auto meetsEverything = [](const Shape& s) { return std::holds_alternative<Linear>(s.form) || isFrustum(s); };
    return meetsEverything(first) || meetsEverything(second) || (isConvex(first.form) && isConvex(second.form));
}

Intersection intersect(const Shape& first, const Shape& second, bool cull, const Arithmetic& arithmetic) {
    if (isCurved(first) || isCurved(second)) return intersectCurved(first, second, cull, arithmetic.steps);
    if (!isFrustum(first) && !isFrustum(second)) return castOrOverlap(first, second, cull, arithmetic);

    const Frustum frustum = std::get<Frustum>(simplified(isFrustum(first) ? first : second).form);
    const Shape& other = isFrustum(first) ? second : first;
    Intersection result = isConvex(other.form) ? castOrOverlap(first, second, cull, arithmetic)
                                               : overlapWithConcave(frustum, other, arithmetic);
    result.outside = result.hit ? FrustumPlanes() : planesThatReject(frustum, other, arithmetic);
    return result;
}

} // namespace vecscope
