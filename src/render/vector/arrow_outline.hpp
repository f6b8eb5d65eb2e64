#pragma once

#include "render/vector/artwork.hpp"
#include "render/vector/region.hpp"

namespace vecscope {

/// A stroke through these pixels, in the style of `like`.
[[nodiscard]] PaintedPath strokeFigure(std::span<const glm::dvec2> points, const Stroke& like, double dashPhase);

/// An arrow's outline on screen.
class ArrowOutline {
public:
    ArrowOutline(const Arrow& arrow, const Lens& lens);

    /// What lies between two shares of its length on screen. Without `shaded`, in one colour.
    [[nodiscard]] std::vector<PaintedPath> figures(double from, double to, bool shaded) const;

private:
    [[nodiscard]] glm::dvec2 at(double along, double across) const {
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
