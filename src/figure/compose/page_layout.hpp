#pragma once

#include "figure/depict/drawing.hpp"
#include "picture/picture.hpp"
#include "text/typesetter.hpp"

namespace vecscope {

/// Where the parts of a picture go: the title above, the caption and the readouts below, the working on the right, and
/// the panes in what is left.
struct PageLayout {
    std::vector<Rect> panes;
    std::vector<PlacedText> texts; ///< With the rules between the panes.
};

[[nodiscard]] PageLayout layOutPage(const Drawing& drawing, const glm::dvec2& size, Typesetter& typesetter);

/// A filled rectangle, which both renderers draw as they draw text.
[[nodiscard]] PlacedText ruleAt(const glm::dvec2& corner, const glm::dvec2& size, Color color);

/// A step of a working as TeX, with its verdict if it is a test.
[[nodiscard]] std::string texOf(const WorkingLine& line, const Theme& theme);

} // namespace vecscope
