#pragma once

#include "figure/depict/layer.hpp"
#include "picture/lens.hpp"

#include <span>

namespace vecscope {

/// Sets the yaw and the pitch from which the layers are best seen. It stays near the textbook's view, with x towards
/// the reader and y to the right, unless another is clearly better. `sceneSize` is the diagonal of all that is shown.
void chooseSide(Viewpoint& viewpoint, std::span<const Ref<Layer>> layers, double sceneSize);

} // namespace vecscope
