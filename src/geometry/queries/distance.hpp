#pragma once

#include "geometry/shapes/shapes.hpp"

namespace vecscope {

/// A shortest segment from one shape to another. Where they meet, both ends are one common point.
struct Shortest {
    glm::dvec3 onFirst{}, onSecond{};
    double distance = 0;
};

/// Of any two shapes. Rays, segments, lines and planes follow the number mode; other pairs are found in float64.
[[nodiscard]] Shortest shortestBetween(const Shape& first, const Shape& second, const Arithmetic& arithmetic = {});

/// Into how many convex pieces shortestBetween() cuts a form. Its time grows with the product of the two counts.
[[nodiscard]] size_t piecesOf(const Form& form);

enum class PointImage { Foot, Mirrored };

/// A point's foot on a plane or on the whole line of a ray, segment or line, or its mirror image in that.
/// In the working, the point is argument 0. None for a segment of length 0, or any other form.
[[nodiscard]] std::optional<glm::dvec3> imageOf(const glm::dvec3& point, const Form& flat, PointImage image,
                                                const Arithmetic& arithmetic = {});

} // namespace vecscope
