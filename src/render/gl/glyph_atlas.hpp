#pragma once

#include "render/gl/gl_objects.hpp"
#include "text/text_block.hpp"

#include <functional>

namespace vecscope {

/// A rectangle of pixels, with y down, and the part of a texture that holds its coverage.
struct GlyphQuad {
    GLuint texture = 0;
    glm::vec2 low{}, high{};
    glm::vec2 texelLow{}, texelHigh{};
    Color color;
};

/// Glyphs as white textures with alpha, drawn by FreeType when they are first needed. Each page of the atlas is filled
/// by shelf packing: left to right along a shelf, with a new shelf below the tallest glyph of a full one.
class GlyphAtlas {
public:
    explicit GlyphAtlas(Fonts& fonts) : fonts_(fonts) {}

    /// `origin` is in pixels, and the block is enlarged by `scale`. With a `spread`, the quads are its halo, all in
    /// `color`.
    void forEachQuad(const TextBlock& block, glm::dvec2 origin, double scale, Color color, double spread,
                     const std::function<void(const GlyphQuad&)>& visit);

    /// Starts afresh if it has grown large. No quad from before may be in use.
    void trim();

private:
    struct Key {
        Font font;
        std::uint32_t glyph;
        int width, height, shift, spread; ///< These are in eighths of a pixel.
        auto operator<=>(const Key&) const = default;
    };
    struct Page {
        GlTexture texture;
        int side = 0;
    };

    GlyphQuad store(const GlyphBitmap& bitmap);

    Fonts& fonts_;
    std::map<Key, GlyphQuad> known_;
    std::optional<GlyphQuad> solid_; ///< A patch with full coverage, for fraction bars and other rules.
    std::vector<Page> pages_;
    glm::ivec2 cursor_{}; ///< Where the next glyph goes on the last page.
    int shelfHeight_ = 0;
};

} // namespace vecscope
