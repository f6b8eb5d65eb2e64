#pragma once

#include "geometry/queries/intersection.hpp"

/// What intersect() does for a frustum beyond what it does for any convex solid.
namespace vecscope {

/// The frustum's planes that have all of the other shape on their outer side. Touching a plane is not outside it.
[[nodiscard]] FrustumPlanes planesThatReject(const Frustum& frustum, const Shape& other, const Arithmetic& arithmetic);

/// Whether a frustum meets a polygon, a polyline or a mesh. The result has no axis and no depth.
[[nodiscard]] Intersection overlapWithConcave(const Frustum& frustum, const Shape& other, const Arithmetic& arithmetic);

} // namespace vecscope
