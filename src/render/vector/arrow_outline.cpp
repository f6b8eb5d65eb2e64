#include "render/vector/arrow_outline.hpp"

#include <numbers>

namespace vecscope {

PaintedPath strokedPath(std::span<const glm::dvec2> points, const Stroke& style, double dashPhase) {
    PaintedPath painted{
        .color = style.color, .strokeWidth = style.width, .roundEnds = !style.dashed && style.color.isOpaque()};
    if (style.dashed) painted.dashPhase = std::fmod(dashPhase, look::dashPeriod);
    appendPath(painted.path, points, false);
    return painted;
}

/// The head is a cone of a fixed size on screen. As the arrow tilts towards the eye or away from it, the cone gets
/// shorter and its base opens into an ellipse. stroke.vert has the same sums.
ArrowOutline::ArrowOutline(const Arrow& arrow, const Lens& lens)
    : arrow_(arrow), start_(lens.toPixel(arrow.from)), along_(lens.toPixel(arrow.to) - start_),
      length_(glm::length(along_)) {
    along_ = length_ > 1e-4 ? along_ / length_ : glm::dvec2(1, 0);
    const double tilt =
        arrow.to == arrow.from ? 0 : -glm::dot(glm::normalize(arrow.to - arrow.from), lens.towardsViewer(arrow.to));
    const double shrink = std::clamp(look::longestHeadShare * glm::distance(arrow.from, arrow.to) /
                                         (lens.pixelAt(arrow.to) * arrow.headLength()),
                                     look::smallestHeadScale, 1.0);
    const double mostTilt =
        glm::mix(1.0, look::steepestHeadCosine, std::min(length_ / (arrow.headLength() * shrink), 1.0));
    const double cosine = std::clamp(tilt, -mostTilt, mostTilt);
    headLength_ = std::min(arrow.headLength() * shrink * std::sqrt(std::max(1 - cosine * cosine, 0.0)), length_);
    headRadius_ = arrow.headRadius() * shrink;
    baseDepth_ = std::max(headRadius_ * std::abs(cosine), look::thinnestHeadBase);
    showsBase_ = cosine > 0;
}

Gradient ArrowOutline::shading(double halfWidth) const {
    const glm::dvec2 across = pixelAt(0, 1) - start_;
    Gradient gradient{{across * 2.0 * halfWidth, along_, pixelAt(0, -halfWidth)}, {}, {}};
    for (const double share : {-1.0, -0.7, 0.0, 0.7, 1.0}) {
        const glm::dvec3 normal{across.x * share, -across.y * share, std::sqrt(1 - share * share)};
        gradient.stops.push_back({(share + 1) / 2, arrow_.color.shaded(look::arrowLighting(normal)).withOpacity(1)});
    }
    return gradient;
}

Ring ArrowOutline::headOutline(bool withTip) const {
    constexpr int corners = 28;
    Ring ring;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        ring.push_back(pixelAt(length_ - headLength_ + baseDepth_ * std::cos(angle), headRadius_ * std::sin(angle)));
    }
    if (withTip) ring.push_back(pixelAt(length_, 0));
    return convexHull(ring);
}

std::vector<PaintedPath> ArrowOutline::paths(double from, double to, bool shaded) const {
    // Intervals overlap a little, so that no seam shows between them.
    const double begin = from > 0 ? from * length_ - 0.3 : 0;
    const double end = to * length_ + 0.3;
    const double neck = length_ - headLength_;
    std::vector<PaintedPath> result;
    if (to == 1 || end > neck - baseDepth_) {
        const bool isTiny = headRadius_ < 3.5;
        // Four corners are enough for a tiny head that is seen from the side.
        const bool isKite = isTiny && baseDepth_ < headLength_;
        const Ring head = isKite ? Ring{pixelAt(neck, -headRadius_), pixelAt(length_, 0), pixelAt(neck, headRadius_),
                                        pixelAt(neck - baseDepth_, 0)}
                                 : headOutline(true);
        result.push_back({.path = pathOf({head}), .color = arrow_.color});
        if (shaded && !isTiny) result.back().gradient = shading(headRadius_);
        // Parts of a translucent arrow must not overlap, or they would blend twice.
        if (shaded && showsBase_ && baseDepth_ > 1 && arrow_.color.isOpaque())
            result.push_back({pathOf({headOutline(false)}), arrow_.color.shaded(look::arrowBaseLight)});
        const double low = from > 0 ? begin : -headRadius_ - 1;
        const double high = to < 1 ? end : length_ + headRadius_;
        const double reach = headRadius_ + 1;
        for (PaintedPath& painted : result) {
            if (to < 1 || low > neck - baseDepth_)
                painted.clip =
                    pathOf({{pixelAt(low, -reach), pixelAt(high, -reach), pixelAt(high, reach), pixelAt(low, reach)}});
        }
    }
    if (begin >= neck) return result;
    PaintedPath shaft = strokedPath(
        std::array{pixelAt(begin, 0), pixelAt(std::min(end, neck + (arrow_.color.isOpaque() ? 0.3 : -baseDepth_)), 0)},
        arrow_, begin);
    shaft.roundEnds = shaft.roundEnds && from == 0 && end >= neck;
    if (shaded && arrow_.width >= 2) shaft.gradient = shading(arrow_.width / 2);
    result.insert(showsBase_ ? result.end() : result.begin(), std::move(shaft));
    return result;
}

} // namespace vecscope
