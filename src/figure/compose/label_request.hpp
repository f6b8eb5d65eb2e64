#pragma once

#include "figure/depict/layer.hpp"

namespace vecscope {

/// A label with the places that one view gives it.
struct LabelRequest {
    enum class Kind {
        Named, ///< It belongs to a line of the scene.
        Axis,  ///< It is the letter of an axis or of a bar.
        Tick,  ///< It is a number on an axis, and is left out unless it has room.
    };

    Label label;
    Kind kind = Kind::Named;
    std::optional<size_t> line = {}; ///< The line whose style a drag of the label rewrites.
    size_t key = 0;                  ///< Tells which label of the previous picture this one is.
    bool isOnFlatAxis = false;       ///< A number on a 2D axis is still read through a shape.
    double leewayPx = 0; ///< How far such a number may move along its axis, and still be read as that of its tick.
};

} // namespace vecscope
