#pragma once

#include "geometry/queries/convex.hpp"

#include <limits>

/// How two bounded convex shapes lie to each other, by iteration in float64. Nothing is answered without its proof.
namespace vecscope {

struct Contact {
    bool hit = false;                 ///< `onFirst` and `onSecond` are within `tolerance` of each other.
    bool boundary = false;            ///< Their shadows on `axis` overlap by no more than `tolerance`.
    glm::dvec3 onFirst{}, onSecond{}; ///< The nearest points, or a common one.
    double gap = 0;                   ///< After a miss: their distance, and the space between their shadows on `axis`.
    std::optional<glm::dvec3> axis;   ///< Unit, from the first to the second.
    std::optional<double> depth;      ///< The shortest move that parts them, where it was proved to nine digits.
    double tolerance = 0;
};

enum class Depth { Skipped, Measured };

/// A hit has `boundary`, `axis` and `depth` only if the depth is measured, which takes several times as long.
/// Throws ArithmeticFault if the iteration ends without a proof.
[[nodiscard]] Contact contactOf(const Shape& first, const Shape& second, Depth depth);

/// All the points a − b, for a in one body and b in another. It holds the origin if they meet, and otherwise is as far
/// from the origin as they are from each other. Lengths are in a unit that makes it about 1 across.
class MinkowskiDifference {
public:
    struct Vertex {
        glm::dvec3 point{};
        glm::dvec3 onFirst{}, onSecond{}; ///< From the anchor of each body.
    };

    /// What the iterations aim for, and the least with which they answer.
    static constexpr double fineAccuracy = 5e-15;
    static constexpr double coarseAccuracy = 1e-10;

    MinkowskiDifference(const ConvexBody& first, const ConvexBody& second);

    /// The vertex that lies farthest along a unit direction. How far that is, is the overlap of the two shadows on
    /// that direction, or their gap if it is negative.
    Vertex probe(const glm::dvec3& direction);

    /// The least overlap that any probe has found, and that probe's direction.
    [[nodiscard]] double leastOverlap() const { return leastOverlap_; }
    [[nodiscard]] const glm::dvec3& bestAxis() const { return bestAxis_; }

    /// The best axis without the tiny components that the iteration leaves, if it is just as good without them.
    [[nodiscard]] glm::dvec3 tidyAxis();

    [[nodiscard]] double unit() const { return unit_; }
    [[nodiscard]] double tolerance() const { return (first_.tolerance() + second_.tolerance()) / unit_; }

private:
    const ConvexBody& first_;
    const ConvexBody& second_;
    double unit_ = 1;
    glm::dvec3 offset_{}; ///< From the second anchor to the first.
    double leastOverlap_ = std::numeric_limits<double>::infinity();
    glm::dvec3 bestAxis_{1, 0, 0};
};

/// For a difference that holds the origin: probes until the least overlap is the depth, or is within the tolerance, or
/// the steps run out. Returns the radius of a ball about the origin that is proved to lie within the difference.
[[nodiscard]] double provedDepth(MinkowskiDifference& difference);

} // namespace vecscope
