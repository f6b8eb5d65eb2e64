#pragma once

#include "geometry/shapes/shapes.hpp"

#include <glm/mat3x3.hpp>

/// Queries, in float64, on the bounded convex shapes that have no closed form: those that a matrix distorts or
/// flattens.
namespace vecscope {

/// A gap below this share of a shape's size counts as touching.
constexpr double iterationTolerance = 1e-13;

/// What rounding and iteration leave uncertain about distances to a bounded shape.
[[nodiscard]] double toleranceOf(const Shape& shape);

/// Any bounded convex shape under any affine matrix, as an ellipsoid that is swept over the hull of some corners.
/// The ellipsoid may be flat, as a cylinder's is, or a point, as a box's is.
class ConvexBody {
public:
    explicit ConvexBody(const Shape& shape);

    /// A point of the shape, in the world. Working from it keeps the digits of a shape that is far away.
    [[nodiscard]] const glm::dvec3& anchor() const { return anchor_; }
    [[nodiscard]] double size() const { return size_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }

    /// Takes the radius off a sphere or capsule, leaving its centre or its axis, and returns it. 0 for other shapes.
    double shrinkToCore();

    /// From the anchor to a point that lies farthest along the direction.
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;

    /// The shape must be round: a sphere, cylinder, capsule, cone or circle.
    [[nodiscard]] glm::dvec3 closestTo(const glm::dvec3& point) const;

    [[nodiscard]] glm::dvec3 farthestFrom(const glm::dvec3& point) const;

private:
    glm::dvec3 anchor_{};
    std::vector<glm::dvec3> corners_; ///< From the anchor, which is the first of them.
    glm::dmat3 axes_{1};              ///< The ellipsoid's, of length 1 and at right angles.
    glm::dvec3 radii_{};              ///< The ellipsoid's, along each axis.
    bool tapers_ = false;             ///< The ellipsoid shrinks to a point at the anchor, as in a cone.
    double size_ = 0;
    double tolerance_ = 0;
};

/// The t at which a ray, segment or line comes nearest to a bounded convex shape.
[[nodiscard]] double nearestApproach(const Linear& linear, const Shape& shape);

/// The distance at that t.
[[nodiscard]] double distanceFromLinear(const Linear& linear, const Shape& shape);

/// The least t at which origin + t·direction meets a bounded convex shape.
[[nodiscard]] std::optional<double> firstContact(const Shape& shape, const glm::dvec3& origin,
                                                 const glm::dvec3& direction);

} // namespace vecscope
