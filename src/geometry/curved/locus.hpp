#pragma once

#include "geometry/curved/quadric.hpp"
#include "geometry/curved/solving.hpp"
#include "geometry/shapes/boxes.hpp"

#include <mutex>

namespace vecscope {

/// The zero set of any function that is no conic or quadric.
struct Implicit {
    /// Set if the equation gives one coordinate in terms of the others. The tape gives the whole point from those.
    std::optional<int> graphAxis;
    Tape graph;
};

/// The points that a tape gives over a range of one or two parameters.
struct Parametric {
    Tape point;
    Domain domain;
    std::array<std::string, 2> parameterNames;
};

/// What a curve or a surface is made of. It is immutable, and finds its extent and its measure when they are first
/// asked.
class Locus {
public:
    int dimension = 1; ///< 1 for a curve and 2 for a surface. The curve of an equation lies in z = 0.
    std::variant<Quadric, Implicit, Parametric> content;
    Tape sides;    ///< The left and the right side of its equation, for showing. A parametric one has none.
    Tape function; ///< It is 0 just on the locus. For a Quadric it is a polynomial.

    [[nodiscard]] const Quadric* quadric() const { return std::get_if<Quadric>(&content); }
    [[nodiscard]] const Implicit* implicit() const { return std::get_if<Implicit>(&content); }
    [[nodiscard]] const Parametric* parametric() const { return std::get_if<Parametric>(&content); }

    struct Extent {
        Aabb focus;             ///< All of a bounded locus, and otherwise the part that shows what it is.
        bool isBounded = false; ///< False if that is not known.
    };
    [[nodiscard]] const Extent& extent() const;

    /// The length or the area of a parametric one, the perimeter of an ellipse or the area of an ellipsoid. None for
    /// any other, and if the integral does not converge.
    [[nodiscard]] std::optional<double> measure() const;

private:
    mutable std::once_flag hasExtent_;
    mutable Extent extent_;
    mutable std::once_flag hasMeasure_;
    mutable std::optional<double> measure_;
};

/// The normal of a parametric surface, or of a curve in z = 0, at any length. At a pole or at the edge of a root's
/// domain, it is that of a point close by.
[[nodiscard]] glm::dvec3 normalOfPatch(TapeRun<double>& point, const Domain& domain, const glm::dvec3& parameters);

/// An ellipse or an ellipsoid by its angles.
[[nodiscard]] Parametric byAngles(const Quadric& closed);

/// A box round the zero set of a function within a box, a few percent wider than need be. None if there is none.
[[nodiscard]] std::optional<Aabb> boundsOfZeros(const Tape& function, size_t unknowns, const Aabb& box);

} // namespace vecscope
