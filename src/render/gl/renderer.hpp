#pragma once

#include "render/gl/glyph_atlas.hpp"
#include "render/gl/pane_painter.hpp"
#include "render/image.hpp"

namespace vecscope {

enum class Quality {
    Moving, ///< One sample a pixel, with translucent things sorted whole, and huge meshes and crowds cut down.
    Still,  ///< Four samples a pixel, with translucent things in their true order.
};

/// Draws pictures with OpenGL. A context must be current for its whole life.
class Renderer {
public:
    explicit Renderer(Fonts& fonts) : atlas_(fonts) {}

    /// Draws into framebuffer(), with `scale` pixels for each logical one. If `abandoned` says so before a still
    /// picture is done, this returns false and the framebuffer keeps what it had.
    bool draw(const Picture& picture, double scale, Quality quality, const std::function<bool()>& abandoned = {});

    [[nodiscard]] GLuint framebuffer() const { return output_.framebuffer(); }
    [[nodiscard]] glm::ivec2 size() const { return output_.size(); }

    /// What framebuffer() holds.
    [[nodiscard]] Image read() const;

    /// A still picture of any size, made in tiles.
    Image capture(const Picture& picture, double scale, bool transparent);

    GlyphAtlas& atlas() { return atlas_; }

private:
    bool drawTile(const Picture& picture, const Pass& pass, const glm::ivec2& size, bool transparent);
    void drawTexts(const Picture& picture, const Pass& pass, bool transparent);
    void drawGlyphs(std::span<const GlyphQuad> quads);

    GlyphAtlas atlas_;
    PanePainter painter_;
    RenderTarget output_;
    RenderTarget intermediate_; ///< Has more samples or more bits than the output, where a picture needs them.
    Shader text_{"text"};
    GlVertexArray textArray_ = GlVertexArray::create();
    GlBuffer textBuffer_ = GlBuffer::create();
};

/// The picture's size in pixels.
[[nodiscard]] inline glm::ivec2 pixelSize(const Picture& picture, double scale) {
    return glm::max(glm::round(picture.size * scale), 1.0);
}

} // namespace vecscope
