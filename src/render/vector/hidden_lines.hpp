#pragma once

#include "render/vector/depth_order.hpp"

namespace vecscope {

/// Paths that are painted together, just before the patch with this turn.
struct Thread {
    double turn = 0;
    std::vector<PaintedPath> figures;
};

/// Cuts a pane's strokes, arrows and dots where they pass behind or through a patch, and gives each stretch its turn.
/// Stretches behind something opaque come dashed. In the order of painting.
[[nodiscard]] std::vector<Thread> threadsOf(const PanePicture& pane, std::span<const Sheet> sheets,
                                            std::span<const Patch> patches, Color background);

} // namespace vecscope
