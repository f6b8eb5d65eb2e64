#pragma once

#include "render/vector/surfaces.hpp"

namespace vecscope {

/// A surface, or a part of it, and its place in the order of painting.
struct Patch {
    size_t surface = 0;
    double paintOrder = 0; ///< Lower numbers are painted first. They are real, so that a patch fits between any two.
    std::optional<Region> part = {}; ///< Without a part, the patch is the whole surface.
};

/// Orders the surfaces so that in every pixel the farther comes first, cutting only those that cross or overlap in a
/// cycle. Sorts `surfaces`, and returns the patches in the order of painting.
[[nodiscard]] std::vector<Patch> sortByDepth(std::vector<Surface>& surfaces, const Lens& lens);

} // namespace vecscope
