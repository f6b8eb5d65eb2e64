#pragma once

#include <glm/vec3.hpp>

#include <span>

namespace vecscope {

/// The axis along which a normal is longest. Dropping that coordinate shows the normal's plane largest.
[[nodiscard]] int dominantAxis(const glm::dvec3& normal);

/// The area within a flat outline by the even–odd rule, so the outline may cross or retrace itself. `normal` is the
/// unit normal of its plane. Throws ArithmeticFault for an outline so intricate that this would take seconds.
[[nodiscard]] double evenOddArea(std::span<const glm::dvec3> corners, const glm::dvec3& normal);

} // namespace vecscope
