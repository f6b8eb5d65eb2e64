// Putting a new point or vector where the user clicks.
#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

enum class Placeable { Point, Vector };

/// Where a click would put something.
struct Spot {
    size_t pane = 0;
    glm::dvec3 position{};
    std::string numbers; ///< "(2, 1)" in a flat view, and "(2, 1, 0)" in any other.
    bool isSnapped = false;
};

/// On the ground where that can be seen, and otherwise in the plane that faces the viewer. Unless Alt is held, it
/// snaps to round numbers. None outside the panes, and in one that looks through a camera.
[[nodiscard]] std::optional<Spot> spotAt(const Views& views, const PointerEvent& event);

/// Adds its line under a fresh name, and adds that to the selection.
void place(Workspace& workspace, Placeable what, const Spot& spot);

} // namespace vecscope
