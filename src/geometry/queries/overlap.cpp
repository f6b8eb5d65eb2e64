// Whether two convex shapes overlap, and by how much. Two convex shapes are apart just if their shadows on some axis
// are apart. Against a plane, the only such axis is its normal. Against a sphere, it runs to the other shape's nearest
// point. For two polytopes, the face normals and the cross products of an edge of each are enough (the separating axis
// test; Ericson, Real-Time Collision Detection, section 5.2.1). Any other pair goes to GJK, in convex_pair.cpp.

#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex_pair.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/shapes/outlines.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

template <class S> struct Polytope {
    std::vector<Vec3<S>> corners;
    std::vector<Vec3<S>> edges;
    std::vector<Vec3<S>> normals;
};

/// The corners, the edges' directions and the faces' normals of each basic form that is a bounded convex polytope.
template <class S> class PolytopeOf {
public:
    using Vec = Vec3<S>;
    using Result = std::optional<Polytope<S>>;

    explicit PolytopeOf(const Calculator<S>& calc) : calc_(calc) {}

    Result operator()(const Aabb& box) const {
        return upright(box.corners(), {calc_.axis(0), calc_.axis(1), calc_.axis(2)});
    }
    Result operator()(const Obb& box) const { return upright(box.corners(), axesOf(calc_, box)); }

    Result operator()(const Parallelepiped& box) const {
        const Vec a = calc_.input(box.a);
        const Vec b = calc_.input(box.b);
        const Vec c = calc_.input(box.c);
        return Polytope<S>{
            .corners = inputs(box.corners()), .edges = {a, b, c}, .normals = {cross(a, b), cross(b, c), cross(c, a)}};
    }

    Result operator()(const Polyhedron& solid) const {
        Polytope<S> result{.corners = inputs(solid.points)};
        // Of parallel edges only the longest is kept, since its direction has the most digits.
        std::vector<Polyhedron::Topology::Edge> edges = solid.topology->edges;
        const auto along = [&](const auto& edge) { return solid.points[edge.ends[1]] - solid.points[edge.ends[0]]; };
        std::ranges::stable_sort(edges, std::greater(), [&](const auto& edge) { return glm::length(along(edge)); });
        for (const auto& edge : edges) {
            const Vec difference = result.corners[edge.ends[1]] - result.corners[edge.ends[0]];
            if (isZero(difference)) continue;
            const Vec direction = difference / calc_.constant(largestComponent(along(edge)));
            const auto isParallel = [&](const Vec& other) { return isZero(cross(direction, other)); };
            if (std::none_of(result.edges.begin(), result.edges.end(), isParallel)) result.edges.push_back(direction);
        }
        for (size_t i = 0; i < solid.faceCount(); ++i) {
            if (const auto normal = faceNormal(calc_, solid.face(i))) result.normals.push_back(*normal);
        }
        return result;
    }

    Result operator()(const Triangle& triangle) const { return flat(triangle.corners()); }

    /// Only a convex shape comes here, so a polygon is one that stands for a convex shape.
    Result operator()(const Polygon& polygon) const { return flat(polygon.points); }

    template <class T>
    requires(T::isRound || T::dimension == 1 || std::same_as<T, Plane> || std::same_as<T, Mesh> ||
             std::same_as<T, Curved>) Result
    operator()(const T&) const {
        return std::nullopt;
    }

private:
    [[nodiscard]] std::vector<Vec> inputs(std::span<const glm::dvec3> points) const {
        std::vector<Vec> result;
        result.reserve(points.size());
        for (const glm::dvec3& point : points) result.push_back(calc_.input(point));
        return result;
    }

    /// In a box with right angles, the three axes are both the edges and the normals.
    [[nodiscard]] Result upright(std::span<const glm::dvec3> corners, const std::array<Vec, 3>& axes) const {
        return Polytope<S>{
            .corners = inputs(corners), .edges = {axes[0], axes[1], axes[2]}, .normals = {axes[0], axes[1], axes[2]}};
    }

    [[nodiscard]] Result flat(std::span<const glm::dvec3> outline) const {
        Polytope<S> result{.corners = inputs(outline)};
        for (size_t i = 0; i < outline.size(); ++i)
            result.edges.push_back(result.corners[(i + 1) % outline.size()] - result.corners[i]);
        result.normals = {cross(result.edges[0], result.edges[1])};
        return result;
    }

    const Calculator<S>& calc_;
};

/// The test of one axis. `forwards` is whether the first shadow comes first, and `depth` is how far the two overlap.
template <class S> bool shadowsMeet(const Calculator<S>& calc, const VecN<S>& first, const VecN<S>& second,
                                    bool forwards, const S& depth) {
    calc.aside(forwards ? "end=end of the first" : "end=end of the second", (forwards ? first : second)[1]);
    calc.aside(forwards ? "start=start of the second" : "start=start of the first", (forwards ? second : first)[0]);
    return calc.test("{end} ≥ {start}", depth, Is::AtLeast, calc.zero());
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
        for (const Vec& normal : first_.normals) tryAxis(prose("a face normal of the first"), normal);
        for (const Vec& normal : second_.normals) tryAxis(prose("a face normal of the second"), normal);
        for (const Vec& a : first_.edges) {
            for (const Vec& b : second_.edges) tryAxis(prose("an edge of each, crossed"), cross(a, b));
        }
        std::vector<Vec> edges = first_.edges;
        edges.insert(edges.end(), second_.edges.begin(), second_.edges.end());
        // Shapes in one plane, on one line or at one point can be parted only within it.
        if (const auto normal = commonPlane_) {
            for (const Vec& edge : edges)
                tryAxis(prose("across an edge, within the common plane"), cross(*normal, edge));
        }
        if (commonPlane_ || !result_.axis) {
            const Vec offset = second_.corners[0] - first_.corners[0];
            tryAxis(prose("from one to the other"), offset);
            for (const Vec& edge : edges) {
                tryAxis(prose("along an edge"), edge);
                tryAxis(prose("across an edge"), cross(cross(edge, offset), edge));
                if (!commonPlane_ && !isZero(edge))
                    tryAxis(prose("across an edge"), calc_.input(perpendicularTo(toDouble(edge))));
            }
        }
        if (result_.hit) calc_.remark("no axis separates them");
        if (result_.hit && result_.depth)
            calc_.let("depth", prose("the least of these overlaps"), calc_.input(*result_.depth));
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

    void tryAxis(Formula source, const Vec& direction) {
        if (!result_.hit || isZero(direction)) return;
        // Any direction is a fair test, so the rounding in this one does not count.
        const Vec axis = trusted(unit(direction));
        const auto isSame = [&](const Vec& other) { return isZero(cross(axis, other)); };
        if (std::any_of(tried_.begin(), tried_.end(), isSame)) return;
        tried_.push_back(axis);

        calc_.let("axis", source, axis);
        const VecN<S> a = calc_.let("first", prose("its shadow on the axis"), shadow(first_, axis));
        markShadow(axis, a, 0);
        const VecN<S> b = calc_.let("second", prose("its shadow on the axis"), shadow(second_, axis));
        markShadow(axis, b, 1);
        const bool forwards = a[1] - b[0] < b[1] - a[0];
        const S depth = forwards ? a[1] - b[0] : b[1] - a[0];
        if (isZero(a[1] - a[0]) && isZero(b[1] - b[0]) && !commonPlane_) commonPlane_ = axis;
        if (!shadowsMeet(calc_, a, b, forwards, depth)) {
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

/// None unless both forms are polytopes.
template <class S>
std::optional<Intersection> bySeparatingAxes(const Calculator<S>& calc, const Form& first, const Form& second) {
    if (isRound(first) || isRound(second)) return std::nullopt;
    auto a = visitBasicForm(PolytopeOf<S>(calc), first);
    auto b = visitBasicForm(PolytopeOf<S>(calc), second);
    if (!a || !b) return std::nullopt;
    return SeparatingAxes<S>(calc, std::move(*a), std::move(*b)).run();
}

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
    const Vec3<S> point = calc.givenPoint(0, "Q", plane.point);
    const Vec3<S> normal = calc.given(0, "n", plane.normal);
    const auto world = worldForm(other);
    if (const auto* second = world ? std::get_if<Plane>(&*world) : nullptr) {
        const Vec3<S> otherNormal = calc.given(1, "m", second->normal);
        if (calc.testNonzero("{n} × {m} ≠ 0", cross(normal, otherNormal))) {
            Intersection result;
            result.hit = true;
            return result;
        }
        const S height =
            calc.let("h", "({R} − {Q}) · {n}", dot(calc.givenPoint(1, "R", second->point) - point, normal));
        return judged(calc, "{h} = 0", -abs(height), height < calc.zero() ? -normal : normal,
                      "the planes are parallel");
    }
    const auto height = [&](std::string_view name, double side) {
        const Vec3<S> extreme = calc.input(supportOf(other, side * plane.normal));
        const S result = calc.let(
            name, side < 0 ? prose("the other shape's least height over the plane") : prose("its greatest height"),
            dot(extreme - point, normal));
        calc.mark(Mark::Kind::Segment, extreme, extreme - normal * result);
        return result;
    };
    const S lowest = height("lowest", -1);
    const S highest = height("highest", 1);
    const bool above = -lowest < highest;
    return judged(calc, above ? "{lowest} ≤ 0" : "{highest} ≥ 0", above ? -lowest : highest, above ? normal : -normal,
                  "it is all on one side of the plane");
}

Vector shadowOf(const Shape& shape, const glm::dvec3& axis) {
    return {glm::dot(supportOf(shape, -axis), axis), glm::dot(supportOf(shape, axis), axis)};
}

/// The result for a contact that is a hit.
template <class S> Intersection overlapFrom(const Calculator<S>& calc, const Contact& contact) {
    Intersection result;
    result.hit = true;
    result.boundary = contact.boundary;
    if (!contact.depth) {
        calc.remark("they overlap, but the iteration could not prove how deeply");
        return result;
    }
    result.axis = toDouble(calc.input(*contact.axis));
    result.depth = toDouble(calc.let("depth", prose("the shortest move that parts them"), calc.input(*contact.depth)));
    return result;
}

/// The outward normals of a cylinder or cone at its ends and at the side nearest to a point. They spare it the
/// iteration, which every other form gets.
std::vector<glm::dvec3> normalsAround(const Form& form, const glm::dvec3& point) {
    const auto about = [&](const glm::dvec3& from, const glm::dvec3& to, double widening) {
        const glm::dvec3 axis = glm::normalize(to - from);
        const glm::dvec3 aside = glm::cross(glm::cross(axis, point - from), axis);
        const glm::dvec3 radial = glm::length(aside) > 0 ? glm::normalize(aside) : perpendicularTo(axis);
        return std::vector{axis, -axis, glm::normalize(radial * glm::distance(from, to) - axis * widening)};
    };
    const BasicForm basic = basicFormOf(form);
    const auto* solid = std::get_if<SolidForm>(&basic);
    if (const auto* s = std::get_if<Cylinder>(solid)) return about(s->a, s->b, 0);
    if (const auto* s = std::get_if<Cone>(solid)) return about(s->apex, s->base, s->radius);
    return {};
}

/// For a sphere whose centre is in the other form, and whose shortest way out is along one of the normals.
Contact leastOverlapAlong(std::span<const glm::dvec3> normals, const Sphere& sphere, const Form& other) {
    const ConvexBody body({other});
    const auto overlapAlong = [&](const glm::dvec3& normal) {
        return sphere.radius + glm::dot(body.anchor() - sphere.center + body.support(normal), normal);
    };
    const glm::dvec3 normal = std::ranges::min(normals, {}, overlapAlong);
    const bool touches = overlapAlong(normal) <= body.tolerance();
    return {.hit = true, .boundary = touches, .axis = 0.0 - normal, .depth = touches ? 0 : overlapAlong(normal)};
}

template <class S> Intersection withSphere(const Calculator<S>& calc, const Sphere& sphere, const Form& other) {
    const Vec3<S> center = calc.givenPoint(0, "P", sphere.center);
    const S radius = calc.given(0, "R", sphere.radius);
    if (const auto* second = std::get_if<Sphere>(&other)) {
        const Vec3<S> offset = calc.givenPoint(1, "C", second->center) - center;
        const S reach = radius + calc.given(1, "r", second->radius);
        const S distance = calc.let("distance", "‖{C} − {P}‖", length(offset));
        calc.markArrow(center, offset);
        // From one centre, every way out is equally short.
        return judged(calc, "{distance} ≤ {R} + {r}", reach - distance, isZero(offset) ? calc.axis(0) : offset,
                      "their centres are farther apart than their radii reach");
    }
    const Nearest<S> nearest = nearestOn(calc.quiet(), other, center);
    calc.let("N", prose("the other's point nearest to {P}"), nearest.point);
    calc.markDot(nearest.point);
    const S distance =
        calc.let("distance", "‖{N} − {P}‖", nearest.contained ? calc.zero() : length(nearest.point - center));
    calc.mark(Mark::Kind::Segment, center, nearest.point);
    Intersection result = judged(calc, "{distance} ≤ {R}", radius - distance, nearest.point - center,
                                 "its nearest point is outside the sphere");
    if (!nearest.contained) return result;
    calc.remark("the centre is in the other shape, so it must first reach that one's surface");
    const auto normals = normalsAround(other, sphere.center);
    const Contact contact =
        normals.empty() ? contactOf({sphere}, {other}, Depth::Measured) : leastOverlapAlong(normals, sphere, other);
    // Another number mode may have put the centre inside where float64 does not.
    return contact.hit ? overlapFrom(calc, contact) : result;
}

template <class S> Intersection byIteration(const Calculator<S>& calc, const Shape& first, const Shape& second) {
    const Contact contact = contactOf(first, second, Depth::Measured);
    if (contact.hit) {
        if (calc.recording()) {
            calc.markDot(calc.let("C", prose("a point of both"), calc.input(contact.onFirst)));
            calc.let("tolerance", prose("the distance within which {C} is proved to be in each"),
                     calc.input(contact.tolerance));
        }
        return overlapFrom(calc, contact);
    }
    Intersection result = missed("an axis separates them", stored(contact.gap, calc.mode()));
    result.axis = contact.axis;
    if (calc.recording()) {
        const Vec3<S> a = calc.let("A", prose("the first's point nearest to the second"), calc.input(contact.onFirst));
        calc.markDot(a);
        const Vec3<S> b = calc.let("B", prose("the second's point nearest to the first"), calc.input(contact.onSecond));
        calc.markDot(b);
        calc.let("axis", prose("the direction from {A} to {B}"), calc.input(*contact.axis));
        calc.mark(Mark::Kind::Segment, a, b);
        const VecN<S> before =
            calc.let("first", prose("its shadow on the axis"), calc.input(shadowOf(first, *contact.axis)));
        const VecN<S> after =
            calc.let("second", prose("its shadow on the axis"), calc.input(shadowOf(second, *contact.axis)));
        shadowsMeet(calc, before, after, true, calc.constant(-contact.gap));
    }
    return result;
}

template <class T> const T* formAs(const std::optional<Form>& form) { return form ? std::get_if<T>(&*form) : nullptr; }

template <class S> Intersection overlapOf(const Calculator<S>& calc, const Shape& first, const Shape& second,
                                          const Arithmetic& arithmetic) {
    const auto a = worldForm(first);
    const auto b = worldForm(second);
    const auto reversed = [&, firstStep = stepCount(arithmetic)](Intersection result) {
        swapArguments(arithmetic, firstStep);
        if (result.axis) result.axis = 0.0 - *result.axis;
        return result;
    };
    if (const auto* plane = formAs<Plane>(a)) return withPlane(calc, *plane, second);
    if (const auto* plane = formAs<Plane>(b)) return reversed(withPlane(calc, *plane, first));
    if (a && b) {
        std::optional<Intersection> result;
        if (const auto* sphere = formAs<Sphere>(a)) result = withSphere(calc, *sphere, *b);
        else if (const auto* ball = formAs<Sphere>(b)) result = reversed(withSphere(calc, *ball, *a));
        else result = bySeparatingAxes(calc, *a, *b);
        // A corner that a matrix brings to the origin keeps the rounding of where it was, and the formulas cannot know.
        const bool isDoubtful = result && !result->hit && calc.mode() == NumberMode::Float64 &&
                                (first.model || second.model) &&
                                result->gap <= toleranceOf(first) + toleranceOf(second);
        if (result && !isDoubtful) return *result;
    }
    calc.remark("no formula settles this pair, so an iteration in float64 (GJK) looks for a proof");
    return byIteration(calc, first, second);
}

} // namespace

Intersection overlap(const Shape& first, const Shape& second, const Arithmetic& arithmetic) {
    // A plane that a matrix flattens is a line.
    const auto flattened = [](const Shape& shape) { return formAs<Linear>(worldForm(shape)) != nullptr; };
    const auto plain = [&](const Shape& shape) { return flattened(shape) ? simplified(shape) : shape; };
    Intersection result =
        flattened(first) || flattened(second)
            ? intersect(plain(first), plain(second), false, arithmetic)
            : calculate(arithmetic, [&](const auto& calc) { return overlapOf(calc, first, second, arithmetic); });
    result.kind = Intersection::Kind::Overlap;
    return result;
}

} // namespace vecscope
