#pragma once

#include <algorithm>
#include <cstdint>

namespace vecscope {

/// sRGB, with straight alpha.
struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    static constexpr std::uint8_t channel(double share) {
        return static_cast<std::uint8_t>((std::clamp(share, 0.0, 1.0) * 510 + 1) / 2);
    }
    static constexpr Color fromRgb(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    [[nodiscard]] constexpr std::uint32_t rgb() const { return std::uint32_t{r} << 16U | std::uint32_t{g} << 8U | b; }
    [[nodiscard]] constexpr double opacity() const { return a / 255.0; }
    [[nodiscard]] constexpr bool isOpaque() const { return a == 255; }
    [[nodiscard]] constexpr Color withOpacity(double opacity) const { return {r, g, b, channel(opacity)}; }
    [[nodiscard]] constexpr Color faded(double by) const { return withOpacity(opacity() * by); }

    /// Darker below 1, and towards white above it.
    [[nodiscard]] constexpr Color shaded(double light) const {
        const auto lit = [&](double x) {
            return channel(x / 255 * std::min(light, 1.0) + (1 - x / 255) * std::max(light - 1, 0.0));
        };
        return {lit(r), lit(g), lit(b), a};
    }
    /// The same, except that a shadow deepens the hue, so that a pale colour does not turn grey.
    [[nodiscard]] constexpr Color shadedInHue(double light) const {
        if (light >= 1) return shaded(light);
        const double strongest = std::max({r, g, b, std::uint8_t{1}});
        const auto lit = [&](double x) {
            return channel(x / 255 * (1 - 0.7 * (1 - light)) * (1 - 2 * (1 - light) * (1 - x / strongest)));
        };
        return {lit(r), lit(g), lit(b), a};
    }
    [[nodiscard]] constexpr Color mixed(Color other, double share) const {
        const auto between = [&](double x, double y) { return channel((x + (y - x) * share) / 255); };
        return {between(r, other.r), between(g, other.g), between(b, other.b), a};
    }
    bool operator==(const Color&) const = default;
};

} // namespace vecscope
