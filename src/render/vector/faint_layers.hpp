#pragma once

#include "render/vector/depth_order.hpp"

namespace vecscope {

/// Replaces runs of faint flat patches by fewer and stronger ones that add up to the same colours. The new patches get
/// surfaces of their own, which have nothing but a colour.
void mergeFaintLayers(std::vector<Surface>& surfaces, std::vector<Patch>& patches);

} // namespace vecscope
