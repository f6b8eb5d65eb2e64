#pragma once

#include "text/color.hpp"

#include <glm/vec2.hpp>

#include <vector>

namespace vecscope {

constexpr int largestImageSide = 16384;

/// By rows from the top.
struct Image {
    glm::ivec2 size{};
    std::vector<Color> pixels;

    explicit Image(glm::ivec2 imageSize = {}) : size(imageSize), pixels(static_cast<size_t>(size.x) * size.y) {}

    [[nodiscard]] Color& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
    [[nodiscard]] const Color& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }

    /// Renderers give colours that are multiplied by their alpha; files hold them as they are.
    void unpremultiply() {
        for (Color& p : pixels) {
            const auto straight = [&](int channel) {
                return static_cast<std::uint8_t>(std::min((channel * 255 + p.a / 2) / p.a, 255));
            };
            if (p.a > 0 && p.a < 255) p = {straight(p.r), straight(p.g), straight(p.b), p.a};
        }
    }
};

} // namespace vecscope
