// How deeply two convex shapes overlap, by the expanding polytope algorithm (van den Bergen, Proximity queries and
// penetration depth computation on 3D game objects, 2001). The depth is the distance from the origin to the surface of
// the shapes' difference. A polytope grows within the difference, always through its face that is nearest to the
// origin. That face bounds the depth from below, and each direction that is probed bounds it from above.
//
// The faces become slivers. So the corners are rounded to a grid on which twice the digits give a face's normal
// exactly, and the doubtful cases of which side a point is on are decided with that.

#include "geometry/numbers/wide_real.hpp"
#include "geometry/queries/convex_pair.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>

namespace vecscope {
namespace {

class ExpandingPolytope {
public:
    struct Face {
        glm::dvec3 normal{}; ///< Unit, outwards.
        double offset = 0;   ///< How far the origin is behind the face.
        std::array<size_t, 3> corners{};
    };

    /// The fourth point must be behind the triangle of the first three.
    explicit ExpandingPolytope(const std::array<glm::dvec3, 4>& tetrahedron) {
        for (const glm::dvec3& point : tetrahedron) points_.push_back(onGrid(point));
        faces_ = {faceOf(0, 1, 2), faceOf(1, 0, 3), faceOf(2, 1, 3), faceOf(0, 2, 3)};
    }

    [[nodiscard]] Face nearestFace() const { return *std::ranges::min_element(faces_, {}, &Face::offset); }

    /// Replaces the faces that the point sees with a fan from the point to their rim. False, and of no further use, if
    /// those faces do not form one patch.
    bool add(const glm::dvec3& anywhere) {
        const glm::dvec3 point = onGrid(anywhere);
        const size_t facesBefore = faces_.size();
        rim_.clear();
        for (size_t index = 0; index < faces_.size();) {
            if (!sees(point, faces_[index])) {
                ++index;
                continue;
            }
            const std::array<size_t, 3> corners = faces_[index].corners;
            for (size_t i = 0; i < 3; ++i) {
                const size_t from = corners.at(i);
                const size_t to = corners.at((i + 1) % 3);
                const auto twin = std::ranges::find(rim_, std::pair(to, from));
                if (twin != rim_.end()) rim_.erase(twin);
                else rim_.emplace_back(from, to);
            }
            faces_[index] = faces_.back();
            faces_.pop_back();
        }
        points_.push_back(point);
        for (const auto& [from, to] : rim_) faces_.push_back(faceOf(from, to, points_.size() - 1));
        return !rim_.empty() && faces_.size() <= facesBefore + 2;
    }

    static Vec3<WideReal> areaVector(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
        return cross(widened<WideReal>(b) - widened<WideReal>(a), widened<WideReal>(c) - widened<WideReal>(a));
    }

private:
    static glm::dvec3 onGrid(const glm::dvec3& point) { return glm::round(point * 0x1p50) * 0x1p-50; }

    [[nodiscard]] Face faceOf(size_t a, size_t b, size_t c) const {
        const glm::dvec3 area = narrowed(areaVector(points_[a], points_[b], points_[c]));
        const double length = glm::length(area);
        if (length == 0) return {{}, std::numeric_limits<double>::infinity(), {a, b, c}};
        return {area / length, glm::dot(area, points_[a]) / length, {a, b, c}};
    }

    [[nodiscard]] bool sees(const glm::dvec3& point, const Face& face) const {
        const double height = glm::dot(point, face.normal) - face.offset;
        if (std::abs(height) > 1e-14) return height > 0;
        const glm::dvec3& a = points_[face.corners[0]];
        const Vec3<WideReal> area = areaVector(a, points_[face.corners[1]], points_[face.corners[2]]);
        const WideReal volume = dot(area, widened<WideReal>(point) - widened<WideReal>(a));
        return static_cast<double>(volume) > 1e-30 * glm::length(narrowed(area));
    }

    std::vector<glm::dvec3> points_;
    std::vector<Face> faces_;
    std::vector<std::pair<size_t, size_t>> rim_;
};

/// Of the points that lie farthest each way along some directions, the one that `measure` makes largest.
template <class Measure> glm::dvec3 widestProbe(MinkowskiDifference& difference,
                                                std::initializer_list<glm::dvec3> directions, const Measure& measure) {
    std::optional<glm::dvec3> best;
    for (const glm::dvec3& direction : directions) {
        for (const double side : {1.0, -1.0}) {
            const glm::dvec3 point = difference.probe(side * direction).point;
            if (!best || measure(point) > measure(*best)) best = point;
        }
    }
    return *best;
}

} // namespace

double provedDepth(MinkowskiDifference& difference) {
    constexpr int mostSteps = 400;
    // This also stops a difference that is flat, since a probe across it finds no overlap.
    const auto onlyTouch = [&] { return difference.leastOverlap() <= difference.tolerance(); };

    const glm::dmat3 axes(1);
    const glm::dvec3 a = difference.probe(difference.bestAxis()).point;
    const glm::dvec3 b =
        widestProbe(difference, {axes[0], axes[1], axes[2]}, [&](const glm::dvec3& p) { return glm::distance(p, a); });
    if (onlyTouch()) return 0;
    const glm::dvec3 across = perpendicularTo(b - a);
    const glm::dvec3 c = widestProbe(difference, {across, glm::normalize(glm::cross(b - a, across))},
                                     [&](const glm::dvec3& p) { return glm::length(glm::cross(p - a, b - a)); });
    if (onlyTouch()) return 0;
    const glm::dvec3 normal = glm::normalize(narrowed(ExpandingPolytope::areaVector(a, b, c)));
    const glm::dvec3 d =
        widestProbe(difference, {normal}, [&](const glm::dvec3& p) { return std::abs(glm::dot(p - a, normal)); });
    if (onlyTouch()) return 0;

    ExpandingPolytope polytope(glm::dot(d - a, normal) < 0 ? std::array{a, b, c, d} : std::array{b, a, c, d});
    for (int step = 0;; ++step) {
        const ExpandingPolytope::Face face = polytope.nearestFace();
        const glm::dvec3 point = difference.probe(face.normal).point;
        const double accuracy = MinkowskiDifference::fineAccuracy + 1e-12 * face.offset;
        if (onlyTouch() || difference.leastOverlap() - face.offset <= accuracy || step == mostSteps) return face.offset;
        if (!polytope.add(point)) return face.offset;
    }
}

} // namespace vecscope
