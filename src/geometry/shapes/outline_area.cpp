// The even–odd area by strips. Between the x of one corner and the next, no edge starts or ends. Counted from below,
// the inside lies between the first edge and the second, the third and the fourth, and so on. So the area under each
// edge is taken away and added in turn, and an edge changes its sign wherever it crosses another. The area depends
// continuously on the corners, so a tie that rounding breaks either way does no harm.

#include "geometry/shapes/outline_area.hpp"

#include "geometry/numbers/bounded.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace vecscope {
namespace {

/// The area of an outline that goes round its mean point once and never turns back, as a convex one or a star does.
std::optional<double> areaOfStar(const std::vector<glm::dvec2>& points) {
    glm::dvec2 middle(0);
    for (const glm::dvec2& p : points) middle += p / static_cast<double>(points.size());
    double doubled = 0;
    size_t halfTurns = 0;
    for (size_t i = 0; i < points.size(); ++i) {
        const glm::dvec2 a = points[i] - middle;
        const glm::dvec2 b = points[(i + 1) % points.size()] - middle;
        const double turn = a.x * b.y - a.y * b.x;
        if (a == b) continue;
        if (turn == 0 || (doubled != 0 && (turn < 0) != (doubled < 0))) return std::nullopt;
        doubled += turn;
        if ((a.y > 0) != (b.y > 0)) ++halfTurns;
    }
    return halfTurns == 2 ? std::optional(std::abs(doubled) / 2) : std::nullopt;
}

class StripSweep {
public:
    explicit StripSweep(const std::vector<glm::dvec2>& points) {
        for (size_t i = 0; i < points.size(); ++i) {
            const glm::dvec2& a = points[i];
            const glm::dvec2& b = points[(i + 1) % points.size()];
            if (a.x != b.x) waiting_.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
            borders_.push_back(a.x);
        }
        std::ranges::sort(waiting_, std::greater(), [](const Edge& edge) { return edge.left.x; });
        std::ranges::sort(borders_);
        borders_.erase(std::unique(borders_.begin(), borders_.end()), borders_.end());
    }

    double area() {
        double sum = 0;
        for (size_t i = 0; i + 1 < borders_.size(); ++i) {
            enterStrip(borders_[i], borders_[i + 1]);
            sum += meanHeightInStrip() * (borders_[i + 1] - borders_[i]);
        }
        return sum;
    }

private:
    struct Edge {
        glm::dvec2 left, right;
        double start = 0, end = 0; ///< Its y at the two sides of the strip.
        size_t rank = 0;           ///< Its place from below, where it enters the strip.

        /// The area under it, from the strip's start to this share of its width, which counts as 1.
        [[nodiscard]] double under(double share) const { return share * (start + (end - start) * share / 2); }
    };
    struct Swap {
        size_t rank;
        double share;
        double under;
    };

    void enterStrip(double from, double to) {
        std::erase_if(active_, [&](const Edge& edge) { return edge.right.x <= from; });
        for (Edge& edge : active_) edge.start = edge.end;
        for (; !waiting_.empty() && waiting_.back().left.x <= from; waiting_.pop_back()) {
            Edge edge = waiting_.back();
            edge.start = edge.left.y;
            charge(active_.size() / 4);
            active_.insert(std::ranges::upper_bound(active_, edge.start, {}, &Edge::start), edge);
        }
        charge(active_.size());
        for (size_t i = 0; i < active_.size(); ++i) {
            Edge& edge = active_[i];
            edge.end =
                edge.right.y - (edge.right.y - edge.left.y) * ((edge.right.x - to) / (edge.right.x - edge.left.x));
            edge.rank = i;
        }
    }

    /// Sorts the edges for the strip's far side by insertion, in which each exchange is a crossing.
    double meanHeightInStrip() {
        const auto signOf = [](size_t place) { return place % 2 == 0 ? -1.0 : 1.0; };
        swaps_.clear();
        for (size_t i = 1; i < active_.size(); ++i) {
            for (size_t k = i; k > 0 && active_[k].end < active_[k - 1].end; --k) {
                const Edge& lower = active_[k - 1];
                const Edge& upper = active_[k];
                const double share =
                    (upper.start - lower.start) / (upper.start - lower.start + (lower.end - upper.end));
                swaps_.push_back({lower.rank, share, lower.under(share)});
                swaps_.push_back({upper.rank, share, upper.under(share)});
                std::swap(active_[k - 1], active_[k]);
                charge(20);
            }
        }
        std::ranges::sort(swaps_, {}, [](const Swap& swap) { return std::pair(swap.rank, swap.share); });
        double sum = 0;
        for (size_t i = 0, earlier = 0; i < swaps_.size(); ++i) {
            earlier = i > 0 && swaps_[i - 1].rank == swaps_[i].rank ? earlier + 1 : 0;
            sum += 2 * signOf(swaps_[i].rank + earlier) * swaps_[i].under;
        }
        for (size_t i = 0; i < active_.size(); ++i) sum += signOf(i) * active_[i].under(1);
        return sum;
    }

    void charge(size_t work) {
        constexpr size_t mostWork = 40'000'000;
        work_ += work;
        if (work_ > mostWork) throw ArithmeticFault("the outline is too intricate to find where it crosses itself");
    }

    std::vector<double> borders_;
    std::vector<Edge> waiting_; ///< The leftmost last.
    std::vector<Edge> active_;  ///< Those in the strip, from below.
    std::vector<Swap> swaps_;
    size_t work_ = 0;
};

} // namespace

int dominantAxis(const glm::dvec3& normal) {
    const glm::dvec3 size = glm::abs(normal);
    if (size.x > std::max(size.y, size.z)) return 0;
    return size.y > size.z ? 1 : 2;
}

double evenOddArea(std::span<const glm::dvec3> corners, const glm::dvec3& normal) {
    // Its shadow on the coordinate plane that shows it largest.
    const glm::dvec3 size = glm::abs(normal);
    const int dropped = dominantAxis(normal);
    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    for (const glm::dvec3& corner : corners) {
        const glm::dvec3 offset = corner - corners[0];
        points.emplace_back(offset[(dropped + 1) % 3], offset[(dropped + 2) % 3]);
    }
    const auto star = areaOfStar(points);
    return (star ? *star : StripSweep(points).area()) / size[dropped];
}

} // namespace vecscope
