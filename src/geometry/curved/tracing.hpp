#pragma once

#include "geometry/curved/locus.hpp"
#include "geometry/curved/sheet.hpp"

/// The parts of Curved::tessellate(). What they give may still reach beyond the box.
namespace vecscope {

/// The most that the evaluations for one picture of a shape may cost, in steps of about ten nanoseconds.
constexpr double stepsOfAPicture = 1e7;

/// A parametric curve as chains, which part at its jumps, poles and gaps. One evaluation costs `steps`.
[[nodiscard]] std::vector<PointChain> tracedCurve(const std::function<glm::dvec3(double)>& curve, const Interval& range,
                                                  const Aabb& box, int fineness, double steps);

[[nodiscard]] std::vector<PointChain> clippedChains(const std::vector<PointChain>& chains, const Aabb& box);

/// Where a function of x and y changes sign by passing through 0.
[[nodiscard]] std::vector<PointChain> contourOf(const Tape& function, const Aabb& box, int fineness);

/// The same for a function of x, y and z. It is clipped to the box.
[[nodiscard]] Tessellation isosurfaceOf(const Tape& function, const Aabb& box, int fineness);

/// A surface is clipped to the box.
[[nodiscard]] Tessellation tessellationOf(const Quadric& quadric, const Aabb& box, int fineness);

} // namespace vecscope
