#include "render/image.hpp"

#include <cstring>

namespace vecscope {

// The loops take whole words, which lets the compiler use vector instructions.
static_assert(std::bit_cast<std::uint32_t>(Color{1, 2, 3, 4}) == 0x04030201U);

bool Image::isOpaque() const {
    std::uint32_t shared = ~0U;
    for (const Color& pixel : pixels) {
        std::uint32_t word = 0;
        std::memcpy(&word, &pixel, sizeof word);
        shared &= word;
    }
    return std::bit_cast<Color>(shared).isOpaque();
}

void Image::unpremultiply() {
    for (Color& p : pixels) {
        const auto straight = [&](int channel) {
            return static_cast<std::uint8_t>(std::min((channel * 255 + p.a / 2) / p.a, 255));
        };
        if (p.a > 0 && p.a < 255) p = {straight(p.r), straight(p.g), straight(p.b), p.a};
    }
}

void Image::convertFromWords() {
    for (Color& pixel : pixels) {
        std::uint32_t word = 0;
        std::memcpy(&word, &pixel, sizeof word);
        word = (word & 0xFF00FF00U) | (word >> 16U & 0xFFU) | (word & 0xFFU) << 16U;
        std::memcpy(static_cast<void*>(&pixel), &word, sizeof word);
    }
}

} // namespace vecscope
