#pragma once

#include "workspace/snapshot.hpp"

namespace vecscope {

/// Something that can be added without knowing the language.
struct Addable {
    std::string_view group;
    std::string_view title;
    std::string_view name;
    std::string_view expression;              ///< {0}, {1}, … are what it needs, and {x} and {v} differ each time.
    std::vector<std::string_view> needs = {}; ///< The titles of other entries.
};

[[nodiscard]] std::span<const Addable> addables();

/// The lines to add. What it needs is taken from the selection, or from the scene, or is added with it.
[[nodiscard]] std::string linesFor(const Addable& addable, const Snapshot& snapshot);

} // namespace vecscope
