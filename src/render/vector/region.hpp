#pragma once

#include "base/path.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <span>

/// Areas of the picture, in logical pixels.
namespace vecscope {

using Ring = std::vector<glm::dvec2>;

/// A region is filled by the even–odd rule.
using Region = std::vector<Ring>;

struct Box2 {
    glm::dvec2 low{std::numeric_limits<double>::infinity()};
    glm::dvec2 high{-std::numeric_limits<double>::infinity()};

    static Box2 around(std::span<const glm::dvec2> points, double margin = 0);
    [[nodiscard]] bool meets(const Box2& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
};

inline double cross2(const glm::dvec2& a, const glm::dvec2& b) { return a.x * b.y - a.y * b.x; }

[[nodiscard]] Region intersectionOf(const Region& a, const Region& b);
[[nodiscard]] Region differenceOf(const Region& a, const Region& b);

/// The pieces must all run the same way round.
[[nodiscard]] Region unionOf(const Region& pieces);

[[nodiscard]] double signedArea(const Ring& ring);

/// Rounding leaves long slivers along shared edges, so it is the mean width that counts.
[[nodiscard]] bool isNegligible(const Region& region, double widthPx = 0.01);
[[nodiscard]] bool contains(const Region& region, const glm::dvec2& point);

/// Andrew's monotone chain. The hull has a positive signed area.
[[nodiscard]] Ring convexHull(Ring points);

/// Writes to `out` the part of a ring where line · (x, y, 1) ≥ 0. This is one step of Sutherland–Hodgman clipping.
void clipToHalfPlane(const Ring& ring, const glm::dvec3& line, Ring& out);

/// Cuts a convex ring down to its part that is more than `insetPx` within another, and empties it if that has no area.
void clipToConvex(Ring& ring, const Ring& window, double insetPx, Ring& scratch);

/// The path runs straight between the points, except that runs of short, gently turning pieces become curves.
void appendPath(Path2& path, std::span<const glm::dvec2> points, bool closed);
[[nodiscard]] Path2 pathOf(const Region& region);

} // namespace vecscope
