#pragma once

#include "geometry/flats/worksheet.hpp"

/// Angles between vectors, lines and planes. Each must have a direction.
namespace vecscope {

/// One of the two things that make an angle: a vector, a ray, segment or line, or a plane.
using Arm = std::variant<glm::dvec3, Linear, Plane>;

/// Whether it has a forward end, as a vector, a ray and a segment do.
[[nodiscard]] bool isDirected(const Arm& arm);

/// In [0, π] if both are directed, and otherwise in [0, π/2].
[[nodiscard]] double angleBetweenArms(const Arm& first, const Arm& second, const Arithmetic& arithmetic = {});

/// The angle at the corner, in [0, π]. In the working, the three points are the arguments.
[[nodiscard]] double angleAt(const glm::dvec3& a, const glm::dvec3& corner, const glm::dvec3& b,
                             const Arithmetic& arithmetic = {});

/// A line in a plane is parallel to it, and everything is parallel to itself.
[[nodiscard]] bool areParallel(const Arm& first, const Arm& second, const Arithmetic& arithmetic = {});

/// Skew lines may be perpendicular.
[[nodiscard]] bool arePerpendicular(const Arm& first, const Arm& second, const Arithmetic& arithmetic = {});

} // namespace vecscope
