#pragma once

#include "geometry/shapes/shapes.hpp"

namespace vecscope {

struct Proximity {
    glm::dvec3 closest{};
    double distance = 0;
    bool contained = false; ///< The boundary counts.
};

/// How near a point is to a shape. Solids and flat shapes are filled.
[[nodiscard]] Proximity proximity(const Shape& shape, const glm::dvec3& point, const Arithmetic& arithmetic = {});

/// The same as proximity().contained, but quicker where the nearest point would take an iteration.
[[nodiscard]] bool containsPoint(const Shape& shape, const glm::dvec3& point, const Arithmetic& arithmetic = {});

/// The weights of a, b and c for the point's foot in the triangle's plane; none where the triangle has no area.
[[nodiscard]] std::optional<glm::dvec3> barycentric(const Triangle& triangle, const glm::dvec3& point,
                                                    const Arithmetic& arithmetic = {});

} // namespace vecscope
