#pragma once

#include "base/color.hpp"
#include "system/bulk.hpp"

#include <glm/vec2.hpp>

#include <bit>
#include <vector>

namespace vecscope {

constexpr int largestImageSide = 16384;

/// By rows from the top.
struct Image {
    using Pixels = std::vector<Color, BulkAllocator<Color>>;

    glm::ivec2 size{};
    Pixels pixels;

    /// Its pixels are not cleared.
    explicit Image(glm::ivec2 imageSize = {}) : size(imageSize), pixels(static_cast<size_t>(size.x) * size.y) {}

    [[nodiscard]] Color& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
    [[nodiscard]] const Color& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }

    [[nodiscard]] bool isOpaque() const;

    /// Renderers give colours that are multiplied by their alpha; files hold them as they are.
    void unpremultiply();
    /// Takes pixels that are 0xAARRGGBB words, as Cairo's are, to colours.
    void convertFromWords();
};

} // namespace vecscope
