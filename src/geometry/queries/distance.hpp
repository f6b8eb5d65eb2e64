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

} // namespace vecscope
