#pragma once

#include "picking/clicks.hpp"
#include "picking/recipe.hpp"

namespace vecscope {

/// The most that a printed number can differ from the true one.
[[nodiscard]] double errorOf(double printed, const Digits& digits);

/// How far rounding can move a ray.
struct Slack {
    double angle = 0;  ///< Of the direction, in radians.
    double pixels = 0; ///< The same as a distance on the screen; for an orthographic camera, that of `across`.
    double across = 0; ///< Of the origin, at right angles to the ray.
    double along = 0;  ///< Of the origin, along the ray.

    /// A point at the distance s from a perspective camera's eye can move a further perDistance·s + perSquare·s².
    double perDistance = 0;
    double perSquare = 0;
};

struct Rounding {
    Slack printed;       ///< From the digits of the inputs, and from the float32 arithmetic that no method avoids.
    Slack worst;         ///< The same, with what float32 loses in the least careful of the right methods.
    double farShare = 0; ///< The share by which the far plane's distance is in doubt, up to a hundredth.
};

[[nodiscard]] Rounding roundingAt(const Camera& camera, const Click& click);

/// How far a click's ray is from another ray, in units of the slack: up to 1, rounding explains the difference.
struct Misfit {
    double direction = 0;
    double origin = 0;

    [[nodiscard]] double larger() const { return std::max(direction, origin); }
};

/// The origin is compared with the nearer of the made ray's two origins.
[[nodiscard]] Misfit misfitOf(const Camera& camera, const Click& click, const MadeRay& ray, const Slack& slack);

/// In radians. It is accurate for tiny angles too.
[[nodiscard]] double angleApart(const glm::dvec3& a, const glm::dvec3& b);

} // namespace vecscope
