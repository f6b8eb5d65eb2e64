#include "geometry/cast.hpp"
#include "geometry/convex.hpp"
#include "geometry/measures.hpp"
#include "geometry/nearest.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

template <class S> struct Polytope {
    std::vector<Vec3<S>> corners;
    std::vector<Vec3<S>> edges;
    std::vector<Vec3<S>> normals;
};

template <class S> Polytope<S> polytopeOf(const Calculator<S>& calc, const Form& form) {
    Polytope<S> result;
    for (const glm::dvec3& corner : cornersOf(form)) result.corners.push_back(calc.input(corner));
    const auto& c = result.corners;
    if (std::holds_alternative<Aabb>(form)) {
        result.edges = result.normals = {calc.axis(0), calc.axis(1), calc.axis(2)};
    } else if (const auto* obb = std::get_if<Obb>(&form)) {
        const auto axes = axesOf(calc, *obb);
        result.edges = result.normals = {axes[0], axes[1], axes[2]};
    } else if (const auto* box = std::get_if<Parallelepiped>(&form)) {
        result.edges = {calc.input(box->a), calc.input(box->b), calc.input(box->c)};
        for (size_t i = 0; i < 3; ++i) result.normals.push_back(cross(result.edges[i], result.edges[(i + 1) % 3]));
    } else {
        for (size_t i = 0; i < c.size(); ++i) result.edges.push_back(c[(i + 1) % c.size()] - c[i]);
        result.normals = {cross(result.edges[0], result.edges[1])};
    }
    return result;
}

/// Tries axes until one separates two polytopes, and remembers the one along which they overlap least.
template <class S> class SeparatingAxes {
public:
    using Vec = Vec3<S>;

    SeparatingAxes(const Calculator<S>& calc, Polytope<S> first, Polytope<S> second)
        : calc_(calc), first_(std::move(first)), second_(std::move(second)) {
        result_.hit = true;
    }

    Intersection run() {
        for (const Vec& normal : first_.normals) tryAxis("a face normal of the first", normal);
        for (const Vec& normal : second_.normals) tryAxis("a face normal of the second", normal);
        for (const Vec& a : first_.edges) {
            for (const Vec& b : second_.edges) tryAxis("an edge of each, crossed", cross(a, b));
        }
        std::vector<Vec> edges = first_.edges;
        edges.insert(edges.end(), second_.edges.begin(), second_.edges.end());
        // Shapes in one plane, on one line or at one point can be parted only within it.
        if (const auto normal = commonPlane_) {
            for (const Vec& edge : edges) tryAxis("across an edge, within the common plane", cross(*normal, edge));
        }
        if (commonPlane_ || !result_.axis) {
            const Vec offset = second_.corners[0] - first_.corners[0];
            tryAxis("from one to the other", offset);
            for (const Vec& edge : edges) {
                tryAxis("along an edge", edge);
                tryAxis("across an edge", cross(cross(edge, offset), edge));
            }
        }
        if (result_.hit) calc_.remark("no axis separates them");
        if (result_.hit && !result_.axis) result_.boundary = true;
        return result_;
    }

private:
    [[nodiscard]] VecN<S> shadow(const Polytope<S>& polytope, const Vec& axis) const {
        VecN<S> range{dot(polytope.corners[0], axis), dot(polytope.corners[0], axis)};
        for (const Vec& corner : polytope.corners) {
            const S along = dot(corner, axis);
            range = {along < range[0] ? along : range[0], range[1] < along ? along : range[1]};
        }
        return range;
    }

    void tryAxis(std::string_view source, const Vec& direction) {
        if (!result_.hit || isZero(direction)) return;
        // Any direction is a fair test, so the rounding in this one does not count.
        const Vec axis = trusted(unit(direction));
        const auto isSame = [&](const Vec& other) { return isZero(cross(axis, other)); };
        if (std::any_of(tried_.begin(), tried_.end(), isSame)) return;
        tried_.push_back(axis);

        calc_.let("axis", source, axis);
        const VecN<S> a = calc_.let("first", "its shadow on the axis", shadow(first_, axis));
        markShadow(axis, a, 0);
        const VecN<S> b = calc_.let("second", "its shadow on the axis", shadow(second_, axis));
        markShadow(axis, b, 1);
        const bool forwards = a[1] - b[0] < b[1] - a[0];
        const S depth = forwards ? a[1] - b[0] : b[1] - a[0];
        if (isZero(a[1] - a[0]) && isZero(b[1] - b[0]) && !commonPlane_) commonPlane_ = axis;
        if (!calc_.test(forwards ? "{first.1} ≥ {second.0}" : "{second.1} ≥ {first.0}", depth, Is::AtLeast,
                        calc_.zero())) {
            result_ = missed("an axis separates them", toDouble(depth));
        } else if (result_.depth && *result_.depth <= toDouble(depth)) {
            return;
        } else {
            result_.boundary = isZero(depth);
            result_.depth = result_.boundary ? 0 : toDouble(depth);
        }
        result_.axis = toDouble(forwards ? axis : -axis) + 0.0;
    }

    void markShadow(const Vec& axis, const VecN<S>& range, int lane) const {
        if (!calc_.recording()) return;
        const Vec foot = first_.corners[0] - axis * dot(first_.corners[0], axis);
        calc_.mark(Mark::Kind::Bar, foot + axis * range[0], foot + axis * range[1], lane);
    }

    const Calculator<S>& calc_;
    Polytope<S> first_;
    Polytope<S> second_;
    std::vector<Vec> tried_;
    std::optional<Vec> commonPlane_;
    Intersection result_;
};

/// They overlap by `depth` along the axis, or are apart where it is negative.
template <class S> Intersection judged(const Calculator<S>& calc, std::string_view formula, const S& depth,
                                       const Vec3<S>& axis, std::string_view why) {
    Intersection result;
    if (calc.test(formula, depth, Is::AtLeast, calc.zero())) {
        result.hit = true;
        result.boundary = isZero(depth);
        result.depth = result.boundary ? 0 : toDouble(depth);
    } else {
        result = missed(why, toDouble(depth));
    }
    if (!isZero(axis)) result.axis = toDouble(unit(axis)) + 0.0;
    return result;
}

template <class S> Intersection withPlane(const Calculator<S>& calc, const Plane& plane, const Shape& other) {
    const Vec3<S> point = calc.givenPoint(-1, "Q", plane.point);
    const Vec3<S> normal = calc.given(-1, "n", plane.normal);
    const auto world = worldForm(other);
    if (const auto* second = world ? std::get_if<Plane>(&*world) : nullptr) {
        const Vec3<S> otherNormal = calc.given(-1, "m", second->normal);
        if (calc.testNonzero("{n} × {m} ≠ 0", cross(normal, otherNormal))) {
            Intersection result;
            result.hit = true;
            return result;
        }
        const S height =
            calc.let("h", "({R} − {Q}) · {n}", dot(calc.givenPoint(-1, "R", second->point) - point, normal));
        return judged(calc, "{h} = 0", -abs(height), height < calc.zero() ? -normal : normal,
                      "the planes are parallel");
    }
    const auto height = [&](std::string_view name, double side) {
        const Vec3<S> extreme = calc.input(supportOf(other, side * plane.normal));
        const S result = calc.let(name, "its height over the plane", dot(extreme - point, normal));
        calc.mark(Mark::Kind::Segment, extreme, extreme - normal * result);
        return result;
    };
    const S lowest = height("lowest", -1);
    const S highest = height("highest", 1);
    const bool above = -lowest < highest;
    return judged(calc, above ? "{lowest} ≤ 0" : "{highest} ≥ 0", above ? -lowest : highest, above ? normal : -normal,
                  "it is all on one side of the plane");
}

template <class S> Intersection withSphere(const Calculator<S>& calc, const Sphere& sphere, const Form& other) {
    const Vec3<S> center = calc.givenPoint(-1, "P", sphere.center);
    const S radius = calc.given(-1, "R", sphere.radius);
    if (const auto* second = std::get_if<Sphere>(&other)) {
        const Vec3<S> offset = calc.givenPoint(-1, "C", second->center) - center;
        const S reach = radius + calc.given(-1, "r", second->radius);
        const S distance = calc.let("distance", "‖{C} − {P}‖", length(offset));
        calc.markArrow(center, offset);
        return judged(calc, "{distance} ≤ {R} + {r}", reach - distance, offset,
                      "their centres are farther apart than their radii reach");
    }
    const Nearest<S> nearest = nearestOn(calc.quiet(), other, center);
    calc.let("N", "the other's point nearest to {P}", nearest.point);
    calc.markDot(nearest.point);
    const S distance =
        calc.let("distance", "‖{N} − {P}‖", nearest.contained ? calc.zero() : length(nearest.point - center));
    calc.mark(Mark::Kind::Segment, center, nearest.point);
    Intersection result = judged(calc, "{distance} ≤ {R}", radius - distance, nearest.point - center,
                                 "its nearest point is outside the sphere");
    if (nearest.contained) result.depth.reset();
    return result;
}

template <class S> Intersection byIteration(const Calculator<S>& calc, const Shape& first, const Shape& second) {
    calc.remark("this pair has no formula, so the distance is found by iteration (GJK)");
    const Separation separation = separationOf(second, first);
    const Vec3<S> offset = calc.input(separation.touching ? glm::dvec3(0) : separation.offset);
    Intersection result =
        judged(calc, "{distance} = 0", -calc.let("distance", "", length(offset)), offset, "an axis separates them");
    result.boundary = false;
    result.depth.reset();
    return result;
}

Intersection reversed(Intersection result) {
    if (result.axis) result.axis = 0.0 - *result.axis;
    return result;
}

template <class T> const T* formAs(const std::optional<Form>& form) { return form ? std::get_if<T>(&*form) : nullptr; }

/// An ellipsoid is a sphere in its own space, where a polytope is still a polytope.
std::optional<Intersection> inEllipsoidSpace(const Shape& ellipsoid, const Shape& other, const Arithmetic& arithmetic) {
    if (!std::holds_alternative<Sphere>(ellipsoid.form) || !ellipsoid.model || cornersOf(other.form).empty())
        return std::nullopt;
    const auto inverse = inverseOfAffine(*ellipsoid.model);
    if (!inverse) return std::nullopt;
    Intersection result = overlap({ellipsoid.form}, transformed(*inverse, other), {arithmetic.mode});
    return result.hit ? std::optional(result) : std::nullopt;
}

template <class S> Intersection overlapOf(const Calculator<S>& calc, const Shape& first, const Shape& second) {
    const auto a = worldForm(first);
    const auto b = worldForm(second);
    if (const auto* plane = formAs<Plane>(a)) return withPlane(calc, *plane, second);
    if (const auto* plane = formAs<Plane>(b)) return reversed(withPlane(calc, *plane, first));
    if (a && b) {
        if (const auto* sphere = formAs<Sphere>(a)) return withSphere(calc, *sphere, *b);
        if (const auto* sphere = formAs<Sphere>(b)) return reversed(withSphere(calc, *sphere, *a));
        if (!cornersOf(*a).empty() && !cornersOf(*b).empty())
            return SeparatingAxes<S>(calc, polytopeOf(calc, *a), polytopeOf(calc, *b)).run();
    }
    Intersection result = byIteration(calc, first, second);
    for (const auto& exact :
         {inEllipsoidSpace(first, second, {calc.mode()}), inEllipsoidSpace(second, first, {calc.mode()})}) {
        if (!exact) continue;
        result = {};
        result.hit = true;
        result.boundary = exact->boundary;
    }
    return result;
}

} // namespace

Intersection overlap(const Shape& first, const Shape& second, const Arithmetic& arithmetic) {
    // A plane that a matrix flattens is a line.
    const auto flattened = [](const Shape& shape) { return formAs<Linear>(worldForm(shape)) != nullptr; };
    const auto plain = [&](const Shape& shape) {
        return flattened(shape) ? Shape{worldForm(shape).value_or(shape.form)} : shape;
    };
    Intersection result = flattened(first) || flattened(second)
                              ? intersect(plain(first), plain(second), false, arithmetic)
                              : calculate(arithmetic, [&](const auto& calc) { return overlapOf(calc, first, second); });
    result.kind = Intersection::Kind::Overlap;
    return result;
}

} // namespace vecscope
