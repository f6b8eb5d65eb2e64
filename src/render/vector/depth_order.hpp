#pragma once

#include "render/vector/surfaces.hpp"

namespace vecscope {

/// A sheet, or a part of it, and its turn to be painted.
struct Patch {
    size_t sheet = 0;
    double turn = 0;
    std::optional<Region> part = {}; ///< None for all of it.
};

/// Orders the sheets so that in every pixel the farther comes first, cutting only those that cross or overlap in a
/// cycle. Sorts `sheets`, and gives the patches in their turns.
[[nodiscard]] std::vector<Patch> stack(std::vector<Sheet>& sheets, const Lens& lens);

} // namespace vecscope
