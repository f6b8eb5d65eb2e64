#include "geometry/shapes/round_solids.hpp"

#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/discs.hpp"
#include "geometry/shapes/shapes.hpp"

#include <numbers>

namespace vecscope {
namespace {

/// Whether two points differ only by rounding.
bool endsCoincide(const glm::dvec3& a, const glm::dvec3& b) {
    const Calculator<Bounded> calc({});
    return isZero(calc.input(a) - calc.input(b));
}

double ballVolume(double r) { return 4 * std::numbers::pi * r * r * r / 3; }

double tubeVolume(const glm::dvec3& a, const glm::dvec3& b, double r) {
    return std::numbers::pi * r * r * glm::distance(a, b);
}

/// A round solid keeps its kind only under a matrix that scales all lengths alike.
template <class Round> std::optional<Round> mappedIfSimilar(const Round& solid, const AffineMap& map) {
    const auto scale = map.uniformScale();
    if (!scale) return std::nullopt;
    Round image = solid.skeletonUnder(map);
    image.radius = solid.radius * *scale;
    return image;
}

void writeTubeFields(FieldWriter& fields, const glm::dvec3& a, const glm::dvec3& b, double radius) {
    fields.point("a", a);
    fields.point("b", b);
    fields.radius(radius);
    fields.length(a, b);
    fields.placement(a, b);
}

} // namespace

// Sphere

std::optional<Sphere> Sphere::mappedBy(const AffineMap& map) const { return mappedIfSimilar(*this, map); }

glm::dvec3 Sphere::support(const glm::dvec3& direction) const { return center + radius * unitOrZero(direction); }

double Sphere::volume(double stretch, const Arithmetic& arithmetic) const {
    return stored(ballVolume(radius) * stretch, arithmetic.mode);
}

SweptEllipsoid Sphere::sweptEllipsoid() const { return {{center}, glm::dmat3(radius)}; }

Sphere Sphere::skeletonUnder(const AffineMap& map) const { return {map.point(center), 0}; }

void Sphere::writeFields(FieldWriter& fields) const {
    fields.point("center", center);
    fields.radius(radius);
}

// Cylinder

SolidForm Cylinder::basicForm() const {
    if (endsCoincide(a, b)) return Sphere{a, 0};
    return *this;
}

std::optional<Cylinder> Cylinder::mappedBy(const AffineMap& map) const { return mappedIfSimilar(*this, map); }

glm::dvec3 Cylinder::support(const glm::dvec3& direction) const {
    return farthestAlong(std::array{a, b}, direction) + radius * unitAcross(direction, unitOrZero(b - a));
}

double Cylinder::volume(double stretch, const Arithmetic& arithmetic) const {
    return stored(tubeVolume(a, b, radius) * stretch, arithmetic.mode);
}

SweptEllipsoid Cylinder::sweptEllipsoid() const {
    if (endsCoincide(a, b)) return Sphere{a, 0}.sweptEllipsoid();
    return {{a, b}, discFromUnitBall(b - a, radius)};
}

Cylinder Cylinder::skeletonUnder(const AffineMap& map) const { return {map.point(a), map.point(b), 0}; }

void Cylinder::writeFields(FieldWriter& fields) const { writeTubeFields(fields, a, b, radius); }

// Capsule

SolidForm Capsule::basicForm() const {
    if (endsCoincide(a, b)) return Sphere{a, radius};
    return *this;
}

std::optional<Capsule> Capsule::mappedBy(const AffineMap& map) const { return mappedIfSimilar(*this, map); }

glm::dvec3 Capsule::support(const glm::dvec3& direction) const {
    return farthestAlong(std::array{a, b}, direction) + radius * unitOrZero(direction);
}

double Capsule::volume(double stretch, const Arithmetic& arithmetic) const {
    return stored((tubeVolume(a, b, radius) + ballVolume(radius)) * stretch, arithmetic.mode);
}

SweptEllipsoid Capsule::sweptEllipsoid() const {
    if (endsCoincide(a, b)) return Sphere{a, radius}.sweptEllipsoid();
    return {{a, b}, glm::dmat3(radius)};
}

Capsule Capsule::skeletonUnder(const AffineMap& map) const { return {map.point(a), map.point(b), 0}; }

void Capsule::writeFields(FieldWriter& fields) const { writeTubeFields(fields, a, b, radius); }

Linear Capsule::core() const { return Linear::between(a, b); }

// Cone

SolidForm Cone::basicForm() const {
    if (endsCoincide(apex, base)) return Sphere{apex, 0};
    return *this;
}

std::optional<Cone> Cone::mappedBy(const AffineMap& map) const { return mappedIfSimilar(*this, map); }

glm::dvec3 Cone::support(const glm::dvec3& direction) const {
    const glm::dvec3 onRim = base + radius * unitAcross(direction, unitOrZero(base - apex));
    return farthestAlong(std::array{apex, onRim}, direction);
}

double Cone::volume(double stretch, const Arithmetic& arithmetic) const {
    return stored(tubeVolume(apex, base, radius) / 3 * stretch, arithmetic.mode);
}

SweptEllipsoid Cone::sweptEllipsoid() const {
    if (endsCoincide(apex, base)) return Sphere{apex, 0}.sweptEllipsoid();
    return {.corners = {apex, base}, .fromUnitBall = discFromUnitBall(base - apex, radius), .tapers = true};
}

Cone Cone::skeletonUnder(const AffineMap& map) const { return {map.point(apex), map.point(base), 0}; }

void Cone::writeFields(FieldWriter& fields) const {
    fields.point("apex", apex);
    fields.point("base", base);
    fields.radius(radius);
}

} // namespace vecscope
