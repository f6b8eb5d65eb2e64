#include "geometry/shapes/boxes.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/shapes.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

constexpr int cornersOfABox = 8;

/// For each edge, whether the corner with this index lies at its far end.
glm::bvec3 sidesOfCorner(int index) { return {(index & 1) != 0, (index & 2) != 0, (index & 4) != 0}; }

bool liesAlongAnAxis(const glm::dvec3& v) {
    const glm::dvec3 size = glm::abs(v);
    return size.x + size.y + size.z <= largestComponent(v) * (1 + AffineMap::tolerance);
}

bool hasColumnsAlongAxes(const glm::dmat3& m) {
    return liesAlongAnAxis(m[0]) && liesAlongAnAxis(m[1]) && liesAlongAnAxis(m[2]);
}

} // namespace

// Parallelepiped

Parallelepiped Parallelepiped::mappedBy(const AffineMap& map) const {
    return {map.point(origin), map.vector(a), map.vector(b), map.vector(c)};
}

std::vector<glm::dvec3> Parallelepiped::corners() const {
    std::vector<glm::dvec3> all(cornersOfABox);
    for (int i = 0; i < cornersOfABox; ++i) all[i] = origin + glm::dmat3(a, b, c) * glm::dvec3(sidesOfCorner(i));
    return all;
}

double Parallelepiped::volume(double stretch, const Arithmetic& arithmetic) const {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto first = calc.operand(0, "a", a);
        const auto second = calc.operand(1, "b", b);
        const auto third = calc.operand(2, "c", c);
        const auto base = calc.let("{a} × {b}", "{a} × {b}", cross(first, second));
        return toDouble(calc.let("volume", "|{{a} × {b}} · {c}|", abs(dot(base, third))) * calc.input(stretch));
    });
}

void Parallelepiped::writeFields(FieldWriter& fields) const {
    fields.vector("a", a);
    fields.vector("b", b);
    fields.vector("c", c);
    fields.point("origin", origin);
    fields.point("center", origin + (a + b + c) / 2.0);
}

// Aabb

Form Aabb::mappedBy(const AffineMap& map) const {
    if (hasColumnsAlongAxes(map.linearPart()) && hasColumnsAlongAxes(glm::transpose(map.linearPart())))
        return Aabb{glm::min(map.point(min), map.point(max)), glm::max(map.point(min), map.point(max))};
    return Obb{.center = (min + max) / 2.0, .halfSize = (max - min) / 2.0}.mappedBy(map);
}

std::vector<glm::dvec3> Aabb::corners() const {
    std::vector<glm::dvec3> all(cornersOfABox);
    for (int i = 0; i < cornersOfABox; ++i) all[i] = glm::mix(min, max, sidesOfCorner(i));
    return all;
}

double Aabb::volume(double stretch, const Arithmetic& arithmetic) const {
    return asParallelepiped().volume(stretch, arithmetic);
}

void Aabb::writeFields(FieldWriter& fields) const {
    fields.point("min", min);
    fields.point("max", max);
    fields.computedPoint("center", (min + max) / 2.0);
    fields.computedVector("size", max - min);
}

Parallelepiped Aabb::asParallelepiped() const {
    const glm::dvec3 size = max - min;
    return {min, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
}

// Obb

Form Obb::mappedBy(const AffineMap& map) const {
    const glm::dmat3 axes = map.linearPart() * glm::dmat3(toMat4(rotationMatrix(rotation)));
    const glm::dvec3 stretch{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    glm::dmat3 unitAxes{axes[0] / stretch.x, axes[1] / stretch.y, axes[2] / stretch.z};
    // A box is its own mirror image, so one axis may be turned round.
    if (glm::determinant(unitAxes) < 0) unitAxes[2] = -unitAxes[2];
    const auto turned = quaternionOf(toMatrix(glm::dmat4(unitAxes)));
    const bool keepsRightAngles = turned && AffineMap(glm::dmat4(unitAxes)).uniformScale();
    if (keepsRightAngles) return Obb{map.point(center), halfSize * stretch, *turned};
    return asParallelepiped().mappedBy(map);
}

double Obb::volume(double stretch, const Arithmetic& arithmetic) const {
    return asParallelepiped().volume(stretch, arithmetic);
}

void Obb::writeFields(FieldWriter& fields) const {
    fields.point("center", center);
    fields.vector("half_size", halfSize);
    fields.rotation("rotation", rotation);
}

Parallelepiped Obb::asParallelepiped() const {
    const glm::dmat3 axes(toMat4(rotationMatrix(rotation)));
    const glm::dvec3 size = 2.0 * halfSize;
    return {center - axes * halfSize, axes[0] * size.x, axes[1] * size.y, axes[2] * size.z};
}

} // namespace vecscope
