#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace vecscope {

/// A normal of a flat outline, of any length. Loops that run opposite ways add up, where in an area they would cancel.
[[nodiscard]] glm::dvec3 normalOfOutline(std::span<const glm::dvec3> outline);

/// Whether it turns one way only, and only once round, so that a fan from any corner fills it.
[[nodiscard]] bool isConvexOutline(std::span<const glm::dvec3> outline);

/// Corners, three at a time, of triangles that do not overlap and cover what a flat outline encloses an odd number of
/// times. None if the outline crosses itself more than half a million times.
[[nodiscard]] std::vector<glm::dvec3> evenOddFill(std::span<const glm::dvec3> outline);

} // namespace vecscope
