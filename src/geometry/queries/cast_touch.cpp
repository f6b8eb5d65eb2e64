#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

double parameterOf(const Linear& linear, const glm::dvec3& point) {
    const double squared = glm::dot(linear.direction, linear.direction);
    return squared > 0 ? glm::dot(point - linear.origin, linear.direction) / squared : 0;
}

} // namespace

Intersection confirmedTouch(const Linear& linear, const Shape& shape, Intersection touch) {
    if (!touch.hit || !touch.boundary || std::holds_alternative<Plane>(shape.form)) return touch;
    const auto world = worldForm(shape);
    const auto* other = world ? std::get_if<Linear>(&*world) : nullptr;
    const auto toleranceAt = [&](double t) {
        // Well above what the error bounds allow where nothing is nearly parallel.
        constexpr double allowance = 16;
        const double reach = glm::length(linear.origin) + (1 + std::abs(t)) * glm::length(linear.direction);
        const double ofShape = other != nullptr
                                   ? inputRoundoff * (glm::length(other->origin) + glm::length(other->direction))
                                   : toleranceOf(shape);
        return allowance * (inputRoundoff * reach + ofShape);
    };
    const auto distanceAt = [&](double t) { return proximity(shape, linear.origin + t * linear.direction).distance; };
    if (distanceAt(touch.t) <= toleranceAt(touch.t)) return touch;

    const bool isConvexBody = other == nullptr && isConvex(shape.form);
    touch.t =
        isConvexBody ? nearestApproach(linear, shape) : parameterOf(linear, shortestBetween({linear}, shape).onFirst);
    if (const double distance = distanceAt(touch.t); distance > toleranceAt(touch.t)) {
        Intersection miss =
            missed("it is too nearly parallel for the formula, and its nearest point is not on the shape", distance);
        miss.localRay = touch.localRay;
        return miss;
    }
    const glm::dvec3 point = linear.origin + touch.t * linear.direction;
    if (other != nullptr) touch.s = parameterOf(*other, point);
    if (touch.interval) touch.interval = glm::dvec2(touch.t);
    if (const auto* triangle = world ? std::get_if<Triangle>(&*world) : nullptr) {
        if (const auto weights = barycentric(*triangle, point)) touch.uv = {weights->y, weights->z};
    }
    return touch;
}

} // namespace vecscope
