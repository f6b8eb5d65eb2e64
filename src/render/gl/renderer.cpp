#include "render/gl/renderer.hpp"

#include "render/gl/dialect.hpp"

#include <cstddef>

namespace vecscope {
namespace {

/// A still picture is supersampled: it is drawn this many times as wide and as high, and then averaged down.
constexpr int supersampling = 2;

/// In 8 bits, each faint layer is rounded the same way, and many of them drift in hue. More bits take more time.
bool hasFaintLayers(const Picture& picture) {
    constexpr std::uint8_t faintAlpha = 32;
    constexpr size_t fewestThatDrift = 4;
    size_t layers = 0;
    const auto count = [&](const auto& items, size_t layersEach) {
        const size_t stride = 1 + items.size() / mostStagedPrimitives;
        for (size_t i = 0; i < items.size(); i += stride) {
            if (items[i].color.a > 0 && items[i].color.a < faintAlpha) layers += stride * layersEach;
        }
    };
    const auto countAll = [&](const Primitives& all) {
        count(all.arrows, 1);
        count(all.strokes, 1);
        count(all.dots, 1);
        count(all.faces, 1);
        count(all.solids, 2);
        count(all.meshes, fewestThatDrift);
    };
    for (const PanePicture& pane : picture.panes) {
        countAll(pane.staged);
        for (const auto& primitives : pane.bulk) countAll(*primitives);
    }
    return layers >= fewestThatDrift;
}

int largestTextureSide() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

/// Whether any of the text can show in a target of this size.
bool reachesInto(const PlacedText& text, const Pass& pass, const glm::ivec2& size) {
    constexpr double overhang = 20; // Glyphs and their halos may stand out of the text's box.
    const Rect box = text.box();
    const glm::dvec2 low = (box.origin - overhang) * pass.scale - pass.corner;
    const glm::dvec2 high = low + (box.size + 2 * overhang) * pass.scale;
    return high.x >= 0 && high.y >= 0 && low.x <= size.x && low.y <= size.y;
}

} // namespace

void Renderer::drawGlyphs(std::span<const GlyphQuad> quads) {
    struct Vertex {
        glm::vec4 corner;
        Color color;
    };
    constexpr std::array<glm::vec2, 6> corners{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};
    if (quads.empty()) return;
    std::vector<Vertex> vertices;
    for (const GlyphQuad& quad : quads) {
        for (const glm::vec2& corner : corners) {
            const glm::vec2 pixel = glm::mix(quad.low, quad.high, corner);
            const glm::vec2 texel = glm::mix(quad.texelLow, quad.texelHigh, corner);
            vertices.push_back({{pixel, texel}, quad.color});
        }
    }
    text_.use();
    glUniform2f(text_["targetSize"], static_cast<float>(size().x), static_cast<float>(size().y));
    glBindVertexArray(textArray_.id());
    glBindBuffer(GL_ARRAY_BUFFER, textBuffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STREAM_DRAW);
    setAttribute(0, 4, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, corner));
    setAttribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));

    // Quads that follow one another on one page of the atlas are drawn together.
    for (size_t begin = 0, end = 0; begin < quads.size(); begin = end) {
        while (end < quads.size() && quads[end].texture == quads[begin].texture) ++end;
        glBindTexture(GL_TEXTURE_2D, quads[begin].texture);
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(begin * corners.size()),
                     static_cast<GLsizei>((end - begin) * corners.size()));
    }
}

/// All halos come before any glyph, so that none covers a neighbouring label.
void Renderer::drawTexts(const Picture& picture, const Pass& pass, bool transparent) {
    std::vector<GlyphQuad> halos;
    std::vector<GlyphQuad> glyphs;
    for (const PlacedText& text : picture.texts) {
        if (!reachesInto(text, pass, size())) continue;
        const auto gather = [&](std::vector<GlyphQuad>& quads, Color color, double spread) {
            atlas_.forEachQuad(*text.block, text.origin * pass.scale - pass.corner, pass.scale, color, spread,
                               [&](const GlyphQuad& quad) { quads.push_back(quad); });
        };
        const Color haloColor = picture.background.faded(text.color.opacity() * look::haloOpacity);
        if (text.halo) gather(halos, haloColor, look::haloWidth * pass.scale);
        gather(glyphs, text.color, 0);
    }
    glEnable(GL_BLEND);
    // With no background to paint, a halo clears its surroundings.
    glBlendFunc(transparent ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawGlyphs(halos);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    drawGlyphs(glyphs);
}

bool Renderer::drawTile(const Picture& picture, const Pass& pass, const glm::ivec2& size, bool transparent) {
    const int samples = pass.isStill ? supersampling : 1;
    const bool needsMoreBits = hasFaintLayers(picture);
    RenderTarget& target = pass.isStill || needsMoreBits ? intermediate_ : output_;
    target.bind(size * samples, needsMoreBits ? dialect::deepColorFormat() : GL_RGBA8);
    const glm::vec4 clear = transparent ? glm::vec4(0) : channelsOf(picture.background.withOpacity(1));
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(clear.r, clear.g, clear.b, clear.a);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    Pass sampled = pass;
    sampled.corner *= samples;
    sampled.scale *= samples;
    for (const PanePicture& pane : picture.panes) {
        if (!painter_.paint(pane, target, sampled)) return false;
    }
    if (&target != &output_) {
        // Halfway between four texels, a linear filter gives their mean.
        output_.bind(size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer());
        glBlitFramebuffer(0, 0, target.size().x, target.size().y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    drawTexts(picture, pass, transparent);
    return true;
}

bool Renderer::draw(const Picture& picture, double scale, Quality quality, const std::function<bool()>& abandoned) {
    const glm::ivec2 size = pixelSize(picture, scale);
    const bool isStill = quality == Quality::Still && supersampling * std::max(size.x, size.y) <= largestTextureSide();
    const Pass pass{.scale = scale, .isStill = isStill, .background = picture.background, .abandoned = abandoned};
    const bool finished = drawTile(picture, pass, size, false);
    if (finished) painter_.sweep();
    return finished;
}

Image Renderer::read() const {
    Image image(size());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glReadPixels(0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    // GL's rows go from the bottom up.
    for (int y = 0; y < image.size.y / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.size.x, &image.at(0, image.size.y - 1 - y));
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw GlError("the graphics driver is out of memory");
    if (error != GL_NO_ERROR) throw GlError("the graphics driver reports error " + std::to_string(error));
    return image;
}

Image Renderer::capture(const Picture& picture, double scale, bool transparent) {
    constexpr int largestTileSide = 2048;
    const glm::ivec2 whole = pixelSize(picture, scale);
    const glm::ivec2 tile = glm::min(whole, std::min(largestTileSide, largestTextureSide() / supersampling));
    const auto tileAt = [&](const glm::ivec2& corner) {
        atlas_.trim();
        drawTile(picture, {.corner = corner, .scale = scale, .isStill = true, .background = picture.background}, tile,
                 transparent);
        return read();
    };
    const auto joinedTiles = [&] {
        Image image(whole);
        for (int y = 0; y < whole.y; y += tile.y) {
            for (int x = 0; x < whole.x; x += tile.x) {
                const Image part = tileAt({x, y});
                for (int row = 0; row < std::min(tile.y, whole.y - y); ++row)
                    std::copy_n(&part.at(0, row), std::min(tile.x, whole.x - x), &image.at(x, y + row));
            }
        }
        return image;
    };
    Image image = tile == whole ? tileAt({0, 0}) : joinedTiles();
    painter_.sweep();
    if (transparent) image.unpremultiply();
    return image;
}

} // namespace vecscope
