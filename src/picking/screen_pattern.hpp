#pragma once

#include "picking/camera.hpp"

#include <span>

namespace vecscope {

/// A click, and the pixel that its ray points at.
struct PixelPair {
    glm::dvec2 from{};
    glm::dvec2 to{};
};

/// The simplest map that takes each click to its pixel, as words that follow "The clicks are": "mirrored top to
/// bottom". Empty if none of the usual maps comes within `tolerance` pixels, or there are too few clicks to tell.
[[nodiscard]] std::string screenPatternOf(const Camera& camera, std::span<const PixelPair> pairs, double tolerance);

/// "12 pixels to the right and 30 pixels down". It leaves out a part that is under `least` pixels.
[[nodiscard]] std::string shiftInWords(const Camera& camera, const glm::dvec2& shift, double least);

} // namespace vecscope
