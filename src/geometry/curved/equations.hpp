#pragma once

#include "geometry/curved/locus.hpp"
#include "geometry/curved/quadratic.hpp"
#include "geometry/shapes/shapes.hpp"

/// The shapes of equations and of parametric formulas. These throw ArithmeticFault with the reason if there is none.
namespace vecscope {

/// The tape's two outputs are the sides, and its inputs x, y and z. With 2 dimensions the shape lies in z = 0.
/// A linear equation gives a line or a plane.
[[nodiscard]] Form formOfEquation(const Tape& sides, int dimensions);

[[nodiscard]] Curved curvedOf(Parametric parametric);

/// The sides with their terms multiplied out and gathered, if they are polynomials of degree two at most.
[[nodiscard]] Tape expandedSides(const Tape& sides);

/// The equation with all its terms on the left but the constant.
[[nodiscard]] Tape sidesOf(const Quadratic& polynomial);

/// The rigid motion that takes z = 0 to a plane. It keeps x and y where it can.
[[nodiscard]] glm::dmat4 frameOfPlane(const Plane& plane);

/// A tape whose inputs have first gone through a matrix. The terms of its linear parts are gathered.
[[nodiscard]] Tape substituted(const Tape& tape, const glm::dmat4& m);

} // namespace vecscope
