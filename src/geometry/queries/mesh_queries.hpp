#pragma once

#include "geometry/shapes/shapes.hpp"

namespace vecscope {

/// The triangle of a mesh that is nearest to a point, in the world.
[[nodiscard]] Triangle nearestTriangle(const Shape& mesh, const glm::dvec3& point);

} // namespace vecscope
