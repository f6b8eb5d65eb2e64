#pragma once

#include "figure/compose/framing.hpp"

/// Axes of different scales. A picture is composed in the stretched world, in which each coordinate is multiplied by
/// its axis's factor. All that has a size on screen, such as a dot or an arrow's head, is thus made undistorted.
namespace vecscope {

/// What is drawn of the layer in the stretched world. The factors must be positive.
[[nodiscard]] Layer stretched(const Layer& layer, const glm::dvec3& factors);

/// The same view of the stretched world, in which its scales are equal.
[[nodiscard]] View stretched(View view);

} // namespace vecscope
