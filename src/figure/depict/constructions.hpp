#pragma once

#include "figure/depict/sketch.hpp"
#include "geometry/flats/angles.hpp"
#include "geometry/queries/distance.hpp"

/// The thin lines, right angles and arcs that show how lines and planes are related.
namespace vecscope {

/// Where the plane's normal is drawn: at its own point, or else at the one nearest to the origin.
[[nodiscard]] glm::dvec3 shownPointOf(const Plane& plane);

/// A shortest segment. Between parallel planes, it starts at the first one's shown point.
[[nodiscard]] Shortest shownWayBetween(Shape first, const Shape& second);

/// The square at the foot of a perpendicular that rises from a line or plane towards `top`. It draws nothing on any
/// other shape, nor where the angle is not right, as at the end of a segment.
void markRightAngle(Sketch& sketch, const glm::dvec3& foot, const glm::dvec3& top, const Shape& base);

/// The lines in which each two of three planes meet, dashed. Any other shapes get none.
void markEdgesOfPlanes(Sketch& sketch, const std::array<Shape, 3>& shapes);

/// The arc of the angle, where the two meet or come nearest, with the lines that its arms lie on.
void markAngleOfArms(Sketch& sketch, const Arm& first, const Arm& second, const std::optional<glm::dvec3>& tail);

} // namespace vecscope
