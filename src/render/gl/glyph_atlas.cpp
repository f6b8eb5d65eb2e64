#include "render/gl/glyph_atlas.hpp"

#include <glm/common.hpp>

namespace vecscope {

GlyphQuad GlyphAtlas::store(const GlyphBitmap& bitmap) {
    constexpr int usualSide = 512;
    if (!pages_.empty() && cursor_.x + bitmap.size.x > pages_.back().side)
        cursor_ = {0, cursor_.y + std::exchange(shelfHeight_, 0)};
    if (pages_.empty() || std::max(cursor_.y + bitmap.size.y, bitmap.size.x) > pages_.back().side) {
        const int side = std::max({usualSide, bitmap.size.x, bitmap.size.y});
        pages_.push_back({makeTexture(glm::ivec2(side), GL_RGBA8), side});
        cursor_ = {0, 0};
        shelfHeight_ = 0;
    }
    std::vector<Color> texels;
    texels.reserve(bitmap.coverage.size());
    for (const std::uint8_t coverage : bitmap.coverage) texels.push_back({255, 255, 255, coverage});
    const Page& page = pages_.back();
    glBindTexture(GL_TEXTURE_2D, page.texture.id());
    if (!texels.empty())
        glTexSubImage2D(GL_TEXTURE_2D, 0, cursor_.x, cursor_.y, bitmap.size.x, bitmap.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                        texels.data());
    const auto side = static_cast<float>(page.side);
    const GlyphQuad quad{.texture = page.texture.id(),
                         .low = bitmap.corner,
                         .high = bitmap.corner + bitmap.size,
                         .texelLow = glm::vec2(cursor_) / side,
                         .texelHigh = glm::vec2(cursor_ + bitmap.size) / side};
    cursor_.x += bitmap.size.x;
    shelfHeight_ = std::max(shelfHeight_, bitmap.size.y);
    return quad;
}

void GlyphAtlas::forEachQuad(const TextBlock& block, glm::dvec2 origin, double scale, Color color, double spread,
                             const std::function<void(const GlyphQuad&)>& visit) {
    // A glyph is kept at three subpixel positions across, and stands on a whole pixel so that its baseline is sharp.
    constexpr double shiftsInAPixel = 3;
    constexpr double largestGlyphPx = 4000;
    const auto colorOf = [&](const std::optional<Color>& own) {
        return own && spread == 0 ? own->faded(color.opacity()) : color;
    };
    origin.y = std::round(origin.y);
    for (const TextBlock::Glyph& glyph : block.glyphs) {
        const glm::dvec2 size = glyph.size * scale;
        if (glyph.text == " " || size.y > largestGlyphPx) continue;
        const double x = std::round((origin.x + glyph.at.x * scale) * shiftsInAPixel) / shiftsInAPixel;
        const glm::vec2 pixel(std::floor(x), std::round(origin.y + glyph.at.y * scale));
        const double shift = x - std::floor(x);
        const auto eighths = [](double value) { return static_cast<int>(std::lround(value * 8)); };
        const auto [found, isNew] = known_.try_emplace({.font = glyph.font,
                                                        .glyph = glyph.index,
                                                        .width = eighths(size.x),
                                                        .height = eighths(size.y),
                                                        .shift = eighths(shift),
                                                        .spread = eighths(spread)});
        if (isNew) found->second = store(fonts_.rasterize(glyph.font, glyph.index, size, shift, spread));
        GlyphQuad quad = found->second;
        quad.low += pixel;
        quad.high += pixel;
        quad.color = colorOf(glyph.color);
        visit(quad);
    }
    for (const TextBlock::Rule& rule : block.rules) {
        if (!solid_) solid_ = store({{3, 3}, {}, std::vector<std::uint8_t>(9, 255)});
        const glm::vec2 texel = (solid_->texelLow + solid_->texelHigh) / 2.0F;
        const glm::vec2 low = glm::round(origin + rule.corner * scale - spread);
        const glm::vec2 size = glm::max(glm::round(rule.size * scale + 2 * spread), 1.0);
        visit({.texture = solid_->texture,
               .low = low,
               .high = low + size,
               .texelLow = texel,
               .texelHigh = texel,
               .color = colorOf(rule.color)});
    }
}

void GlyphAtlas::trim() {
    constexpr size_t mostPages = 24;
    if (pages_.size() <= mostPages) return;
    known_.clear();
    solid_.reset();
    pages_.clear();
}

} // namespace vecscope
