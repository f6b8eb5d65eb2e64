#pragma once

#include "geometry/shapes/shapes.hpp"

#include <glm/vec2.hpp>

/// The one description of each solid that outlines, triangles, gradients and depths are all made from. A solid is
/// either a Polyhedron or a Revolution, in its own space, and it is always convex.
namespace vecscope {

/// A line or an arc of a profile, from its lower to its upper end. Points are (radius, z).
struct ProfilePiece {
    glm::dvec2 from{}, to{};
    std::optional<glm::dvec2> latitudes = {}; ///< The ends of an arc of radius 1, whose centre is then `from`.

    /// Both take a share of the way along the piece, from 0 to 1. The normal points outwards, and is not unit.
    [[nodiscard]] glm::dvec2 pointAt(double share) const;
    [[nodiscard]] glm::dvec2 normalAt(double share) const;
};

/// A solid of revolution about z: a straight side from z = 0 to z = height, with an end below it and an end above it.
/// The radius is 1, except at an apex.
struct Revolution {
    enum class End {
        Disc,
        Dome, ///< Half of a unit ball.
        Apex, ///< The side tapers to a point. Only the upper end may be one.
    };
    End lower = End::Dome;
    End upper = End::Dome;
    bool hasSide = false; ///< A ball has none: it is two domes, with a height of 0.
    double height = 0;

    [[nodiscard]] bool tapers() const { return upper == End::Apex; }
    [[nodiscard]] double upperRadius() const { return tapers() ? 0 : 1; }

    /// Scaling along z would distort a dome, so a side between domes has a height of its own for each solid.
    [[nodiscard]] bool isStretched() const { return hasSide && lower == End::Dome; }

    /// The outline that is spun about z, from the lowest point to the highest.
    [[nodiscard]] std::vector<ProfilePiece> profile() const;

    /// The range of angles about z at which the side faces an eye, which is a point with w = 1 or a direction with
    /// w = 0. The range is empty if the side is hidden, and a whole turn if all of it shows.
    [[nodiscard]] glm::dvec2 anglesFacing(const glm::dvec4& eye) const;

    /// The same points as a shape that a ray can be cast at.
    [[nodiscard]] Form asForm() const;
};

enum class SolidKind {
    Box,        ///< From (0, 0, 0) to (1, 1, 1).
    Sphere,     ///< About the origin.
    Cylinder,   ///< From z = 0 to z = 1.
    Cone,       ///< Its base is at z = 0, and its apex at z = 1.
    Capsule,    ///< Its axis runs from z = 0 to z = stretch.
    Polyhedron, ///< It has corners of its own.
};

/// None for the kinds that are polyhedra.
[[nodiscard]] std::optional<Revolution> revolutionOf(SolidKind kind, double stretch);

[[nodiscard]] const Polyhedron& unitCube();

} // namespace vecscope
