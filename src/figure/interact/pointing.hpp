#pragma once

#include "figure/compose/framing.hpp"

namespace vecscope {

struct Pick {
    size_t line = 0;
    double t = 0;
    glm::dvec3 point{};
    std::optional<Linear> localRay = {}; ///< For a shape under a matrix.
};

/// What a pixel's ray meets first in a pane, by the same intersect() that a scene calls. Arrows, strokes and dots
/// count as a few pixels thick, and can be picked through translucent surfaces. Of a curve or a smooth surface,
/// only what the view draws counts.
[[nodiscard]] std::optional<Pick> pick(const Evaluation& evaluation, const Drawing& drawing, size_t pane,
                                       const View& view, const Lens& lens, const Linear& ray);

/// Whether a mark lies within a few pixels of this one.
[[nodiscard]] bool isUnder(const Mark& mark, const Lens& lens, const glm::dvec2& pixel);

} // namespace vecscope
