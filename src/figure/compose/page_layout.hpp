#pragma once

#include "figure/compose/working_layout.hpp"
#include "picture/picture.hpp"
#include "text/typesetter.hpp"

namespace vecscope {

/// Where the parts of a picture go: the title above, the caption and the readouts below, the working on the right, and
/// the panes in what is left. A working that stands alone lies over the panes, which are then empty.
struct PageLayout {
    std::vector<Rect> panes;
    std::vector<PlacedText> texts; ///< With the rules between the panes.
};

[[nodiscard]] PageLayout layOutPage(const Drawing& drawing, const glm::dvec2& size, Typesetter& typesetter);

/// A filled rectangle, which both renderers draw as they draw text.
[[nodiscard]] PlacedText ruleAt(const glm::dvec2& corner, const glm::dvec2& size, Color color);

} // namespace vecscope
