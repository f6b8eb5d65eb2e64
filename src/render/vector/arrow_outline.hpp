#pragma once

#include "render/vector/artwork.hpp"
#include "render/vector/region.hpp"

namespace vecscope {

/// A stroke through these pixels, in the style of `style`.
[[nodiscard]] PaintedPath strokedPath(std::span<const glm::dvec2> points, const Stroke& style, double dashPhase);

/// An arrow's outline on screen.
class ArrowOutline {
public:
    ArrowOutline(const Arrow& arrow, const Lens& lens);

    /// The part of the arrow between two shares of its length on screen. Without `shaded`, it has one colour.
    [[nodiscard]] std::vector<PaintedPath> paths(double from, double to, bool shaded) const;

private:
    /// Both distances are in pixels, from the arrow's tail.
    [[nodiscard]] glm::dvec2 pixelAt(double along, double across) const {
        return start_ + along_ * along + glm::dvec2(-along_.y, along_.x) * across;
    }
    [[nodiscard]] Gradient shading(double halfWidth) const;
    [[nodiscard]] Ring headOutline(bool withTip) const;

    const Arrow& arrow_;
    glm::dvec2 start_, along_;
    double length_ = 0, headLength_ = 0, headRadius_ = 0, baseDepth_ = 0;
    bool showsBase_ = false;
};

} // namespace vecscope
