#pragma once

#include "picture/lens.hpp"
#include "picture/primitives.hpp"
#include "text/text_block.hpp"

namespace vecscope {

struct PanePicture {
    Lens lens;
    std::vector<Stroke> backdrop;                        ///< Behind everything else, wherever it lies.
    Primitives staged;                                   ///< Made for this view.
    std::vector<std::shared_ptr<const Primitives>> bulk; ///< The same object for as long as it is unchanged.
};

struct PlacedText {
    std::shared_ptr<const TextBlock> block;
    glm::dvec2 origin{};
    Color color;
    bool halo = false;
    std::optional<size_t> line = {}; ///< The scene's line, if this is a label that can be dragged.
    glm::dvec2 anchor = {};          ///< The pixel from which the label's offset counts.

    [[nodiscard]] Rect box() const { return {origin - glm::dvec2(0, block->ascent), block->size()}; }
};

/// All that a renderer needs: a drawing as seen in one view at one size, in logical pixels.
struct Picture {
    glm::dvec2 size{};
    Color background;
    std::vector<PanePicture> panes;
    std::vector<PlacedText> texts;
    std::string title;
    std::string description;
};

} // namespace vecscope
