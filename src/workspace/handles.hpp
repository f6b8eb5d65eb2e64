// The places where a figure can be taken hold of, as the views show them.
#pragma once

#include "workspace/views.hpp"

namespace vecscope {

/// Names a handle for as long as the scene keeps its lines.
struct HandleId {
    size_t line = 0;
    size_t index = 0; ///< Among the handles of the line's layer.
    bool operator==(const HandleId&) const = default;
};

struct PlacedHandle {
    HandleId id;
    size_t pane = 0;
    Handle handle; ///< A radius is already turned to face the viewer.
    glm::dvec2 pixel{};
    bool isInFront = true; ///< Of the eye. Otherwise the pixel means nothing.
    Color color;
};

/// Those of the current step that are in front of the eye and in the document's own text, in the order of their lines.
[[nodiscard]] std::vector<PlacedHandle> handlesInSight(const Views& views);

/// None if the line has no such handle.
[[nodiscard]] std::optional<PlacedHandle> findHandle(const Views& views, HandleId id);

/// Its role and its numbers: "tip (1, 2, 0)".
[[nodiscard]] std::string describe(const Handle& handle);

/// The scene's text after a drag of the handle by this many pixels, with no snapping. z is towards the viewer.
[[nodiscard]] std::string textAfterMoving(const Views& views, const PlacedHandle& placed, const glm::dvec3& byPixels);

} // namespace vecscope
