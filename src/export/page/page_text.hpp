#pragma once

#include "figure/depict/drawing.hpp"

/// The texts round a picture as HTML with MathML, which a browser wraps to any width and a screen reader can read.
/// The page's writer makes the first of them, and its player the later ones. All that the user wrote stays text.
namespace vecscope {

struct PageText {
    std::string title;
    std::string readouts;
    std::string caption;
    std::string workings; ///< Of the lines with `working: true`.
};

[[nodiscard]] PageText pageTextOf(const Drawing& drawing);

/// The captions of all the steps, unseen. They keep the room that the tallest needs, so that the picture holds still.
[[nodiscard]] std::string roomForCaptions(const Drawing& drawing);

[[nodiscard]] std::string htmlOfWorking(std::span<const WorkingLine> working, const Theme& theme);

/// Words with math, as in a caption.
[[nodiscard]] std::string htmlOfLabel(std::string_view markup, const Theme& theme);

/// A formula in a colour, which may wrap before each relation.
[[nodiscard]] std::string htmlOfTex(std::string_view tex, Color color, const Theme& theme);

/// The colour, moved towards the theme's ink as far as small text needs to stand out from the background.
[[nodiscard]] Color legible(Color color, const Theme& theme);

} // namespace vecscope
