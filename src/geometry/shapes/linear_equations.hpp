#pragma once

#include "geometry/shapes/lines_and_planes.hpp"

#include <string>

/// Lines and planes to and from their equations, in the numbers that one would choose on paper.
namespace vecscope {

/// The shortest vector of whole numbers along v, if v is a multiple of a short one as far as rounding can tell.
[[nodiscard]] std::optional<glm::dvec3> wholeMultipleOf(const glm::dvec3& v);

/// That vector, or v if there is none, turned round if its first component that is not 0 is negative.
[[nodiscard]] glm::dvec3 simplestAlong(const glm::dvec3& v);

/// With whole coefficients, and a whole constant too if that keeps the numbers short.
[[nodiscard]] LinearEquation simplestEquation(const glm::dvec3& point, const glm::dvec3& normal);

/// The direction, which must not be 0, times the power of ten that sets a line's second point well apart from its
/// first.
[[nodiscard]] glm::dvec3 lengthenedFor(const glm::dvec3& origin, const glm::dvec3& direction);

/// These keep the equation, whose numbers must be finite and whose coefficients must not all be 0. They throw
/// ArithmeticFault if the shape lies beyond float64. The line lies in z = 0, and its equation must have no z.
[[nodiscard]] Plane planeWith(const LinearEquation& equation);
[[nodiscard]] Linear lineWith(const LinearEquation& equation);

/// The normal may have any length but 0. Its components become the coefficients.
[[nodiscard]] Plane planeThrough(const glm::dvec3& point, const glm::dvec3& normal);

/// The equation that was given, or else the simplest. Its coefficients may point against the plane's normal.
[[nodiscard]] LinearEquation equationOf(const Plane& plane);

/// The same for the whole line of a ray, segment or line. None unless it is a line of the plane z = 0.
[[nodiscard]] std::optional<LinearEquation> equationOf(const Linear& linear);

/// The two directions that were given, or else those that solving the equation for one coordinate gives.
[[nodiscard]] std::array<glm::dvec3, 2> directionsIn(const Plane& plane);

/// Whether it is a line of the plane z = 0, or a ray or segment of one.
[[nodiscard]] bool isPlanar(const LineOrPlane& flat);

/// Whether it is a plane or a whole line.
[[nodiscard]] bool isWhole(const LineOrPlane& flat);

/// "x", "y" or "z".
[[nodiscard]] std::string coordinateName(size_t axis);

} // namespace vecscope
