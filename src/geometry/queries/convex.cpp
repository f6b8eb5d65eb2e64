// The nearest point of a distorted round shape. Each is an ellipsoid swept along a segment, so the problem splits in
// two. The nearest point of one ellipsoid is the root of a secular equation, which Newton's method reaches from below
// (Moré and Sorensen, Computing a trust region step, 1983). The distance is convex along the sweep, so its slope has
// one root, which is kept in a bracket. Both are found to the last digits, however thin the shape is.

#include "geometry/queries/convex.hpp"

#include "geometry/numbers/bounded.hpp"
#include "geometry/queries/convex_pair.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cassert>

namespace vecscope {
namespace {

/// Where an increasing function passes 0, or the end that comes nearest. False position, in its Illinois form, with
/// bisection wherever that is slow.
template <class Function> double rootOfIncreasing(const Function& function, double low, double high) {
    double below = function(low);
    if (below >= 0) return low;
    double above = function(high);
    if (above <= 0) return high;
    const double resolution = 2 * unitRoundoff * std::max(std::abs(low), std::abs(high));
    double earlierWidth = high - low;
    int lastSide = 0;
    for (int step = 1; high - low > 2 * resolution; ++step) {
        double x = std::clamp(low + (high - low) * (below / (below - above)), low + resolution, high - resolution);
        if (step % 4 == 0) {
            if (high - low > earlierWidth / 2) x = low + (high - low) / 2;
            earlierWidth = high - low;
        }
        const double value = function(x);
        if (value < 0) {
            if (lastSide < 0) above /= 2;
            low = x;
            below = value;
        } else if (value > 0) {
            if (lastSide > 0) below /= 2;
            high = x;
            above = value;
        } else {
            return x;
        }
        lastSide = value < 0 ? -1 : 1;
    }
    return low + (high - low) / 2;
}

/// Turns the columns among themselves until they are at right angles, longest first (Hestenes' one-sided Jacobi).
/// The matrix takes the unit ball to the same ellipsoid as before, and its columns are that ellipsoid's semi-axes.
std::array<glm::dvec3, 3> semiAxesOf(const glm::dmat3& m) {
    constexpr int mostSweeps = 12;
    std::array columns{m[0], m[1], m[2]};
    bool turned = true;
    for (int sweep = 0; sweep < mostSweeps && turned; ++sweep) {
        turned = false;
        for (size_t i = 0; i < 3; ++i) {
            glm::dvec3& u = columns.at(i);
            glm::dvec3& v = columns.at((i + 1) % 3);
            const double uu = glm::dot(u, u);
            const double vv = glm::dot(v, v);
            const double uv = glm::dot(u, v);
            if (uv * uv <= 1e-31 * uu * vv || std::min(uu, vv) <= 1e-34 * std::max(uu, vv)) continue;
            const double cotangentOfTwice = (vv - uu) / (2 * uv);
            const double tangent = std::copysign(1.0, cotangentOfTwice) /
                                   (std::abs(cotangentOfTwice) + std::sqrt(1 + cotangentOfTwice * cotangentOfTwice));
            const double cosine = 1 / std::sqrt(1 + tangent * tangent);
            const glm::dvec3 next = cosine * (u - tangent * v);
            v = cosine * (v + tangent * u);
            u = next;
            turned = true;
        }
    }
    std::ranges::stable_sort(columns, std::greater(), [](const glm::dvec3& v) { return glm::dot(v, v); });
    return columns;
}

/// x = pull / (stiffness + μ), with the least multiplier μ ≥ 0 that makes ‖x‖ ≤ 1.
struct SecularRoot {
    glm::dvec3 x{};
    double multiplier = 0;
};

SecularRoot secularRoot(const glm::dvec3& pull, const glm::dvec3& stiffness) {
    const glm::dvec3 excess = glm::abs(pull) - stiffness;
    SecularRoot root{.multiplier = std::max({0.0, excess.x, excess.y, excess.z})};
    while (true) {
        double decline = 0;
        for (int i = 0; i < 3; ++i) {
            if (pull[i] == 0) continue;
            const double inverse = 1 / (stiffness[i] + root.multiplier);
            root.x[i] = pull[i] * inverse;
            decline += root.x[i] * root.x[i] * inverse;
        }
        const double squared = glm::dot(root.x, root.x);
        if (!(squared > 1 + 8 * unitRoundoff)) return root;
        const double next = root.multiplier + (std::sqrt(squared) - 1) * squared / decline;
        if (!(next > root.multiplier)) return root;
        root.multiplier = next;
    }
}

/// The point of an ellipsoid that is nearest to a target. Both vectors are along the ellipsoid's axes.
struct EllipsoidPoint {
    glm::dvec3 onUnitBall{}; ///< The point before the radii stretch it.
    glm::dvec3 toTarget{};   ///< Keeps its direction even where it is tiny, which a subtraction would not.
};

/// For the ellipsoid whose radii are scale·radii. The scale may be 0.
EllipsoidPoint nearestOnEllipsoid(const glm::dvec3& radii, double scale, const glm::dvec3& target) {
    const glm::dvec3 stiffness = scale * radii * radii;
    const SecularRoot root = secularRoot(radii * target, stiffness);
    EllipsoidPoint result{root.x, target};
    for (int i = 0; i < 3; ++i) {
        if (root.x[i] != 0) result.toTarget[i] *= root.multiplier / (stiffness[i] + root.multiplier);
    }
    return result;
}

SweptEllipsoid sweptEllipsoidOf(const Form& form) {
    return std::visit(
        []<class T>(const T& s) {
            if constexpr (T::isRound) return s.sweptEllipsoid();
            else return SweptEllipsoid{.corners = s.corners()};
        },
        form);
}

/// For a shape of this size with a point at `place` in its own space.
double toleranceAt(const Shape& shape, const glm::dvec3& place, double size) {
    const glm::dmat4 m = shape.model.value_or(glm::dmat4(1));
    glm::dvec3 terms = glm::abs(glm::dvec3(m[3]));
    for (int i = 0; i < 3; ++i) terms += glm::abs(glm::dvec3(m[i]) * place[i]);
    // Two ends that are close together give the axis few digits, and a wide rim sways with it.
    const auto sway = [&](const glm::dvec3& axis, double radius) {
        constexpr double mostSway = 1e-9;
        const double length = largestComponent(axis);
        return radius > length && length > 0 ? std::min(inputRoundoff * largestComponent(place) / length, mostSway) : 0;
    };
    double share = iterationTolerance;
    if (const auto* s = std::get_if<Cylinder>(&shape.form)) share += sway(s->b - s->a, s->radius);
    if (const auto* s = std::get_if<Cone>(&shape.form)) share += sway(s->base - s->apex, s->radius);
    return share * size + inputRoundoff * largestComponent(terms);
}

} // namespace

double toleranceOf(const Shape& shape) {
    const Aabb bounds = boundsOf(shape);
    return toleranceAt(shape, supportOf({shape.form}, {1, 0, 0}), largestComponent(bounds.max - bounds.min));
}

ConvexBody::ConvexBody(const Shape& shape) {
    SweptEllipsoid own = sweptEllipsoidOf(shape.form);
    assert(!own.corners.empty() && "an unbounded shape or a mesh is no convex body");
    corners_ = std::move(own.corners);
    tapers_ = own.tapers;
    const glm::dmat4 model = shape.model.value_or(glm::dmat4(1));
    const glm::dvec3 place = corners_[0];
    anchor_ = transformPoint(model, place);
    for (glm::dvec3& corner : corners_) {
        corner = transformVector(model, corner - place);
        size_ = std::max(size_, largestComponent(corner));
    }

    const glm::dmat3 ellipsoid = glm::dmat3(model) * own.fromUnitBall;
    const double width =
        std::max({largestComponent(ellipsoid[0]), largestComponent(ellipsoid[1]), largestComponent(ellipsoid[2])});
    if (width > 0) {
        const double unit = std::ldexp(1.0, std::ilogb(width));
        const auto semiAxes = semiAxesOf(ellipsoid / unit);
        const glm::dvec3 lengths{glm::length(semiAxes[0]), glm::length(semiAxes[1]), glm::length(semiAxes[2])};
        const glm::bvec3 isRounding = glm::lessThan(lengths, glm::dvec3(unitRoundoff * lengths.x));
        axes_[0] = semiAxes[0] / lengths.x;
        axes_[1] = isRounding.y ? perpendicularTo(axes_[0]) : semiAxes[1] / lengths.y;
        axes_[2] = glm::cross(axes_[0], axes_[1]);
        radii_ = unit * glm::mix(lengths, glm::dvec3(0), isRounding);
    }
    size_ += 2 * radii_.x;
    tolerance_ = toleranceAt(shape, place, size_);
}

double ConvexBody::shrinkToCore() {
    const double radius = radii_.x;
    if (radius - radii_.z > inputRoundoff * radius) return 0;
    radii_ = {};
    return radius;
}

glm::dvec3 ConvexBody::support(const glm::dvec3& direction) const {
    glm::dvec3 bulge(0);
    if (radii_.x > 0) {
        const glm::dvec3 onBall = radii_ / radii_.x * (direction * axes_);
        if (const double length = glm::length(onBall); length > 0) bulge = axes_ * (radii_ * (onBall / length));
    }
    if (tapers_) return glm::dot(corners_[1] + bulge, direction) > 0 ? corners_[1] + bulge : corners_[0];
    return bulge +
           std::ranges::max(corners_, {}, [&](const glm::dvec3& corner) { return glm::dot(corner, direction); });
}

glm::dvec3 ConvexBody::closestTo(const glm::dvec3& point) const {
    if (size_ == 0) return anchor_;
    const double unit = std::ldexp(1.0, std::ilogb(size_));
    const glm::dvec3 target = (point - anchor_) / unit * axes_;
    const glm::dvec3 sweep = corners_.back() / unit * axes_;
    const glm::dvec3 radii = radii_ / unit;
    const auto sliceAt = [&](double share) {
        return nearestOnEllipsoid(radii, tapers_ ? share : 1, target - share * sweep);
    };
    const auto slopeAt = [&](double share) {
        const EllipsoidPoint nearest = sliceAt(share);
        return -glm::dot(nearest.toTarget, tapers_ ? sweep + radii * nearest.onUnitBall : sweep);
    };
    const double share = corners_.size() == 1 ? 0 : rootOfIncreasing(slopeAt, 0, 1);
    return anchor_ + (share * corners_.back() + axes_ * ((tapers_ ? share : 1) * radii_ * sliceAt(share).onUnitBall));
}

glm::dvec3 ConvexBody::farthestFrom(const glm::dvec3& point) const {
    glm::dvec3 best = anchor_;
    for (const glm::dvec3& corner : std::span(corners_).subspan(tapers_ ? 1 : 0)) {
        glm::dvec3 candidate = anchor_ + corner;
        if (radii_.x > 0) {
            const glm::dvec3 radii = radii_ / radii_.x;
            auto [x, multiplier] = secularRoot(radii * ((candidate - point) / radii_.x * axes_), 1.0 - radii * radii);
            // From near the middle, both ends of the longest axis are equally far.
            if (multiplier == 0) x.x = std::sqrt(std::max(0.0, 1 - glm::dot(x, x)));
            candidate += axes_ * (radii_ * x);
        }
        if (glm::distance(candidate, point) > glm::distance(best, point)) best = candidate;
    }
    return best;
}

double nearestApproach(const Linear& linear, const Shape& shape) {
    const double pace = largestComponent(linear.direction);
    if (pace == 0) return 0;
    const glm::dvec3 direction = linear.direction / pace;
    const auto abreastOf = [&](const glm::dvec3& p) {
        const double t = glm::dot(p - linear.origin, direction) / glm::dot(linear.direction, direction);
        if (linear.kind == Linear::Kind::Line) return t;
        return linear.kind == Linear::Kind::Ray ? std::max(t, 0.0) : std::clamp(t, 0.0, 1.0);
    };
    // The search is about the shape, so that neither a distant shape nor a distant origin adds noise to the slope.
    const glm::dvec3 first = supportOf(shape, -direction);
    const double start = abreastOf(first);
    const glm::dvec3 origin = linear.origin - first + start * linear.direction;
    glm::dmat4 shift(1);
    shift[3] = glm::dvec4(-first, 1);
    const Shape near = transformed(shift, shape);
    const auto world = worldForm(near);
    const auto body = world ? std::nullopt : std::optional(ConvexBody(near));
    const auto offsetAt = [&](double t) {
        const glm::dvec3 p = origin + t * linear.direction;
        return p - (world ? proximity({*world}, p).closest : body->closestTo(p));
    };
    const auto slopeAt = [&](double t) { return glm::dot(offsetAt(t), direction); };
    const double span = std::max(0.0, abreastOf(supportOf(shape, direction)) - start);
    const double t = rootOfIncreasing(slopeAt, 0, span);
    // Where it all but grazes a curved side, the slope is too small to be told from rounding.
    if (span == 0 || largestComponent(offsetAt(t)) > 1e-6 * span * pace) return start + t;
    const Contact contact =
        contactOf({Linear::between(origin, origin + span * linear.direction)}, near, Depth::Skipped);
    return start +
           std::clamp(glm::dot(contact.onFirst - origin, direction) / glm::dot(linear.direction, direction), 0.0, span);
}

double distanceFromLinear(const Linear& linear, const Shape& shape) {
    return proximity(shape, linear.origin + nearestApproach(linear, shape) * linear.direction).distance;
}

std::optional<double> firstContact(const Shape& shape, const glm::dvec3& origin, const glm::dvec3& direction) {
    // Newton's method on the distance, which is convex along a line, so no step overshoots. It ends at a common point,
    // or where the line no longer approaches the plane that touches the shape at its nearest point.
    constexpr int mostIterations = 200;
    const double tolerance = toleranceOf(shape) + inputRoundoff * largestComponent(origin);
    const double squared = glm::dot(direction, direction);
    const double last = glm::dot(supportOf(shape, direction) - origin, direction) / squared;
    double t = glm::dot(supportOf(shape, -direction) - origin, direction) / squared;
    for (int i = 0; i < mostIterations; ++i) {
        const glm::dvec3 at = origin + t * direction;
        const Proximity near = proximity(shape, at);
        if (near.distance <= tolerance) return t;
        const double approach = glm::dot(near.closest - at, direction) / near.distance;
        if (approach <= 0 || t >= last) return std::nullopt;
        t = std::min(t + near.distance / approach, last);
    }
    throw ArithmeticFault("the iteration proved neither a hit nor a miss");
}

} // namespace vecscope
