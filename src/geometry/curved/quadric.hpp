#pragma once

#include "geometry/curved/tape.hpp"

#include <glm/mat3x3.hpp>

#include <string_view>

namespace vecscope {

/// A conic or a quadric in its principal axes. With coordinates X along those axes, its equation is
///     Σ squares[i]·Xᵢ² = constant, or, for a parabolic one, Σ squares[i]·Xᵢ² = X[rank()].
/// The positive squares come first, the least of them first; then come the negative ones, and then the zeros.
struct Quadric {
    enum class Kind {
        Empty,
        Point,
        Line,
        Plane,
        ParallelLines,
        CrossingLines,
        Ellipse,
        Hyperbola,
        Parabola,
        ParallelPlanes,
        CrossingPlanes,
        EllipticCylinder,
        HyperbolicCylinder,
        ParabolicCylinder,
        Ellipsoid,
        OneSheet,
        TwoSheets,
        Cone,
        EllipticParaboloid,
        HyperbolicParaboloid,
    };
    Kind kind = Kind::Empty;
    int dimensions = 3;  ///< 2 for a conic, which lies in z = 0.
    glm::dvec3 origin{}; ///< A centre, or the vertex of a parabolic one.
    glm::dmat3 axes{1};  ///< Orthonormal columns.
    glm::dvec3 squares{};
    double constant = 0; ///< 0 or 1.
    bool isParabolic = false;

    /// "circle", "hyperboloid of one sheet", …
    [[nodiscard]] std::string_view kindName() const;
    [[nodiscard]] int rank() const;
    /// Whether all its squares that are not 0 are equal.
    [[nodiscard]] bool isRound() const;
    [[nodiscard]] bool isBounded() const {
        return kind == Kind::Ellipse || kind == Kind::Ellipsoid || kind == Kind::Point;
    }

    /// The a of Xᵢ²/a². The square must not be 0.
    [[nodiscard]] double semiAxis(int i) const;

    [[nodiscard]] glm::dvec3 toCanonical(const glm::dvec3& p) const { return (p - origin) * axes; }
    [[nodiscard]] glm::dvec3 fromCanonical(const glm::dvec3& x) const { return origin + axes * x; }

    /// It must not be empty.
    [[nodiscard]] glm::dvec3 nearestTo(const glm::dvec3& point) const;
};

/// The zero set of a polynomial of degree two exactly. What is degenerate as far as rounding can tell is degenerate.
[[nodiscard]] Quadric quadricOf(const Tape& polynomial, int dimensions);

} // namespace vecscope
