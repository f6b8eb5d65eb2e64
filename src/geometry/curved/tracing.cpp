// Adaptive sampling of a curve. A stretch is divided until a point within it lies on its chord. The ends of a stretch
// across a jump or a pole never come together, and that is how a break is found.
#include "geometry/curved/tracing.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace vecscope {
namespace {

class CurveTracer {
public:
    CurveTracer(const std::function<glm::dvec3(double)>& curve, const Aabb& box, int fineness)
        : curve_(curve), box_(box), tolerance_(1.0 / (60 * fineness)),
          size_(glm::max(box.max - box.min, 1e-6 * largestComponent(box.max - box.min))) {}

    std::vector<PointChain> run(const Interval& range, int stretches, double mostSamples) {
        Sample from = sampleAt(range.low);
        reach(from, false);
        for (int i = 1; i <= stretches; ++i) {
            // Uneven steps, so that a wave cannot hide between them.
            const Sample to = sampleAt(range.at(i == stretches ? 1 : (i + 0.3 * std::sin(2.4 * i)) / stretches));
            samplesLeft_ = std::min(samplesLeft_ + mostSamples / stretches, mostSamples);
            if (i == 1) samplesLeft_ += mostSamples / 4;
            divide(from, to, 0);
            from = to;
        }
        std::erase_if(chains_, [](const PointChain& chain) { return chain.size() < 2; });
        return std::move(chains_);
    }

private:
    struct Sample {
        double t;
        glm::dvec3 point;
    };

    Sample sampleAt(double t) {
        --samplesLeft_;
        return {t, curve_(t)};
    }

    void reach(const Sample& sample, bool isJoined) {
        if (!isDrawable(sample.point)) return;
        if (!isJoined || chains_.empty()) chains_.emplace_back();
        chains_.back().push_back(sample.point);
    }

    void divide(const Sample& from, const Sample& to, int depth) {
        constexpr int deepest = 44;
        constexpr double share = 0.47;
        const bool areDefined = isDrawable(from.point) && isDrawable(to.point);
        if (depth == deepest || samplesLeft_ <= 0) {
            const double longestJoin = depth == deepest ? 4 * tolerance_ : 0.05;
            return reach(to, areDefined && glm::length((to.point - from.point) / size_) < longestJoin);
        }
        const Sample middle = sampleAt(glm::mix(from.t, to.t, share));
        if (!isDrawable(from.point) && !isDrawable(to.point) && !isDrawable(middle.point)) return;
        if (areDefined && isDrawable(middle.point)) {
            const glm::dvec3 stray = glm::abs(middle.point - glm::mix(from.point, to.point, share));
            const glm::dvec3 chord = (to.point - from.point) / size_;
            const glm::dvec3 offset = (middle.point - from.point) / size_;
            const double along = glm::dot(offset, chord) / glm::dot(chord, chord);
            const bool isStraight = glm::length(stray / size_) <= tolerance_ ||
                                    (along > 0.3 && along < 0.65 && glm::length(offset - along * chord) <= tolerance_);
            if (isStraight) return reach(to, true);
            const glm::dvec3 low = glm::min(from.point, glm::min(to.point, middle.point)) - stray;
            const glm::dvec3 high = glm::max(from.point, glm::max(to.point, middle.point)) + stray;
            if (depth > 1 && (glm::any(glm::greaterThan(low, box_.max)) || glm::any(glm::lessThan(high, box_.min))))
                return reach(to, false);
        }
        divide(from, middle, depth + 1);
        divide(middle, to, depth + 1);
    }

    const std::function<glm::dvec3(double)>& curve_;
    Aabb box_;
    double tolerance_; ///< As a share of the box.
    glm::dvec3 size_;
    double samplesLeft_ = 0;
    std::vector<PointChain> chains_;
};

/// The shares of the way from a to b between which a segment is within the box, by the method of Liang and Barsky.
Interval partWithin(const glm::dvec3& a, const glm::dvec3& b, const Aabb& box) {
    Interval part{0, 1};
    for (int i = 0; i < 3; ++i) {
        if (std::max(a[i], b[i]) < box.min[i] || std::min(a[i], b[i]) > box.max[i]) return {1, 0};
        if (a[i] == b[i]) continue;
        const double toMin = (box.min[i] - a[i]) / (b[i] - a[i]);
        const double toMax = (box.max[i] - a[i]) / (b[i] - a[i]);
        part = {std::max(part.low, std::min(toMin, toMax)), std::min(part.high, std::max(toMin, toMax))};
    }
    return part;
}

} // namespace

std::vector<PointChain> tracedCurve(const std::function<glm::dvec3(double)>& curve, const Interval& range,
                                    const Aabb& box, int fineness, double steps) {
    const double mostSamples = std::min(800.0 * fineness, stepsOfAPicture / steps);
    return CurveTracer(curve, box, fineness).run(range, 4 * fineness, mostSamples);
}

std::vector<PointChain> clippedChains(const std::vector<PointChain>& chains, const Aabb& box) {
    const double slack = 1e-12 * (largestComponent(box.min) + largestComponent(box.max));
    const Aabb loose{box.min - slack, box.max + slack};
    std::vector<PointChain> parts;
    for (const PointChain& chain : chains) {
        if (chain.size() == 1 && !partWithin(chain[0], chain[0], loose).isEmpty()) parts.push_back(chain);
        bool isOpen = false;
        for (size_t i = 1; i < chain.size(); ++i) {
            const Interval part = partWithin(chain[i - 1], chain[i], loose);
            if (!part.isEmpty()) {
                if (!isOpen) parts.push_back({glm::mix(chain[i - 1], chain[i], part.low)});
                parts.back().push_back(glm::mix(chain[i - 1], chain[i], part.high));
            }
            isOpen = !part.isEmpty() && part.high == 1;
        }
    }
    // A curve that comes back to its start, but for rounding, is closed.
    for (PointChain& part : parts) {
        if (glm::distance(part.front(), part.back()) <= slack) part.back() = part.front();
    }
    return parts;
}

} // namespace vecscope
