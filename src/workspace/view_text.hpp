// Views, and rays through them, written in the scene's language.
#pragma once

#include "language/edits.hpp"
#include "workspace/views.hpp"

namespace vecscope {

/// Edits to the text of the views' snapshot that give each pane a `view` line with its present viewpoint.
[[nodiscard]] std::vector<Edit> viewLineEdits(const Views& views);

/// The ray through a pixel, as an expression.
[[nodiscard]] std::string rayExpression(const Lens& lens, const glm::dvec2& pixel);

/// A `camera(…)` that sees what the lens does, with its viewport at (0, 0).
[[nodiscard]] std::string cameraExpression(const Viewpoint& viewpoint, const Lens& lens);

} // namespace vecscope
