#pragma once

#include "geometry/shapes.hpp"

/// Iterative queries, in float64, for the convex shapes that have no closed form: ellipsoids, flattened solids,
/// and pairs with a cylinder, capsule or cone.
namespace vecscope {

/// Distances below this share of the scene's size count as touching.
constexpr double iterationTolerance = 1e-11;

/// The point itself where the shape contains it. The shape must have a model matrix.
[[nodiscard]] glm::dvec3 closestOnDistorted(const Shape& shape, const glm::dvec3& point);

struct Separation {
    bool touching = false;
    glm::dvec3 offset{}; ///< From the second shape's nearest point to the first's.
};

/// Both shapes must be bounded and convex.
[[nodiscard]] Separation separationOf(const Shape& first, const Shape& second);

/// The least t at which origin + t·direction meets a bounded convex shape.
[[nodiscard]] std::optional<double> firstContact(const Shape& shape, const glm::dvec3& origin,
                                                 const glm::dvec3& direction);

} // namespace vecscope
