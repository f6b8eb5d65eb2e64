#pragma once

#include "figure/depict/theme.hpp"
#include "render/gl/glyph_atlas.hpp"
#include "text/typesetter.hpp"
#include "ui/shell/platform.hpp"

namespace vecscope {

inline ImVec2 toImGui(const glm::dvec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline glm::dvec2 fromImGui(const ImVec2& v) { return {v.x, v.y}; }
inline ImU32 toImGui(Color c) { return IM_COL32(c.r, c.g, c.b, c.a); }

/// The panels' colours, which go with a picture's.
struct Palette {
    Color panel, field, border, ink, quiet, accent, error, warning;

    explicit Palette(const Theme& theme);

    /// Makes them Dear ImGui's.
    void install() const;
};

/// Draws the user's own text and math in panels, in any script, with the fonts and the typesetting of the picture.
class Ink {
public:
    Ink(Typesetter& typesetter, GlyphAtlas& atlas, const Platform& platform)
        : typesetter_(typesetter), atlas_(atlas), platform_(platform) {}

    Palette palette{themeNamed("light")};

    static constexpr double textSize = 14;
    static constexpr TextStyle plain{TextStyle::Reading::Literal, textSize, Font::Sans};
    static constexpr TextStyle bold{TextStyle::Reading::Literal, textSize, Font::Bold};
    static constexpr TextStyle code{TextStyle::Reading::Literal, textSize, Font::Mono};

    std::shared_ptr<const TextBlock> set(std::string_view text, const TextStyle& style) {
        return typesetter_.set(text, style);
    }

    /// With its first baseline starting at `origin`, in the current window.
    void draw(const TextBlock& block, const glm::dvec2& origin, Color color);

    /// Returns its width.
    double draw(std::string_view text, const glm::dvec2& origin, Color color, const TextStyle& style = plain);

    /// The text, or as much of it as fits in this width, with no number cut.
    [[nodiscard]] std::string fitted(std::string_view text, double width, const TextStyle& style = plain);

    /// As an item of the layout. With `wraps`, it breaks to fit the room that is left. What would still run out of its
    /// panel is set smaller, and shows at its full size under the mouse.
    void item(std::string_view text, Color color, TextStyle style = plain, bool wraps = true);

private:
    Typesetter& typesetter_;
    GlyphAtlas& atlas_;
    const Platform& platform_;
};

} // namespace vecscope
