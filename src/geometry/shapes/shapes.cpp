#include "geometry/shapes/shapes.hpp"

#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/wide_real.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cassert>

namespace vecscope {
namespace {

/// If this does not compile, the compiler's notes name the form and the fact that it lacks.
template <ShapeForm... Forms> constexpr bool hasAllFacts(const std::variant<Forms...>*) { return true; }
static_assert(hasAllFacts(static_cast<const Form*>(nullptr)));

glm::dmat3 inverseWithTwiceTheDigits(const glm::dmat3& m) {
    const auto column = [&](int i) { return widened<WideReal>(m[i % 3]); };
    glm::dmat3 rows;
    for (int i = 0; i < 3; ++i) rows[i] = narrowed(cross(column(i + 1), column(i + 2)));
    return glm::transpose(rows) / static_cast<double>(dot(column(0), cross(column(1), column(2))));
}

} // namespace

AffineMap::AffineMap(const glm::dmat4& matrix) : matrix_(matrix) {}

glm::dvec3 AffineMap::point(const glm::dvec3& p) const { return transformPoint(matrix_, p); }
glm::dvec3 AffineMap::vector(const glm::dvec3& v) const { return transformVector(matrix_, v); }

std::vector<glm::dvec3> AffineMap::points(std::vector<glm::dvec3> all) const {
    for (glm::dvec3& p : all) p = point(p);
    return all;
}

std::optional<double> AffineMap::uniformScale() const {
    // The columns are equally long and at right angles just if MᵀM is a multiple of the identity.
    const glm::dmat3 m = linearPart();
    const glm::dmat3 gram = glm::transpose(m) * m;
    const glm::dmat3 rest = gram - glm::dmat3(gram[0][0]);
    const double deviation = glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]);
    if (deviation > tolerance * gram[0][0]) return std::nullopt;
    return glm::length(m[0]);
}

glm::dvec3 farthestAlong(std::span<const glm::dvec3> points, const glm::dvec3& direction) {
    assert(!points.empty());
    return *std::max_element(points.begin(), points.end(),
                             [&](const glm::dvec3& p, const glm::dvec3& q) { return glm::dot(q - p, direction) > 0; });
}

double largestComponent(const glm::dvec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

WorkingSize workingSizeOf(std::span<const glm::dvec3> corners) {
    const Aabb bounds = boundsOf(corners);
    return {.length = largestComponent(bounds.max - bounds.min), .highestPower = 4};
}

std::string_view nameOf(const Form& form) {
    return std::visit([](const auto& s) { return s.name(); }, form);
}

bool isSolid(const Form& form) {
    return std::visit([]<class T>(const T&) { return T::dimension == 3; }, form);
}

bool isConvex(const Form& form) {
    return std::visit([]<class T>(const T&) { return T::isConvex; }, form);
}

bool isRound(const Form& form) {
    return std::visit([]<class T>(const T&) { return T::isRound; }, form);
}

std::vector<glm::dvec3> cornersOf(const Form& form) {
    return std::visit([](const auto& s) { return s.corners(); }, form);
}

std::optional<Parallelepiped> asBox(const Form& form) {
    if (const auto* box = std::get_if<Parallelepiped>(&form)) return *box;
    if (const auto* box = std::get_if<Aabb>(&form)) return box->asParallelepiped();
    if (const auto* box = std::get_if<Obb>(&form)) return box->asParallelepiped();
    return std::nullopt;
}

BasicForm basicFormOf(const Form& form) {
    return std::visit([](const auto& s) -> BasicForm { return s.basicForm(); }, form);
}

glm::dvec3 transformPoint(const glm::dmat4& m, const glm::dvec3& p) { return {m * glm::dvec4(p, 1)}; }
glm::dvec3 transformVector(const glm::dmat4& m, const glm::dvec3& v) { return glm::dmat3(m) * v; }

Shape transformed(const glm::dmat4& m, const Shape& shape) { return {shape.form, shape.model ? m * *shape.model : m}; }

std::optional<Form> worldForm(const Shape& shape) {
    if (!shape.model) return shape.form;
    const AffineMap map(*shape.model);
    return std::visit([&](const auto& s) -> std::optional<Form> { return s.mappedBy(map); }, shape.form);
}

Shape simplified(const Shape& shape) {
    auto world = worldForm(shape);
    return world ? Shape{std::move(*world)} : shape;
}

std::optional<glm::dmat4> inverseOfAffine(const glm::dmat4& m) {
    const Calculator<Bounded> calc({});
    const auto column = [&](int i) { return calc.input(glm::dvec3(m[i])); };
    const auto row = [&](int i) { return calc.input(glm::dvec3(m[0][i], m[1][i], m[2][i])); };
    // A thin scale before a turn leaves a small column, and one after it a small row; neither is rounding.
    const Bounded determinant = dot(column(0), cross(column(1), column(2)));
    if (isZero(determinant) && isZero(dot(row(0), cross(row(1), row(2))))) return std::nullopt;
    const bool cancels = determinant.error > 100 * inputRoundoff * std::abs(determinant.value);
    glm::dmat4 inverse(cancels ? inverseWithTwiceTheDigits(glm::dmat3(m)) : glm::inverse(glm::dmat3(m)));
    inverse[3] = glm::dvec4(-transformVector(inverse, glm::dvec3(m[3])), 1);
    return inverse;
}

} // namespace vecscope
