// The distance between two convex shapes, after Gilbert, Johnson and Keerthi (A fast procedure for computing the
// distance between complex objects in three-dimensional space, 1988). A simplex of up to four points of the shapes'
// difference walks towards the origin. Its nearest point is a pair of points of the shapes, and so bounds the distance
// from above. Each direction that is probed bounds it from below. The answer is read from those two bounds alone, so
// a mistake in the walk can cost the answer but cannot make it wrong.
//
// A point at distance δ from the origin gives its direction only to within ε / δ, so in doubles the walk may stall on
// gaps below √ε. It then starts again with twice the digits.

#include "geometry/queries/convex_pair.hpp"

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/wide_real.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

using DifferenceVertex = MinkowskiDifference::Vertex;

/// A point in the hull of the simplex, as a weight for each of its vertices.
template <class T> struct HullPoint {
    Vec3<T> point{};
    std::array<T, 4> weights{};
};

/// The point nearest to the origin on the face that has the vertices in `mask`, or on a side of it that has `newest`.
template <class T> HullPoint<T> nearestOnFace(const std::array<Vec3<T>, 4>& vertices, unsigned mask, size_t newest) {
    std::array<size_t, 3> others{};
    std::array<Vec3<T>, 3> e{};
    size_t count = 0;
    const Vec3<T>& a = vertices.at(newest);
    for (size_t i = 0; i < newest; ++i) {
        if ((mask >> i & 1U) == 0) continue;
        others.at(count) = i;
        e.at(count++) = vertices.at(i) - a;
    }

    // The origin's foot on the face's line, plane or space is a + Σ shares·e / whole, by Cramer's rule.
    std::array<T, 3> shares{};
    T whole(1);
    Vec3<T> normal{};
    if (count == 1) {
        shares[0] = -dot(a, e[0]);
        whole = dot(e[0], e[0]);
    } else if (count == 2) {
        normal = cross(e[0], e[1]);
        shares = {dot(cross(e[1], a), normal), dot(cross(a, e[0]), normal), T(0)};
        whole = dot(normal, normal);
    } else if (count == 3) {
        normal = cross(e[0], e[1]);
        shares = {-dot(a, cross(e[1], e[2])), -dot(a, cross(e[2], e[0])), -dot(a, normal)};
        whole = dot(e[2], normal);
    }
    HullPoint<T> foot;
    foot.weights.at(newest) = T(1);
    unsigned outside = 0;
    for (size_t i = 0; i < count; ++i) {
        const T weight = static_cast<double>(whole) == 0 ? T(0) : shares.at(i) / whole;
        foot.weights.at(others.at(i)) = weight;
        foot.weights.at(newest) = foot.weights.at(newest) - weight;
        if (!(T(0) < weight)) outside |= 1U << others.at(i);
    }
    // Only rounding can put the foot beyond the side that lacks the newest vertex.
    if (outside == 0 && foot.weights.at(newest) < T(0)) outside = mask;
    if (outside == 0) {
        if (count < 2) foot.point = a + e[0] * (shares[0] / whole);
        if (count == 2) foot.point = normal * (dot(a, normal) / whole);
        return foot;
    }
    std::optional<HullPoint<T>> best;
    for (size_t i = 0; i < newest; ++i) {
        if ((outside >> i & 1U) == 0) continue;
        const HullPoint<T> onSide = nearestOnFace(vertices, mask & ~(1U << i), newest);
        if (!best || dot(onSide.point, onSide.point) < dot(best->point, best->point)) best = onSide;
    }
    return *best;
}

class SimplexWalk {
public:
    explicit SimplexWalk(MinkowskiDifference& difference) : difference_(difference) {}

    /// Walks from a fresh simplex, in the arithmetic T, until the bounds meet, which returns true, or it gets no
    /// further.
    template <class T> bool walk(glm::dvec3 direction, int mostSteps) {
        std::array<DifferenceVertex, 4> simplex{};
        size_t count = 0;
        double lastDistance = std::numeric_limits<double>::infinity();
        for (int step = 0; step < mostSteps; ++step) {
            simplex.at(count) = difference_.probe(direction);
            if (isSettled()) return true;
            std::array<Vec3<T>, 4> vertices{};
            for (size_t i = 0; i <= count; ++i) vertices.at(i) = widened<T>(simplex.at(i).point);
            const HullPoint<T> hull = nearestOnFace(vertices, (1U << count) - 1, count);

            DifferenceVertex blend;
            size_t kept = 0;
            for (size_t i = 0; i <= count; ++i) {
                const auto weight = static_cast<double>(hull.weights.at(i));
                if (!(weight > 0)) continue;
                blend.point += weight * simplex.at(i).point;
                blend.onFirst += weight * simplex.at(i).onFirst;
                blend.onSecond += weight * simplex.at(i).onSecond;
                simplex.at(kept++) = simplex.at(i);
            }
            count = kept;
            if (glm::length(blend.point) <= distance() + 4 * unitRoundoff) nearest_ = blend;
            if (isSettled()) return true;

            const glm::dvec3 point = narrowed(hull.point);
            const double length = glm::length(point);
            const bool stalls = std::is_same_v<T, double> && length >= lastDistance;
            if (count == 0 || count == 4 || !(length > 0) || stalls) return false;
            lastDistance = length;
            direction = -point / length;
        }
        return false;
    }

    /// The best pair of points so far, and how far apart they are.
    [[nodiscard]] const DifferenceVertex& nearest() const { return nearest_; }
    [[nodiscard]] double distance() const { return glm::length(nearest_.point); }

private:
    [[nodiscard]] bool isSettled() const {
        return distance() <= difference_.tolerance() / 2 ||
               distance() + difference_.leastOverlap() <= MinkowskiDifference::fineAccuracy;
    }

    MinkowskiDifference& difference_;
    DifferenceVertex nearest_{glm::dvec3(std::numeric_limits<double>::infinity())};
};

[[noreturn]] void failForWantOfProof() {
    throw ArithmeticFault("the iteration found neither a common point nor a separating direction that it could prove");
}

} // namespace

MinkowskiDifference::MinkowskiDifference(const ConvexBody& first, const ConvexBody& second)
    : first_(first), second_(second), offset_(first.anchor() - second.anchor()) {
    const double extent =
        std::max({first.size() + second.size(), std::abs(offset_.x), std::abs(offset_.y), std::abs(offset_.z)});
    if (!std::isfinite(extent)) throw ArithmeticFault("the numbers are too large for float64");
    if (extent > 0) unit_ = std::ldexp(1.0, std::ilogb(extent));
    offset_ /= unit_;
    if (glm::length(offset_) > 0) bestAxis_ = -glm::normalize(offset_);
}

MinkowskiDifference::Vertex MinkowskiDifference::probe(const glm::dvec3& direction) {
    Vertex vertex{.onFirst = first_.support(direction) / unit_, .onSecond = second_.support(-direction) / unit_};
    vertex.point = offset_ + (vertex.onFirst - vertex.onSecond);
    if (const double overlap = glm::dot(vertex.point, direction); overlap < leastOverlap_) {
        leastOverlap_ = overlap;
        bestAxis_ = direction;
    }
    return vertex;
}

glm::dvec3 MinkowskiDifference::tidyAxis() {
    const glm::dvec3 found = bestAxis_;
    const glm::dvec3 tidy =
        glm::normalize(glm::mix(found, glm::dvec3(0), glm::lessThan(glm::abs(found), glm::dvec3(1e-5))));
    return (glm::dot(probe(tidy).point, tidy) <= leastOverlap_ + fineAccuracy ? tidy : found) + 0.0;
}

Contact contactOf(const Shape& first, const Shape& second, Depth depth) {
    // A sphere or capsule is its centre or axis with a margin, and on those the walk ends in a few steps.
    ConvexBody a(first);
    ConvexBody b(second);
    const double marginA = a.shrinkToCore();
    const double marginB = b.shrinkToCore();
    MinkowskiDifference difference(a, b);
    const double unit = difference.unit();
    const double margin = (marginA + marginB) / unit;
    const double tolerance = difference.tolerance();

    SimplexWalk walk(difference);
    if (!walk.walk<double>(difference.bestAxis(), 100)) walk.walk<WideReal>(difference.bestAxis(), 1000);
    const double distance = walk.distance();
    const bool coresMeet = distance <= tolerance;
    if (!coresMeet && !(distance + difference.leastOverlap() <= MinkowskiDifference::coarseAccuracy))
        failForWantOfProof();

    Contact contact{.hit = distance - margin <= tolerance, .tolerance = tolerance * unit};
    const double reach = coresMeet || margin == 0 ? 0 : std::min(1 / distance, 1 / margin);
    contact.onFirst = a.anchor() + (unit * walk.nearest().onFirst - marginA * reach * walk.nearest().point);
    contact.onSecond = b.anchor() + (unit * walk.nearest().onSecond + marginB * reach * walk.nearest().point);
    if (!contact.hit) {
        if (!(-difference.leastOverlap() - margin > tolerance / 2)) failForWantOfProof();
        contact.gap = (distance - margin) * unit;
        contact.axis = difference.tidyAxis();
        return contact;
    }
    if (depth == Depth::Skipped) return contact;

    const double atLeast = margin + (coresMeet ? provedDepth(difference) : -distance);
    const double atMost = margin + difference.leastOverlap();
    contact.boundary = atMost <= tolerance;
    if (!contact.boundary && !(atLeast > 0)) failForWantOfProof();
    if (contact.boundary || atMost - atLeast <= tolerance + MinkowskiDifference::coarseAccuracy) {
        contact.depth = contact.boundary ? 0 : atMost * unit;
        contact.axis = difference.tidyAxis();
    }
    return contact;
}

} // namespace vecscope
