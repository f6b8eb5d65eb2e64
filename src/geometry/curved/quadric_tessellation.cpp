// Conics and quadrics from their canonical forms, so that they are smooth and their grid lines are the sections that a
// textbook draws. All parameters are first limited to what the box can show, which keeps a huge ellipse as smooth as a
// small one.
#include "geometry/curved/tracing.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <numbers>

namespace vecscope {
namespace {

using std::numbers::pi;

/// A piece of a plane curve.
struct Branch {
    std::function<glm::dvec2(double)> at;
    Interval range;
};

class QuadricTessellator {
public:
    QuadricTessellator(const Quadric& quadric, const Aabb& box, int fineness)
        : q_(quadric), box_(box), fineness_(fineness), cellsAStrip_(std::max(1, (fineness + 6) / 12)) {
        for (const glm::dvec3& corner : box.corners()) corners_.push_back(q_.toCanonical(corner));
        own_ = boundsOf(corners_);
    }

    Tessellation run() {
        using Kind = Quadric::Kind;
        if (q_.kind == Kind::Empty) return {};
        if (q_.kind == Kind::Point) return {.curves = {{q_.origin}}};
        if (q_.dimensions == 2) return {.curves = conic()};
        if (q_.kind == Kind::Line)
            return {.curves = {{q_.fromCanonical({0, 0, own_.min.z}), q_.fromCanonical({0, 0, own_.max.z})}}};
        if (q_.kind == Kind::HyperbolicParaboloid) addSaddle();
        else if (q_.rank() == 3 || q_.kind == Kind::EllipticParaboloid || q_.kind == Kind::EllipticCylinder)
            addStackOfEllipses();
        else addCylinder();
        sheet_.clipTo(box_);
        return sheet_.finish();
    }

private:
    [[nodiscard]] Interval rangeAlong(int axis) const { return {own_.min[axis], own_.max[axis]}; }

    /// The angles at which ellipses about the third axis, with the given two axes, can be in the box.
    [[nodiscard]] Interval anglesFor(int first, int second) const {
        const auto angleOf = [&](const glm::dvec3& x) {
            return std::atan2(x[second] / q_.semiAxis(second), x[first] / q_.semiAxis(first));
        };
        const double middle = angleOf((own_.min + own_.max) / 2.0);
        Interval angles{middle, middle};
        for (const glm::dvec3& corner : corners_) {
            const double angle = middle + std::remainder(angleOf(corner) - middle, 2 * pi);
            angles = {std::min(angles.low, angle), std::max(angles.high, angle)};
        }
        return angles.width() < pi / 2 ? angles : Interval{0, 2 * pi};
    }

    /// The conic, or the section of a cylinder, in the first two canonical coordinates.
    [[nodiscard]] std::vector<Branch> branches() const {
        const double a = q_.semiAxis(0);
        const Interval ys = rangeAlong(1);
        if (q_.isParabolic) {
            const double reach = a * std::sqrt(std::max(ys.high, 0.0));
            return {{[a](double x) { return glm::dvec2(x, x / a * (x / a)); },
                     {std::max(own_.min.x, -reach), std::min(own_.max.x, reach)}}};
        }
        const double b = q_.rank() > 1 ? q_.semiAxis(1) : 0;
        if (q_.squares[1] > 0)
            return {{[=](double t) { return glm::dvec2(a * std::cos(t), b * std::sin(t)); }, anglesFor(0, 1)}};
        std::vector<Branch> both;
        for (const double side : {1.0, -1.0}) {
            if (q_.rank() == 1) {
                if (q_.constant != 0 || side > 0)
                    both.push_back({[x = side * a * q_.constant](double y) { return glm::dvec2(x, y); }, ys});
            } else if (q_.constant == 0) {
                both.push_back({[=](double y) { return glm::dvec2(side * y * a / b, y); },
                                limitedTo(ys, largestAlong(0) * b / a)});
            } else {
                const double reach = std::acosh(std::max(largestAlong(0) / a, 1.0));
                both.push_back({[=](double t) { return glm::dvec2(side * a * std::cosh(t), b * std::sinh(t)); },
                                limitedTo({std::asinh(ys.low / b), std::asinh(ys.high / b)}, reach)});
            }
        }
        return both;
    }

    [[nodiscard]] double largestAlong(int axis) const { return std::max(-own_.min[axis], own_.max[axis]); }
    static Interval limitedTo(const Interval& range, double reach) {
        return {std::max(range.low, -reach), std::min(range.high, reach)};
    }

    [[nodiscard]] std::vector<PointChain> conic() const {
        std::vector<PointChain> chains;
        for (const Branch& branch : branches()) {
            if (!(branch.range.width() > 0)) continue;
            const auto inTheWorld = [&](double t) { return q_.fromCanonical({branch.at(t), 0}); };
            for (PointChain& chain : tracedCurve(inTheWorld, branch.range, box_, fineness_, 5))
                chains.push_back(std::move(chain));
        }
        return chains;
    }

    [[nodiscard]] Sheet::Sample sampleAt(const glm::dvec3& x) const {
        glm::dvec3 gradient = 2.0 * q_.squares * x;
        if (q_.isParabolic) gradient[q_.rank()] = -1;
        return {q_.fromCanonical(x), q_.axes * gradient};
    }

    /// Over the largest rectangle about the vertex that keeps it in the box, unless that would leave too little of it.
    /// A saddle that stands upright but turned, as z = x y does, is left for the box to cut, and so covers all its
    /// floor.
    void addSaddle() {
        const auto surface = [&](double x, double y) {
            return sampleAt({x, y, q_.squares.x * x * x + q_.squares.y * y * y});
        };
        std::array ranges{rangeAlong(0), rangeAlong(1)};
        const glm::dvec2 reach(
            std::min(q_.semiAxis(0) * std::sqrt(std::max(own_.max.z, 0.0)), std::min(-own_.min.x, own_.max.x)),
            std::min(q_.semiAxis(1) * std::sqrt(std::max(-own_.min.z, 0.0)), std::min(-own_.min.y, own_.max.y)));
        const auto fits = [&](double scale) {
            for (int i = 0; i < 9; ++i) {
                const glm::dvec2 at = scale * reach * glm::dvec2(glm::ivec2(i % 3, i / 3) - 1);
                if (const glm::dvec3 p = surface(at.x, at.y).position; glm::clamp(p, box_.min, box_.max) != p)
                    return false;
            }
            return true;
        };
        constexpr double parallel = 1 - 1e-9;
        const bool isTurned = std::abs(q_.axes[2].z) > parallel && largestComponent(q_.axes[0]) < parallel;
        if (!isTurned && fits(0.3) && std::min(reach.x, reach.y) > 0) {
            const double scale = lastWhere(fits, 0.3, 1);
            ranges = {Interval::around(0, scale * reach.x), Interval::around(0, scale * reach.y)};
        }
        sheet_.addPatch(surface, {ranges[0], 12, cellsAStrip_}, {ranges[1], 12, cellsAStrip_});
    }

    void addCylinder() {
        const bool isFlat = !q_.isParabolic && (q_.rank() == 1 || q_.constant == 0);
        for (const Branch& branch : branches()) {
            if (!(branch.range.width() > 0)) continue;
            const glm::dvec2 along = branch.at(1) - branch.at(0);
            const auto surface = [&](double t, double z) {
                Sheet::Sample sample = sampleAt({branch.at(t), z});
                if (isFlat) sample.normal = q_.axes * glm::dvec3(along.y, -along.x, 0);
                return sample;
            };
            sheet_.addPatch(surface, {branch.range, 12, isFlat ? 1 : cellsAStrip_}, {rangeAlong(2), 8, 1});
        }
    }

    /// The scale of an ellipse of the stack and its height. The parameter is 0 at the waist or the tip, and c is the
    /// semi-axis along the stack.
    [[nodiscard]] glm::dvec2 profileAt(double s, double c) const {
        switch (q_.kind) {
        case Quadric::Kind::Ellipsoid: return {s == pi / 2 || s == -pi / 2 ? 0 : std::cos(s), c * std::sin(s)};
        case Quadric::Kind::OneSheet: return {std::cosh(s), c * std::sinh(s)};
        case Quadric::Kind::TwoSheets: return {std::sinh(s), c * std::cosh(s)};
        case Quadric::Kind::Cone: return {s, c * s};
        case Quadric::Kind::EllipticParaboloid: return {s, s * s};
        default: return {1, s};
        }
    }

    /// The inverse of that height. Where there is no such height, it gives the nearest.
    [[nodiscard]] double parameterOfHeight(double height, double c) const {
        switch (q_.kind) {
        case Quadric::Kind::Ellipsoid: return std::asin(std::clamp(height / c, -1.0, 1.0));
        case Quadric::Kind::OneSheet: return std::asinh(height / c);
        case Quadric::Kind::TwoSheets: return std::acosh(std::max(height / c, 1.0));
        case Quadric::Kind::Cone: return std::max(height / c, 0.0);
        case Quadric::Kind::EllipticParaboloid: return std::sqrt(std::max(height, 0.0));
        default: return height;
        }
    }

    /// The axis along which the ellipses are stacked. That of an ellipsoid is the one nearest to z.
    [[nodiscard]] int stackingAxis() const {
        if (q_.kind == Quadric::Kind::TwoSheets) return 0;
        if (q_.kind != Quadric::Kind::Ellipsoid) return 2;
        return std::ranges::max(std::array{2, 1, 0}, {}, [&](int i) { return std::abs(q_.axes[i].z); });
    }

    void addStackOfEllipses() {
        const int axis = stackingAxis();
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        const double c = axis < q_.rank() ? q_.semiAxis(axis) : 1;
        const glm::dvec3 u = q_.axes[first] * q_.semiAxis(first);
        const glm::dvec3 v = q_.axes[second] * q_.semiAxis(second);
        const glm::dvec3 halfWidths = glm::sqrt(u * u + v * v);
        const double widest =
            std::hypot(largestAlong(first) / q_.semiAxis(first), largestAlong(second) / q_.semiAxis(second));
        const bool hasTwoParts = q_.kind == Quadric::Kind::TwoSheets || q_.kind == Quadric::Kind::Cone;
        for (const double side : {1.0, -1.0}) {
            if (side < 0 && !hasTwoParts) break;
            const Interval heights = side > 0 ? rangeAlong(axis) : -rangeAlong(axis);
            Interval range{parameterOfHeight(heights.low, c), parameterOfHeight(heights.high, c)};
            const auto fits = [&](double s) {
                const glm::dvec2 ring = profileAt(s, c);
                const glm::dvec3 offset = q_.origin + q_.axes[axis] * (side * ring.y) - (box_.min + box_.max) / 2.0;
                return glm::all(
                    glm::lessThanEqual(glm::abs(offset) + ring.x * halfWidths, (box_.max - box_.min) / 2.0));
            };
            const auto isNarrow = [&](double s) { return profileAt(s, c).x <= widest; };
            // It ends at the last ellipse that fits the box, unless that would leave too little of it.
            const double start = std::clamp(0.0, range.low, range.high);
            const auto endTowards = [&](double limit) {
                const double visible = lastWhere(isNarrow, start, limit);
                return fits(start)
                           ? glm::mix(start, visible,
                                      std::max(0.3, (lastWhere(fits, start, visible) - start) / (visible - start)))
                           : visible;
            };
            if (q_.kind != Quadric::Kind::Ellipsoid)
                range = {range.low < start ? endTowards(range.low) : start,
                         range.high > start ? endTowards(range.high) : start};
            if (!(range.width() > 0)) continue;
            const auto surface = [&](double angle, double s) {
                const glm::dvec2 ring = profileAt(s, c);
                glm::dvec3 x;
                x[first] = ring.x * q_.semiAxis(first) * std::cos(angle);
                x[second] = ring.x * q_.semiAxis(second) * std::sin(angle);
                x[axis] = side * ring.y;
                return sampleAt(x);
            };
            const bool isStraight = q_.kind == Quadric::Kind::Cone || q_.kind == Quadric::Kind::EllipticCylinder;
            sheet_.addPatch(surface, {anglesFor(first, second), 12, cellsAStrip_ * 3 / 2},
                            {range, hasTwoParts ? 5 : 8, isStraight ? (cellsAStrip_ + 1) / 2 : cellsAStrip_});
        }
    }

    /// By bisection, from a parameter that passes the test towards another.
    static double lastWhere(const std::function<bool(double)>& test, double from, double to) {
        if (test(to)) return to;
        for (int i = 0; i < 50; ++i) (test((from + to) / 2) ? from : to) = (from + to) / 2;
        return from;
    }

    const Quadric& q_;
    Aabb box_;
    int fineness_;
    int cellsAStrip_;
    std::vector<glm::dvec3> corners_; ///< Of the box, in canonical coordinates.
    Aabb own_;                        ///< Round those corners.
    Sheet sheet_;
};

} // namespace

Tessellation tessellationOf(const Quadric& quadric, const Aabb& box, int fineness) {
    return QuadricTessellator(quadric, box, fineness).run();
}

} // namespace vecscope
