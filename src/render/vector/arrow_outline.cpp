#include "render/vector/arrow_outline.hpp"

#include <numbers>

namespace vecscope {

PaintedPath strokeFigure(std::span<const glm::dvec2> points, const Stroke& like, double dashPhase) {
    PaintedPath figure{{},
                       like.color,
                       {},
                       like.width,
                       like.dashed ? std::optional(std::fmod(dashPhase, look::dashPeriod)) : std::nullopt,
                       !like.dashed && like.color.isOpaque()};
    appendPath(figure.path, points, false);
    return figure;
}

/// The same sums as in stroke.vert.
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
    const glm::dvec2 across = at(0, 1) - start_;
    Gradient gradient{{across * 2.0 * halfWidth, along_, at(0, -halfWidth)}, {}, {}};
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
        ring.push_back(at(length_ - headLength_ + baseDepth_ * std::cos(angle), headRadius_ * std::sin(angle)));
    }
    if (withTip) ring.push_back(at(length_, 0));
    return convexHull(ring);
}

std::vector<PaintedPath> ArrowOutline::figures(double from, double to, bool shaded) const {
    // Stretches overlap a little, so that no seam shows between them.
    const double begin = from > 0 ? from * length_ - 0.3 : 0;
    const double end = to * length_ + 0.3;
    const double neck = length_ - headLength_;
    std::vector<PaintedPath> result;
    if (to == 1 || end > neck - baseDepth_) {
        const bool isTiny = headRadius_ < 3.5;
        result.push_back(
            {pathOf({isTiny && baseDepth_ < headLength_
                         ? Ring{at(neck, -headRadius_), at(length_, 0), at(neck, headRadius_), at(neck - baseDepth_, 0)}
                         : headOutline(true)}),
             arrow_.color});
        if (shaded && !isTiny) result.back().gradient = shading(headRadius_);
        // Parts of a translucent arrow must not overlap, or they would blend twice.
        if (shaded && showsBase_ && baseDepth_ > 1 && arrow_.color.isOpaque())
            result.push_back({pathOf({headOutline(false)}), arrow_.color.shaded(look::arrowBaseLight)});
        const double low = from > 0 ? begin : -headRadius_ - 1;
        const double high = to < 1 ? end : length_ + headRadius_;
        const double reach = headRadius_ + 1;
        for (PaintedPath& figure : result) {
            if (to < 1 || low > neck - baseDepth_)
                figure.clip = pathOf({{at(low, -reach), at(high, -reach), at(high, reach), at(low, reach)}});
        }
    }
    if (begin >= neck) return result;
    PaintedPath shaft = strokeFigure(
        std::array{at(begin, 0), at(std::min(end, neck + (arrow_.color.isOpaque() ? 0.3 : -baseDepth_)), 0)}, arrow_,
        begin);
    shaft.roundEnds = shaft.roundEnds && from == 0 && end >= neck;
    if (shaded && arrow_.width >= 2) shaft.gradient = shading(arrow_.width / 2);
    result.insert(showsBase_ ? result.end() : result.begin(), std::move(shaft));
    return result;
}

} // namespace vecscope
