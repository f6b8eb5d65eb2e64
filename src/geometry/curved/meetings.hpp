#pragma once

#include "geometry/curved/equations.hpp"

/// The points that a curve or a surface shares with another shape. One shape gives a point from its parameters, and the
/// other the equations that this point must satisfy.
namespace vecscope {

struct Meeting {
    glm::dvec3 point{};
    glm::dvec3 parameters{};
    bool isTouch = false;
};

struct Meetings {
    std::vector<Meeting> found;
    bool isContinuum = false; ///< They share a whole stretch, of which one point is listed.
    bool isComplete = true;
};

/// How far the search goes along what has no end, in multiples of the shape's own size.
constexpr double farthestSearched = 1e9;

/// A length on which the shape changes.
[[nodiscard]] double sizeOf(const Curved& curved);

/// Of a point of the world. A plane curve has two, of which the second is that of its plane.
[[nodiscard]] Tape equationsOf(const Curved& curved);
[[nodiscard]] Tape equationsOf(const Plane& plane);
/// Those of its whole line.
[[nodiscard]] Tape equationsOf(const Linear& linear);

/// Where a point with one or two parameters satisfies the equations.
[[nodiscard]] Meetings meetingsOf(const Parametric& moving, const Tape& equations, double size);

/// Where a curve satisfies the equations.
[[nodiscard]] Meetings meetingsOf(const Curved& curve, const Tape& equations);

/// Of two parametric curves.
[[nodiscard]] Meetings meetingsOf(const Parametric& first, const Parametric& second, double size);

/// Where a conic satisfies one equation of degree two at most. None for any other curve or equation.
[[nodiscard]] std::optional<Meetings> meetingsOfConic(const Curved& conic, const Tape& equations);

} // namespace vecscope
