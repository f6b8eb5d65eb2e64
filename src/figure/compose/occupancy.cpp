#include "figure/compose/occupancy.hpp"

#include <span>

namespace vecscope {
namespace {

int inkWeightOf(const Stroke& stroke) {
    if (stroke.dashed) return 2;
    // A label may lie over ticks and other hairlines.
    if (stroke.width < 1.25 && !stroke.showsWhenHidden) return 0;
    return stroke.width < 1.5 ? 2 : 3;
}

} // namespace

Occupancy::Occupancy(const PanePicture& pane)
    : rect_(pane.lens.rect), cellPx_(std::max(4.0, std::max(rect_.size.x, rect_.size.y) / 500)),
      cells_(glm::ivec2(rect_.size / cellPx_) + 1), sums_(static_cast<size_t>(cells_.x + 1) * (cells_.y + 1)),
      taken_(sums_.size()) {
    const Lens& lens = pane.lens;
    static constexpr size_t mostInked = 4000;
    const auto firstOf = [](const auto& all) { return std::span(all).first(std::min(all.size(), mostInked)); };
    size_t inked = 0;
    for (const Stroke& stroke : pane.staged.strokes) {
        const int weight = inkWeightOf(stroke);
        if (weight > 0 && inked++ < mostInked) inkLine(lens.toPixel(stroke.from), lens.toPixel(stroke.to), weight);
    }
    for (const Arrow& arrow : firstOf(pane.staged.arrows)) {
        const glm::dvec2 tail = lens.toPixel(arrow.from);
        const glm::dvec2 tip = lens.toPixel(arrow.to);
        inkLine(tail, tip, arrow.width < 1.5 ? 2 : 5);
        const double headShare = std::min(0.6 * arrow.headLength() / (glm::distance(tail, tip) + 1e-9), 1.0);
        inkDisc(tip + (tail - tip) * headShare, 0.7 * arrow.headRadius());
    }
    for (const Dot& dot : firstOf(pane.staged.dots)) {
        if (lens.isInFront(dot.at)) inkDisc(lens.toPixel(dot.at), 0.8 * dot.radius);
    }
    // From here on each cell holds the sum of all above and left of it.
    for (int y = 1; y <= cells_.y; ++y) {
        for (int x = 1; x <= cells_.x; ++x)
            sums_[indexOf(x, y)] += sums_[indexOf(x - 1, y)] + sums_[indexOf(x, y - 1)] - sums_[indexOf(x - 1, y - 1)];
    }
}

int Occupancy::inkIn(const Rect& box) const {
    const auto [low, high] = cellsOf(box);
    return sums_[indexOf(high.x, high.y)] - sums_[indexOf(low.x, high.y)] - sums_[indexOf(high.x, low.y)] +
           sums_[indexOf(low.x, low.y)];
}

double Occupancy::takenIn(const Rect& box) const {
    const auto [low, high] = cellsOf(box);
    int count = 0;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) count += taken_[indexOf(x, y)];
    }
    return count / std::max(1.0, static_cast<double>((high.x - low.x) * (high.y - low.y)));
}

void Occupancy::take(const Rect& box) {
    const auto [low, high] = cellsOf(box);
    for (int y = low.y; y < high.y; ++y)
        std::fill(taken_.data() + indexOf(low.x, y), taken_.data() + indexOf(high.x, y), 1);
}

std::pair<glm::ivec2, glm::ivec2> Occupancy::cellsOf(const Rect& box) const {
    const auto cellOf = [&](const glm::dvec2& pixel) {
        return glm::ivec2(glm::clamp((pixel - rect_.origin) / cellPx_, glm::dvec2(0), glm::dvec2(cells_)));
    };
    return {cellOf(box.origin), cellOf(box.origin + box.size + cellPx_)};
}

void Occupancy::inkPoint(const glm::dvec2& pixel, int weight) {
    if (!rect_.contains(pixel)) return;
    const glm::ivec2 cell = glm::ivec2((pixel - rect_.origin) / cellPx_) + 1;
    int& ink = sums_[indexOf(cell.x, cell.y)];
    ink = std::max(ink, weight);
}

void Occupancy::inkLine(const glm::dvec2& from, const glm::dvec2& to, int weight) {
    constexpr double mostSamples = 2000;
    const int steps = 1 + static_cast<int>(std::fmin(glm::distance(from, to) / cellPx_, mostSamples));
    for (int i = 0; i <= steps; ++i) inkPoint(glm::mix(from, to, static_cast<double>(i) / steps), weight);
}

void Occupancy::inkDisc(const glm::dvec2& center, double radius) {
    constexpr int weight = 8;
    for (const double y : {-1, 0, 1}) {
        for (const double x : {-1, 0, 1}) inkPoint(center + radius * glm::dvec2(x, y), weight);
    }
}

} // namespace vecscope
