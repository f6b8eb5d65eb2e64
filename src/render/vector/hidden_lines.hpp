#pragma once

#include "render/vector/depth_order.hpp"

namespace vecscope {

/// Paths that are painted together, just before the patch that has this place in the order.
struct LinePaths {
    double paintOrder = 0;
    std::vector<PaintedPath> paths;
};

/// Cuts a pane's strokes, arrows and dots where they pass behind or through a patch, and returns the pieces in the
/// order of painting. A piece that is behind something opaque is dashed, or left out.
[[nodiscard]] std::vector<LinePaths> removeHiddenLines(const PanePicture& pane, std::span<const Surface> surfaces,
                                                       std::span<const Patch> patches, Color background);

} // namespace vecscope
