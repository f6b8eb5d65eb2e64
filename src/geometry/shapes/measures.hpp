#pragma once

#include "geometry/shapes/shapes.hpp"

#include <span>

namespace vecscope {

/// The area of a bounded flat shape, in the world. Other shapes have none.
[[nodiscard]] std::optional<double> areaOf(const Shape& shape, const Arithmetic& arithmetic = {});

/// The volume of a solid, in the world. Other shapes have none.
[[nodiscard]] std::optional<double> volumeOf(const Shape& shape, const Arithmetic& arithmetic = {});

/// The unit normal about which the corners run anticlockwise; none where they lie on one line.
[[nodiscard]] std::optional<glm::dvec3> normalOf(std::span<const glm::dvec3> corners,
                                                 const Arithmetic& arithmetic = {});

/// Whether the points lie in one plane, to within the rounding of the number mode.
[[nodiscard]] bool areCoplanar(std::span<const glm::dvec3> points, NumberMode mode);

/// False where a query's products of lengths would underflow or overflow: beyond 10^±70, or 10^±140 for a round shape
/// or a box. A shape of no size at all is workable.
[[nodiscard]] bool hasWorkableSize(const Shape& shape);

/// False for rays, lines and planes.
[[nodiscard]] bool isBounded(const Form& form);

/// A point of a bounded shape that lies farthest along the direction.
[[nodiscard]] glm::dvec3 supportOf(const Shape& shape, const glm::dvec3& direction);

/// The tight box of a bounded shape.
[[nodiscard]] Aabb boundsOf(const Shape& shape);

/// The smallest sphere around some points, and around some bounded shapes. Neither may be empty.
[[nodiscard]] Sphere enclosingSphere(std::span<const glm::dvec3> points);
[[nodiscard]] Sphere enclosingSphere(std::span<const Shape> shapes);

/// The tight box of some points, of which there must be at least one.
[[nodiscard]] Aabb boundsOf(std::span<const glm::dvec3> points);

} // namespace vecscope
