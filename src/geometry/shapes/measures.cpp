#include "geometry/shapes/measures.hpp"

#include "base/overloaded.hpp"
#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/wide_real.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/shapes/outline_area.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <numbers>
#include <tuple>

namespace vecscope {
namespace {

using std::numbers::pi;

/// Twice the area, as a vector along the normal.
template <class S> Vec3<S> doubledArea(const Calculator<S>& calc, std::span<const glm::dvec3> corners) {
    const Vec3<S> first = calc.input(corners[0]);
    Vec3<S> sum = calc.input(glm::dvec3(0));
    for (size_t i = 1; i + 1 < corners.size(); ++i) {
        sum = sum + cross(calc.input(corners[i]) - first, calc.input(corners[i + 1]) - first);
    }
    return sum;
}

/// The even–odd area of a polygon, where the sum over a fan is not that.
std::optional<double> areaIfCrossed(std::span<const glm::dvec3> corners) {
    const auto normal = normalOf(corners);
    if (!normal) return std::nullopt;
    const Calculator<Bounded> calc({});
    const double area = evenOddArea(corners, *normal);
    const Bounded doubled = dot(doubledArea(calc, corners), calc.input(*normal));
    return isZero(doubled - calc.input(2 * area)) ? std::nullopt : std::optional(area);
}

glm::dvec3 unitOrZero(const glm::dvec3& v) {
    const double size = glm::length(v);
    return size > 0 ? v / size : v;
}

/// The unit part of v across a unit axis. Cross products keep it across even where it is only rounding.
glm::dvec3 across(const glm::dvec3& v, const glm::dvec3& axis) {
    return unitOrZero(glm::cross(glm::cross(axis, v), axis));
}

template <class Points> glm::dvec3 farthestAlong(const Points& points, const glm::dvec3& d) {
    return *std::max_element(points.begin(), points.end(),
                             [&](const glm::dvec3& p, const glm::dvec3& q) { return glm::dot(q - p, d) > 0; });
}

glm::dvec3 localSupport(const Form& form, const glm::dvec3& d) {
    return std::visit(
        Overloaded{
            [&](const Sphere& s) { return s.center + s.radius * unitOrZero(d); },
            [&](const Capsule& s) {
                return farthestAlong(std::array{s.a, s.b}, d) + s.radius * unitOrZero(d);
            },
            [&](const Cylinder& s) {
                return farthestAlong(std::array{s.a, s.b}, d) + s.radius * across(d, unitOrZero(s.b - s.a));
            },
            [&](const Cone& s) {
                return farthestAlong(std::array{s.apex, s.base + s.radius * across(d, unitOrZero(s.base - s.apex))}, d);
            },
            [&](const Circle& s) { return s.center + s.radius * across(d, s.normal); },
            [&](const Mesh& s) { return farthestAlong(s.data->vertices(), d); },
            [&](const auto&) { return farthestAlong(cornersOf(form), d); },
        },
        form);
}

/// The smallest sphere with all of up to four points on its surface.
Sphere sphereThrough(const std::vector<glm::dvec3>& rim) {
    if (rim.size() == 1) return {rim[0], 0};
    const size_t count = rim.size() - 1;
    Matrix gram(count, count);
    Vector halves(count);
    for (size_t i = 0; i < count; ++i) {
        for (size_t k = 0; k < count; ++k) gram(i, k) = glm::dot(rim[i + 1] - rim[0], rim[k + 1] - rim[0]);
        halves[i] = gram(i, i) / 2;
    }
    const auto weights = solve(gram, halves);
    if (!weights) return {rim[0], std::numeric_limits<double>::infinity()};
    glm::dvec3 offset(0);
    for (size_t i = 0; i < count; ++i) offset += (*weights)[i] * (rim[i + 1] - rim[0]);
    return {rim[0] + offset, glm::length(offset)};
}

/// Grows a basis of at most four points by the farthest outlier until none is left (Gärtner's pivoting).
template <class Farthest> Sphere enclose(const glm::dvec3& start, const Farthest& farthestFrom) {
    constexpr int mostPivots = 200;
    std::vector<glm::dvec3> basis{start};
    Sphere best{start, 0};
    for (int pivot = 0; pivot < mostPivots; ++pivot) {
        const glm::dvec3 outlier = farthestFrom(best.center);
        if (glm::distance(outlier, best.center) <= best.radius * (1 + 1e-14)) break;
        const std::vector<glm::dvec3> old = basis;
        Sphere smallest{start, std::numeric_limits<double>::infinity()};
        for (unsigned subset = 1; subset < 1U << old.size() && subset != 15; ++subset) {
            std::vector<glm::dvec3> rim{outlier};
            for (size_t i = 0; i < old.size(); ++i) {
                if ((subset >> i & 1U) != 0) rim.push_back(old[i]);
            }
            Sphere candidate = sphereThrough(rim);
            for (const glm::dvec3& p : old)
                candidate.radius = std::max(candidate.radius, glm::distance(p, candidate.center));
            if (candidate.radius < smallest.radius) std::tie(smallest, basis) = std::pair(candidate, rim);
        }
        if (smallest.radius <= best.radius) break;
        best = smallest;
    }
    best.radius = std::max(best.radius, glm::distance(farthestFrom(best.center), best.center));
    return best;
}

glm::dvec3 farthestOf(std::span<const glm::dvec3> points, const glm::dvec3& from) {
    return *std::max_element(points.begin(), points.end(), [&](const glm::dvec3& p, const glm::dvec3& q) {
        return glm::dot(p - from, p - from) < glm::dot(q - from, q - from);
    });
}

glm::dvec3 farthestOf(const Shape& shape, const glm::dvec3& from) {
    std::vector<glm::dvec3> peaks = cornersOf(shape.form);
    if (const auto* mesh = std::get_if<Mesh>(&shape.form))
        peaks.assign(mesh->data->vertices().begin(), mesh->data->vertices().end());
    for (glm::dvec3& corner : peaks) corner = transformPoint(shape.model.value_or(glm::dmat4(1)), corner);
    return peaks.empty() ? ConvexBody(shape).farthestFrom(from) : farthestOf(peaks, from);
}

} // namespace

std::optional<double> areaOf(const Shape& shape, const Arithmetic& arithmetic) {
    if (const auto* circle = std::get_if<Circle>(&shape.form)) {
        const glm::dmat3 m(shape.model.value_or(glm::dmat4(1)));
        const glm::dvec3 u = perpendicularTo(circle->normal);
        const double stretch = shape.model ? glm::length(glm::cross(m * u, m * glm::cross(circle->normal, u))) : 1;
        return stored(pi * circle->radius * circle->radius * stretch, arithmetic.mode);
    }
    const auto world = worldForm(shape);
    if (!world) return std::nullopt;
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<double> {
        const auto size = [&](const auto& normal) { return isZero(normal) ? calc.zero() : length(normal); };
        if (const auto* s = std::get_if<Parallelogram>(&*world)) {
            const auto a = calc.operand(0, "a", s->a);
            const auto b = calc.operand(1, "b", s->b);
            const auto normal = calc.let("{a} × {b}", "{a} × {b}", cross(a, b));
            calc.markArrow(calc.input(s->origin), normal);
            return toDouble(calc.let("area", "‖{{a} × {b}}‖", size(normal)));
        }
        const bool isTriangle = std::holds_alternative<Triangle>(*world);
        if (!isTriangle && !std::holds_alternative<Polygon>(*world)) return std::nullopt;
        const auto corners = cornersOf(*world);
        if (const auto area = isTriangle ? std::nullopt : areaIfCrossed(corners)) {
            calc.remark("the outline crosses itself: a point is inside if a ray from it meets an odd number of edges");
            return toDouble(calc.let("area", "the sum of the parts that are inside", calc.input(*area)));
        }
        for (size_t i = 0; isTriangle && i < 3; ++i)
            static_cast<void>(calc.givenPoint(-1, std::string_view("ABC").substr(i, 1), corners[i]));
        const auto normal =
            calc.let("n", isTriangle ? "({B} − {A}) × ({C} − {A})" : "the sum of the cross products of a fan",
                     doubledArea(calc, corners));
        calc.markArrow(calc.input(corners[0]), normal);
        return toDouble(calc.let("area", "‖{n}‖ / 2", size(normal) / calc.constant(2)));
    });
}

std::optional<double> volumeOf(const Shape& shape, const Arithmetic& arithmetic) {
    const double stretch = shape.model ? std::abs(glm::determinant(glm::dmat3(*shape.model))) : 1;
    if (const auto box = asBox(shape.form)) {
        return calculate(arithmetic, [&](const auto& calc) {
            const auto a = calc.operand(0, "a", box->a);
            const auto b = calc.operand(1, "b", box->b);
            const auto c = calc.operand(2, "c", box->c);
            const auto base = calc.let("{a} × {b}", "{a} × {b}", cross(a, b));
            return toDouble(calc.let("volume", "|{{a} × {b}} · {c}|", abs(dot(base, c))) * calc.input(stretch));
        });
    }
    const auto ball = [](double r) { return 4 * pi * r * r * r / 3; };
    const auto tube = [](const glm::dvec3& a, const glm::dvec3& b, double r) {
        return pi * r * r * glm::distance(a, b);
    };
    const double volume = std::visit(Overloaded{
                                         [&](const Sphere& s) { return ball(s.radius); },
                                         [&](const Cylinder& s) { return tube(s.a, s.b, s.radius); },
                                         [&](const Capsule& s) { return tube(s.a, s.b, s.radius) + ball(s.radius); },
                                         [&](const Cone& s) { return tube(s.apex, s.base, s.radius) / 3; },
                                         [](const auto&) { return -1.0; },
                                     },
                                     shape.form);
    return volume < 0 ? std::nullopt : std::optional(stored(volume * stretch, arithmetic.mode));
}

template <class S>
std::optional<Vec3<S>> normalWithError(const Calculator<S>& calc, std::span<const glm::dvec3> corners) {
    auto normal = doubledArea(calc, corners);
    // In a sliver the products cancel, and what is left of them would tilt its plane along its length.
    if (calc.mode() == NumberMode::Float64 && !isZero(normal) &&
        isZero(normal - trusted(normal) * calc.constant(1 + 1e-12))) {
        const auto offset = [&](size_t i) { return widened<WideReal>(corners[i]) - widened<WideReal>(corners[0]); };
        Vec3<WideReal> sum{};
        for (size_t i = 1; i + 1 < corners.size(); ++i) sum = sum + cross(offset(i), offset(i + 1));
        normal = calc.input(narrowed(sum)) + (normal - trusted(normal));
    }
    // The two loops of a figure of eight cancel, but it still has a plane.
    for (size_t i = 1; isZero(normal) && i + 1 < corners.size(); ++i) {
        normal = doubledArea(calc, std::array{corners[0], corners[i], corners[i + 1]});
    }
    return isZero(normal) ? std::nullopt : std::optional(unit(normal));
}

template std::optional<Vec3<Bounded>> normalWithError(const Calculator<Bounded>&, std::span<const glm::dvec3>);
template std::optional<Vec3<Traced>> normalWithError(const Calculator<Traced>&, std::span<const glm::dvec3>);

std::optional<glm::dvec3> normalOf(std::span<const glm::dvec3> corners, const Arithmetic& arithmetic) {
    return calculate({arithmetic.mode}, [&](const auto& calc) {
        const auto normal = normalWithError(calc, corners);
        return normal ? std::optional(toDouble(*normal) + 0.0) : std::nullopt;
    });
}

bool areCoplanar(std::span<const glm::dvec3> points, NumberMode mode) {
    if (mode != NumberMode::Float64) {
        // The points have been through some dozens of this mode's roundings at most.
        const Aabb bounds = boundsOf(points);
        const double size = glm::length(glm::max(-bounds.min, bounds.max));
        const double slack = mode == NumberMode::Float32 ? 1e-5 * size : 1e-3 * (1 + size);
        const glm::dvec3 normal = normalOf(points).value_or(glm::dvec3(0));
        return std::ranges::all_of(
            points, [&](const glm::dvec3& p) { return std::abs(glm::dot(p - points[0], normal)) <= slack; });
    }
    const Calculator<Bounded> calc({});
    const auto normal = doubledArea(calc, points);
    const auto unitNormal = normalOf(points);
    const auto across = isZero(normal) && unitNormal ? calc.input(*unitNormal) : normal;
    return std::all_of(points.begin(), points.end(),
                       [&](const glm::dvec3& p) { return isZero(dot(calc.input(p) - calc.input(points[0]), across)); });
}

bool hasWorkableSize(const Shape& shape) {
    const auto span = [](const glm::dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); };
    const double stretch =
        shape.model ? std::max({span((*shape.model)[0]), span((*shape.model)[1]), span((*shape.model)[2])}) : 1;
    const auto within = [&](double limit, double size) {
        const auto fits = [&](double x) { return x < limit && x * limit > 1; };
        return size == 0 || stretch == 0 || (fits(size) && fits(size * stretch));
    };
    constexpr double forSquares = 1e140;
    constexpr double forFourthPowers = 1e70;
    const auto ofPoints = [&](std::span<const glm::dvec3> points) {
        const Aabb bounds = boundsOf(points);
        return within(forFourthPowers, span(bounds.max - bounds.min));
    };
    return std::visit(Overloaded{
                          [&](const Linear& s) { return within(forFourthPowers, span(s.direction)); },
                          [&](const Triangle& s) {
                              return ofPoints(std::array{s.a, s.b, s.c});
                          },
                          [&](const Polygon& s) { return ofPoints(s.points); },
                          [&](const Polyline& s) { return ofPoints(s.points); },
                          [&](const Parallelogram& s) {
                              return ofPoints(std::array{s.a, s.b, glm::dvec3(0)});
                          },
                          [&](const Parallelepiped& s) {
                              return ofPoints(std::array{s.a, s.b, s.c, glm::dvec3(0)});
                          },
                          [&](const Cone& s) { return within(forFourthPowers, span(s.base - s.apex)); },
                          [&](const Aabb& s) { return within(forSquares, span(s.max - s.min)); },
                          [&](const Obb& s) { return within(forSquares, span(s.halfSize)); },
                          [](const Plane&) { return true; },
                          [](const Mesh&) { return true; },
                          [&](const auto& round) { return within(forSquares, round.radius); },
                      },
                      shape.form);
}

bool isBounded(const Form& form) {
    const auto* linear = std::get_if<Linear>(&form);
    return linear != nullptr ? linear->kind == Linear::Kind::Segment : !std::holds_alternative<Plane>(form);
}

glm::dvec3 supportOf(const Shape& shape, const glm::dvec3& direction) {
    if (!shape.model) return localSupport(shape.form, direction);
    return transformPoint(*shape.model, localSupport(shape.form, direction * glm::dmat3(*shape.model)));
}

Aabb boundsOf(const Shape& shape) {
    Aabb bounds;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 axis = glm::dmat3(1)[i];
        bounds.min[i] = supportOf(shape, -axis)[i];
        bounds.max[i] = supportOf(shape, axis)[i];
    }
    return bounds;
}

Sphere enclosingSphere(std::span<const glm::dvec3> points) {
    return enclose(points[0], [&](const glm::dvec3& from) { return farthestOf(points, from); });
}

Sphere enclosingSphere(std::span<const Shape> shapes) {
    return enclose(supportOf(shapes[0], {1, 0, 0}), [&](const glm::dvec3& from) {
        std::vector<glm::dvec3> peaks;
        for (const Shape& shape : shapes) peaks.push_back(farthestOf(shape, from));
        return farthestOf(peaks, from);
    });
}

Aabb boundsOf(std::span<const glm::dvec3> points) {
    Aabb box{points[0], points[0]};
    for (const glm::dvec3& p : points) box = {glm::min(box.min, p), glm::max(box.max, p)};
    return box;
}

} // namespace vecscope
