#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace vecscope {

/// Corners, three at a time, of n − 2 triangles that fill a flat outline of n corners and keep its winding.
/// Empty for a convex outline, which a fan fills.
[[nodiscard]] std::vector<std::uint32_t> triangulate(std::span<const glm::dvec3> outline);

} // namespace vecscope
