#include "geometry/shapes/flats.hpp"

#include "geometry/shapes/discs.hpp"
#include "geometry/shapes/outline_area.hpp"
#include "geometry/shapes/outlines.hpp"

#include <numbers>

namespace vecscope {
namespace {

template <class Flat> Flat placedBy(const std::optional<glm::dmat4>& model, const Flat& flat) {
    return model ? flat.mappedBy(AffineMap(*model)) : flat;
}

template <class S> S lengthOrZero(const Calculator<S>& calc, const Vec3<S>& v) {
    return isZero(v) ? calc.zero() : length(v);
}

template <class S> double areaOfFan(const Calculator<S>& calc, std::span<const glm::dvec3> corners, Formula formula) {
    const Vec3<S> normal = calc.let("n", formula, doubledArea(calc, corners));
    calc.markArrow(calc.input(corners[0]), normal);
    return toDouble(calc.let("area", "‖{n}‖ / 2", lengthOrZero(calc, normal) / calc.constant(2)));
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

} // namespace

// Triangle

Triangle Triangle::mappedBy(const AffineMap& map) const { return {map.point(a), map.point(b), map.point(c)}; }

double Triangle::area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const {
    const Triangle world = placedBy(model, *this);
    return calculate(arithmetic, [&](const auto& calc) {
        static_cast<void>(calc.givenPoint(-1, "A", world.a));
        static_cast<void>(calc.givenPoint(-1, "B", world.b));
        static_cast<void>(calc.givenPoint(-1, "C", world.c));
        return areaOfFan(calc, std::array{world.a, world.b, world.c}, "({B} − {A}) × ({C} − {A})");
    });
}

void Triangle::writeFields(FieldWriter& fields) const {
    fields.point("a", a);
    fields.point("b", b);
    fields.point("c", c);
    fields.normal(std::array{a, b, c});
    fields.computedPoint("centroid", (a + b + c) / 3.0);
}

// Polygon

double Polygon::area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const {
    const Polygon world = placedBy(model, *this);
    return calculate(arithmetic, [&](const auto& calc) {
        const auto crossed = areaIfCrossed(world.points);
        if (!crossed) return areaOfFan(calc, world.points, prose("the sum of the cross products of a fan"));
        calc.remark("the outline crosses itself: a point is inside if a ray from it meets an odd number of edges");
        return toDouble(calc.let("area", prose("the sum of the parts that are inside"), calc.input(*crossed)));
    });
}

void Polygon::writeFields(FieldWriter& fields) const {
    fields.points("points", points);
    fields.normal(points);
}

// Parallelogram

Parallelogram Parallelogram::mappedBy(const AffineMap& map) const {
    return {map.point(origin), map.vector(a), map.vector(b)};
}

double Parallelogram::area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const {
    const Parallelogram world = placedBy(model, *this);
    return calculate(arithmetic, [&](const auto& calc) {
        const auto first = calc.operand(0, "a", world.a);
        const auto second = calc.operand(1, "b", world.b);
        const auto normal = calc.let("{a} × {b}", "{a} × {b}", cross(first, second));
        calc.markArrow(calc.input(world.origin), normal);
        return toDouble(calc.let("area", "‖{{a} × {b}}‖", lengthOrZero(calc, normal)));
    });
}

void Parallelogram::writeFields(FieldWriter& fields) const {
    fields.vector("a", a);
    fields.vector("b", b);
    fields.point("origin", origin);
    fields.normal(corners());
}

// Circle

std::optional<Circle> Circle::mappedBy(const AffineMap& map) const {
    // It stays a circle if two radii at right angles stay equally long and at right angles.
    const glm::dvec3 first = perpendicularTo(normal);
    const glm::dvec3 u = map.vector(first);
    const glm::dvec3 v = map.vector(glm::cross(normal, first));
    const double squared = glm::dot(u, u);
    if (std::abs(squared - glm::dot(v, v)) + std::abs(glm::dot(u, v)) >= AffineMap::tolerance * squared)
        return std::nullopt;
    const glm::dvec3 across = glm::normalize(glm::cross(u, v));
    return Circle{map.point(center), radius * glm::length(u),
                  glm::dot(across, map.vector(normal)) < 0 ? -across : across};
}

glm::dvec3 Circle::support(const glm::dvec3& direction) const {
    return center + radius * unitAcross(direction, normal);
}

double Circle::area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const {
    double stretch = 1;
    if (model) {
        const glm::dmat3 m(*model);
        const glm::dvec3 u = perpendicularTo(normal);
        stretch = glm::length(glm::cross(m * u, m * glm::cross(normal, u)));
    }
    return stored(std::numbers::pi * radius * radius * stretch, arithmetic.mode);
}

SweptEllipsoid Circle::sweptEllipsoid() const { return {{center}, discFromUnitBall(normal, radius)}; }

Circle Circle::skeletonUnder(const AffineMap& map) const {
    const Form image = Plane{center, normal}.mappedBy(map);
    const auto* plane = std::get_if<Plane>(&image);
    return {map.point(center), 0, plane != nullptr ? plane->normal : normal};
}

void Circle::writeFields(FieldWriter& fields) const {
    fields.point("center", center);
    fields.radius(radius);
    fields.vector("normal", normal);
}

} // namespace vecscope
