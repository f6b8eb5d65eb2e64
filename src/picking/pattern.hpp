#pragma once

#include "picking/rounding.hpp"

#include <span>

namespace vecscope {

/// How one click's ray differs from the right one, whatever the cause.
struct Measurement {
    MadeRay right;
    std::optional<glm::dvec2> pixel; ///< Where the ray's line crosses the picture. None if it runs level with it.
    std::optional<double> angle;     ///< To the right direction. None where the direction is NaN.
    std::optional<double> pixels;    ///< From the click to `pixel`. None unless the ray points into the picture.
    bool isOriginRight = false;
    bool isOriginOnItsPixel = false; ///< The origin is right, or is the near point of the pixel that the ray points at.
    bool isAimRight = false;         ///< It is within a quarter of a pixel, once the printed digits are allowed for.
};

[[nodiscard]] Measurement measure(const Camera& camera, const Click& click, const Rounding& rounding);

/// Sentences that say how far off the rays are and in what pattern, without naming a cause.
[[nodiscard]] std::vector<std::string> describeRays(const Evidence& evidence, std::span<const Measurement> measurements,
                                                    std::span<const Rounding> rounding);

/// "with (x, z, −y) in place of (x, y, z)", if `got` is `right` with its axes mixed up. Otherwise empty.
[[nodiscard]] std::string mixedAxesInWords(std::span<const glm::dvec3> right, std::span<const glm::dvec3> got,
                                           double tolerance);

} // namespace vecscope
