// Cuts a polygon that may cross itself into trapezoids, by the sweep of Bentley and Ottmann (1979).
//
// A level line moves up through the polygon, and the edges that it meets are kept in order from left to right. By the
// even–odd rule the inside lies between the first and the second, the third and the fourth, and so on. The order
// changes only at a corner, or where two neighbours cross; a trapezoid ends when its left edge gets another partner.
//
// Rounding cannot make the sweep fail. Whether two edges must swap is decided at the top of the lower one, which
// gives the same answer each time, so they swap at most once, and an edge that was put in wrongly moves to its place.
#include "geometry/mesh/even_odd_fill.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <queue>
#include <tuple>

namespace vecscope {
namespace {

/// The outline as seen along the axis that is nearest to its normal, which keeps its winding or mirrors it.
std::vector<glm::dvec2> seenFlat(std::span<const glm::dvec3> outline) {
    const glm::dvec3 size = glm::abs(normalOfOutline(outline));
    int dropped = size.y >= size.x ? 1 : 0;
    if (size.z >= size.x && size.z >= size.y) dropped = 2;
    std::vector<glm::dvec2> points;
    points.reserve(outline.size());
    for (const glm::dvec3& corner : outline) {
        const glm::dvec3 offset = corner - outline[0];
        points.emplace_back(offset[(dropped + 1) % 3], offset[(dropped + 2) % 3]);
    }
    return points;
}

class TrapezoidSweep {
public:
    explicit TrapezoidSweep(std::span<const glm::dvec3> outline) : outline_(outline), points_(seenFlat(outline)) {
        const auto count = static_cast<std::uint32_t>(points_.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t next = (i + 1) % count;
            edges_.push_back(comesBefore(i, next) ? Edge{i, next} : Edge{next, i});
        }
    }

    std::vector<glm::dvec3> run() {
        constexpr size_t mostCrossings = 500'000;
        std::vector<std::uint32_t> corners(points_.size());
        std::iota(corners.begin(), corners.end(), 0);
        std::ranges::sort(corners, [&](std::uint32_t a, std::uint32_t b) { return comesBefore(a, b); });
        size_t crossed = 0;
        for (const std::uint32_t corner : corners) {
            while (!crossings_.empty() && std::get<0>(crossings_.top()) <= points_[corner].y) {
                const auto [height, left, right] = crossings_.top();
                crossings_.pop();
                height_ = height;
                if (passCrossing(left, right) && ++crossed > mostCrossings) return {};
            }
            height_ = points_[corner].y;
            passCorner(corner);
        }
        return std::move(triangles_);
    }

private:
    static constexpr std::uint32_t noEdge = UINT32_MAX;

    struct Edge {
        std::uint32_t bottom = 0, top = 0; ///< Corners of the outline.
        bool isActive = false;             ///< The line meets it.
        std::uint32_t partner = noEdge;    ///< The right side of the open trapezoid whose left side this is.
        double partnerSince = 0;           ///< The height at which that trapezoid begins.
    };
    /// The height, the left edge and the right edge.
    using Crossing = std::tuple<double, std::uint32_t, std::uint32_t>;

    [[nodiscard]] bool comesBefore(std::uint32_t a, std::uint32_t b) const {
        return std::tie(points_[a].y, points_[a].x, a) < std::tie(points_[b].y, points_[b].x, b);
    }

    /// How far up an edge a height is. A level edge counts as being at its right end.
    [[nodiscard]] double shareAt(const Edge& edge, double height) const {
        const double bottom = points_[edge.bottom].y;
        const double top = points_[edge.top].y;
        return height >= top ? 1 : (height - bottom) / (top - bottom);
    }
    [[nodiscard]] double xAt(std::uint32_t index, double height) const {
        const Edge& edge = edges_[index];
        return glm::mix(points_[edge.bottom].x, points_[edge.top].x, shareAt(edge, height));
    }
    [[nodiscard]] glm::dvec3 positionAt(const Edge& edge, double height) const {
        return glm::mix(outline_[edge.bottom], outline_[edge.top], shareAt(edge, height));
    }

    [[nodiscard]] size_t placeFor(double x) const {
        // Rounding may leave the order slightly off, which std::partition_point does not allow.
        size_t low = 0;
        for (size_t high = active_.size(); low < high;) {
            const size_t middle = (low + high) / 2;
            if (xAt(active_[middle], height_) < x) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    /// Of an active edge: it is at or near where it belongs.
    [[nodiscard]] size_t placeOf(std::uint32_t edge) const {
        const size_t guess = placeFor(xAt(edge, height_));
        for (size_t step = 0;; ++step) {
            if (guess + step < active_.size() && active_[guess + step] == edge) return guess + step;
            if (step < guess && active_[guess - step - 1] == edge) return guess - step - 1;
        }
    }

    void setPartner(Edge& left, std::uint32_t partner) {
        if (left.partner == partner) return;
        if (left.partner != noEdge && left.partnerSince < height_) {
            const Edge& right = edges_[left.partner];
            const glm::dvec3 a = positionAt(left, left.partnerSince);
            const glm::dvec3 b = positionAt(right, left.partnerSince);
            const glm::dvec3 c = positionAt(right, height_);
            const glm::dvec3 d = positionAt(left, height_);
            if (a != b) triangles_.insert(triangles_.end(), {a, b, c});
            if (c != d) triangles_.insert(triangles_.end(), {a, c, d});
        }
        left.partner = partner;
        left.partnerSince = height_;
    }

    void watchForCrossing(std::uint32_t left, std::uint32_t right) {
        const double top = std::min(points_[edges_[left].top].y, points_[edges_[right].top].y);
        const double overshoot = xAt(left, top) - xAt(right, top);
        if (!(overshoot > 0)) return;
        const double gap = std::max(xAt(right, height_) - xAt(left, height_), 0.0);
        crossings_.emplace(std::clamp(glm::mix(height_, top, gap / (gap + overshoot)), height_, top), left, right);
    }

    /// After the places from `first` to `last` have changed, pairs their edges anew.
    void repair(size_t first, size_t last) {
        for (size_t i = first - std::min<size_t>(first, 1); i <= last && i < active_.size(); ++i) {
            const bool hasNext = i + 1 < active_.size();
            setPartner(edges_[active_[i]], i % 2 == 0 && hasNext ? active_[i + 1] : noEdge);
            if (hasNext) watchForCrossing(active_[i], active_[i + 1]);
        }
    }

    /// False if the two are no longer neighbours.
    bool passCrossing(std::uint32_t left, std::uint32_t right) {
        if (!edges_[left].isActive || !edges_[right].isActive) return false;
        const size_t place = placeOf(left);
        if (place + 1 == active_.size() || active_[place + 1] != right) return false;
        std::swap(active_[place], active_[place + 1]);
        repair(place, place + 1);
        return true;
    }

    void passCorner(std::uint32_t corner) {
        const auto before = static_cast<std::uint32_t>((corner + edges_.size() - 1) % edges_.size());
        size_t first = SIZE_MAX;
        size_t last = 0;
        for (const std::uint32_t index : {before, corner}) {
            Edge& edge = edges_[index];
            size_t place = first;
            if (edge.isActive) place = placeOf(index);
            else if (first == SIZE_MAX) place = placeFor(points_[corner].x);
            const auto at = active_.begin() + static_cast<std::ptrdiff_t>(place);
            if (edge.isActive) active_.erase(at);
            else active_.insert(at, index);
            edge.isActive = !edge.isActive;
            setPartner(edge, noEdge);
            first = std::min(first, place);
            last = std::max(last, place + 1);
        }
        repair(first, last);
    }

    std::span<const glm::dvec3> outline_;
    std::vector<glm::dvec2> points_;
    std::vector<Edge> edges_; ///< Edge i joins corner i to the next.
    std::vector<std::uint32_t> active_;
    std::priority_queue<Crossing, std::vector<Crossing>, std::greater<>> crossings_;
    double height_ = 0;
    std::vector<glm::dvec3> triangles_;
};

} // namespace

glm::dvec3 normalOfOutline(std::span<const glm::dvec3> outline) {
    glm::dvec3 sum(0);
    for (size_t i = 1; i + 1 < outline.size(); ++i) {
        const glm::dvec3 part = glm::cross(outline[i] - outline[0], outline[i + 1] - outline[0]);
        sum += glm::dot(part, sum) < 0 ? -part : part;
    }
    return sum;
}

bool isConvexOutline(std::span<const glm::dvec3> outline) {
    const std::vector<glm::dvec2> points = seenFlat(outline);
    std::vector<glm::dvec2> sides;
    for (size_t i = 0; i < points.size(); ++i) {
        const glm::dvec2 side = points[(i + 1) % points.size()] - points[i];
        if (side != glm::dvec2(0)) sides.push_back(side);
    }
    const auto rises = [](const glm::dvec2& side) { return side.y > 0 || (side.y == 0 && side.x > 0); };
    bool turnsLeft = false;
    bool turnsRight = false;
    size_t reversals = 0;
    for (size_t i = 0; i < sides.size(); ++i) {
        const glm::dvec2& next = sides[(i + 1) % sides.size()];
        const double turn = sides[i].x * next.y - sides[i].y * next.x;
        turnsLeft = turnsLeft || turn > 0;
        turnsRight = turnsRight || turn < 0;
        if (rises(sides[i]) != rises(next)) ++reversals;
    }
    // A pentagram turns one way too, but goes up and down twice.
    return !(turnsLeft && turnsRight) && reversals <= 2;
}

std::vector<glm::dvec3> evenOddFill(std::span<const glm::dvec3> outline) {
    return outline.size() < 3 ? std::vector<glm::dvec3>() : TrapezoidSweep(outline).run();
}

} // namespace vecscope
