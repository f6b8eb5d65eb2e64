#pragma once

#include "figure/depict/drawing.hpp"
#include "picture/picture.hpp"
#include "text/typesetter.hpp"

namespace vecscope {

/// A drawing's workings, set from the top left.
struct WorkingLayout {
    std::vector<PlacedText> texts;
    glm::dvec2 size{};
};

/// In the largest type at which they fit, which is larger if the drawing shows nothing else. The lines that a row
/// reduction holds back keep their room, so that nothing moves from step to step. If that would make the type small,
/// the earliest lines make way instead.
[[nodiscard]] WorkingLayout layOutWorking(const Drawing& drawing, const glm::dvec2& room, Typesetter& typesetter);

/// A step of a working as TeX, with its verdict if it is a test.
[[nodiscard]] std::string texOf(const WorkingLine& line, const Theme& theme);

} // namespace vecscope
