#pragma once

#include "geometry/shapes/form.hpp"

#include <glm/geometric.hpp>

/// What the circle and the round solids share.
namespace vecscope {

inline glm::dvec3 unitOrZero(const glm::dvec3& v) {
    const double size = glm::length(v);
    return size > 0 ? v / size : v;
}

/// The unit part of v across a unit axis. Cross products keep it across even where it is only rounding.
inline glm::dvec3 unitAcross(const glm::dvec3& v, const glm::dvec3& axis) {
    return unitOrZero(glm::cross(glm::cross(axis, v), axis));
}

/// The matrix that takes the unit ball to a disc across an axis of any length but 0.
inline glm::dmat3 discFromUnitBall(const glm::dvec3& axis, double radius) {
    const glm::dvec3 first = perpendicularTo(axis);
    const glm::dvec3 second = glm::normalize(glm::cross(axis / largestComponent(axis), first));
    return {radius * first, radius * second, glm::dvec3(0)};
}

} // namespace vecscope
