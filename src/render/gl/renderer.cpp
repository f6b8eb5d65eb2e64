#include "render/gl/renderer.hpp"

#include <cstddef>

namespace vecscope {
namespace {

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

} // namespace

void Renderer::drawTexts(const Picture& picture, const Pass& pass, bool transparent) {
    struct Vertex {
        glm::vec4 corner;
        Color color;
    };
    std::vector<Vertex> vertices;
    std::vector<std::pair<GLuint, GLsizei>> runs;
    const auto add = [&](const GlyphQuad& q) {
        if (runs.empty() || runs.back().first != q.texture) runs.emplace_back(q.texture, 0);
        runs.back().second += 6;
        for (const glm::vec2 share : {glm::vec2(0, 0), {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
            vertices.push_back({{glm::mix(q.low, q.high, share), glm::mix(q.texelLow, q.texelHigh, share)}, q.color});
        }
    };
    const auto addAll = [&](bool halos) {
        for (const PlacedText& text : picture.texts) {
            const Rect box = text.box();
            const glm::dvec2 low = (box.origin - 20.0) * pass.scale - pass.corner;
            const glm::dvec2 high = low + (box.size + 40.0) * pass.scale;
            if ((halos && !text.halo) || high.x < 0 || high.y < 0 || low.x > output_.size.x || low.y > output_.size.y)
                continue;
            atlas_.forEachQuad(*text.block, text.origin * pass.scale - pass.corner, pass.scale,
                               halos ? picture.background.faded(text.color.opacity() * look::haloOpacity) : text.color,
                               halos ? look::haloWidth * pass.scale : 0, add);
        }
    };
    addAll(true);
    const size_t haloVertices = vertices.size();
    runs.emplace_back(0, 0);
    addAll(false);
    if (vertices.empty()) return;

    text_.use();
    glUniform2f(text_["targetSize"], static_cast<float>(output_.size.x), static_cast<float>(output_.size.y));
    glBindVertexArray(textArray_.id());
    glBindBuffer(GL_ARRAY_BUFFER, textBuffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STREAM_DRAW);
    setAttribute(0, 4, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, corner));
    setAttribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
    glEnable(GL_BLEND);
    GLint first = 0;
    for (const auto& [texture, count] : runs) {
        // With no background to paint, a halo clears its surroundings.
        glBlendFunc(transparent && static_cast<size_t>(first) < haloVertices ? GL_ZERO : GL_ONE,
                    GL_ONE_MINUS_SRC_ALPHA);
        glBindTexture(GL_TEXTURE_2D, texture);
        glDrawArrays(GL_TRIANGLES, std::exchange(first, first + count), count);
    }
}

bool Renderer::drawTile(const Picture& picture, const Pass& pass, const glm::ivec2& size, bool transparent) {
    const int samples = pass.exact ? 2 : 1;
    const bool needsMoreBits = hasFaintLayers(picture);
    Target& target = pass.exact || needsMoreBits ? fine_ : output_;
    target.bind(size * samples, needsMoreBits ? GL_RGBA16 : GL_RGBA8);
    const glm::vec4 clear =
        transparent ? glm::vec4(0)
                    : glm::vec4(picture.background.r, picture.background.g, picture.background.b, 255) / 255.0F;
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(clear.r, clear.g, clear.b, clear.a);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const Pass fine{pass.corner * static_cast<double>(samples), pass.scale * samples, pass.exact, pass.background,
                    pass.abandoned};
    for (const PanePicture& pane : picture.panes) {
        if (!painter_.paint(pane, target, fine)) return false;
    }
    if (&target != &output_) {
        // Halfway between four texels, a linear filter is their mean.
        output_.bind(size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer.id());
        glBlitFramebuffer(0, 0, target.size.x, target.size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    drawTexts(picture, pass, transparent);
    return true;
}

bool Renderer::draw(const Picture& picture, double scale, Quality quality, const std::function<bool()>& abandoned) {
    const glm::ivec2 size = pixelSize(picture, scale);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const bool exact = quality == Quality::Still && 2 * std::max(size.x, size.y) <= largest;
    const bool finished = drawTile(picture, {{}, scale, exact, picture.background, abandoned}, size, false);
    if (finished) painter_.sweep();
    return finished;
}

Image Renderer::read() const {
    Image image(output_.size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer());
    glReadPixels(0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < image.size.y / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.size.x, &image.at(0, image.size.y - 1 - y));
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw GlError(error == GL_OUT_OF_MEMORY ? "the graphics driver is out of memory"
                                                : "the graphics driver reports error " + std::to_string(error));
    return image;
}

Image Renderer::capture(const Picture& picture, double scale, bool transparent) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const glm::ivec2 whole = pixelSize(picture, scale);
    const glm::ivec2 tile = glm::min(whole, std::min(2048, largest / 2));
    Image image(tile == whole ? glm::ivec2(0) : whole);
    for (int y = 0; y < whole.y; y += tile.y) {
        for (int x = 0; x < whole.x; x += tile.x) {
            atlas_.trim();
            drawTile(picture, {{x, y}, scale, true, picture.background}, tile, transparent);
            Image part = read();
            for (int row = 0; tile != whole && row < std::min(tile.y, whole.y - y); ++row)
                std::copy_n(&part.at(0, row), std::min(tile.x, whole.x - x), &image.at(x, y + row));
            if (tile == whole) image = std::move(part);
        }
    }
    painter_.sweep();
    if (transparent) image.unpremultiply();
    return image;
}

} // namespace vecscope
