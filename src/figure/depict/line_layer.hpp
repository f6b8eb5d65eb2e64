#pragma once

#include "figure/depict/depict.hpp"

namespace vecscope {

/// Draws a line that has a value, in its style, with its marks, labels and handles.
[[nodiscard]] Layer layerOf(const Line& line, const Value& value, Color color, const Theme& theme, Use use,
                            const EvaluationOptions& options);

/// For a line that is a matrix times a shape, a grid or a vector: its value a fraction of the way from the identity.
[[nodiscard]] std::optional<Value> partWayMapped(const Line& line, double fraction);

} // namespace vecscope
