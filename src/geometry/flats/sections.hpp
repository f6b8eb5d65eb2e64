#pragma once

#include "geometry/flats/worksheet.hpp"
#include "geometry/queries/intersection.hpp"

/// What lines, planes and spheres have in common, as a point, a line, a plane or a circle.
namespace vecscope {

/// What intersect() finds, with the common part of two whole lines or planes, a sphere and a plane, or two spheres.
[[nodiscard]] Intersection sectionOf(const Shape& first, const Shape& second, bool cull,
                                     const Arithmetic& arithmetic = {});

/// By row reduction of their equations.
[[nodiscard]] Intersection sectionOf(std::span<const Plane, 3> planes, const Arithmetic& arithmetic = {});

/// Of two planes that are not parallel. Its direction and its point are in the simplest numbers that can be found.
[[nodiscard]] Linear lineOfPlanes(const Plane& first, const Plane& second, const Arithmetic& arithmetic = {});

} // namespace vecscope
