#include "geometry/shapes/linear_equations.hpp"

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/typed.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cassert>
#include <cmath>
#include <numeric>

namespace vecscope {
namespace {

/// What a few operations leave of rounding, relative to the largest number among them.
constexpr double coefficientRoundoff = 2e-14;

/// The sum, or 0 if it is no more than the rounding of its terms.
double settledProduct(const glm::dvec3& normal, const glm::dvec3& point) {
    const double sum = glm::dot(normal, point);
    return std::abs(sum) <= inputRoundoff * glm::dot(glm::abs(normal), glm::abs(point)) ? 0 : sum;
}

/// The coordinate to solve an equation for: its subject, or else the one that gives the simplest intercept. Of
/// equally simple ones, the nearest to the origin is taken.
int axisToSolveFor(const LinearEquation& equation) {
    if (equation.subject) return *equation.subject;
    const glm::dvec3 sizes = glm::abs(equation.coefficients);
    const auto merit = [&](int axis) {
        // An intercept that is very far out would cost the queries their digits.
        const bool isWhole = 100 * sizes[axis] >= largestComponent(sizes) &&
                             std::fmod(equation.constant, equation.coefficients[axis]) == 0;
        return std::pair(isWhole, sizes[axis]);
    };
    int best = 0;
    for (int axis = 1; axis < 3; ++axis) best = merit(axis) > merit(best) ? axis : best;
    return best;
}

glm::dvec3 interceptOf(LinearEquation equation) {
    constexpr double steepest = 100;
    if (equation.subject &&
        steepest * std::abs(equation.coefficients[*equation.subject]) < largestComponent(equation.coefficients))
        equation.subject.reset();
    const int axis = axisToSolveFor(equation);
    glm::dvec3 point(0);
    point[axis] = equation.constant / equation.coefficients[axis] + 0.0;
    if (!std::isfinite(point[axis])) throw ArithmeticFault("it lies too far from the origin for float64");
    return point;
}

glm::dvec3 unitAlong(const glm::dvec3& v) {
    // Scaling by a power of two keeps the squares in range, and rounds nothing.
    const int exponent = -std::ilogb(largestComponent(v));
    const glm::dvec3 scaled(std::scalbn(v.x, exponent), std::scalbn(v.y, exponent), std::scalbn(v.z, exponent));
    return scaled / glm::length(scaled) + 0.0;
}

/// The least common denominator of the coordinates, or 0 if they are not simple fractions.
double commonDenominatorOf(const glm::dvec3& p) {
    constexpr std::int64_t largest = 99'999;
    std::int64_t common = 1;
    for (int i = 0; i < 3; ++i) {
        if (p[i] == std::floor(p[i]) || isRoundingDust(p[i], largestComponent(p))) continue;
        const std::int64_t denominator = std::abs(p[i]) < 1e4 ? denominatorNear(p[i], largest, coefficientRoundoff) : 0;
        common = std::lcm(common, denominator);
        if (common == 0 || common > largest) return 0;
    }
    return static_cast<double>(common);
}

} // namespace

std::optional<glm::dvec3> wholeMultipleOf(const glm::dvec3& v) {
    const double size = largestComponent(v);
    if (size == 0 || !std::isfinite(size)) return std::nullopt;
    if (v == glm::round(v) && size < 1e15) {
        const auto whole = [&](int i) { return static_cast<std::int64_t>(v[i]); };
        return v / static_cast<double>(std::gcd(whole(0), std::gcd(whole(1), whole(2)))) + 0.0;
    }
    const double denominator = commonDenominatorOf(v / size);
    if (denominator == 0) return std::nullopt;
    return glm::round(v / size * denominator) + 0.0;
}

glm::dvec3 simplestAlong(const glm::dvec3& v) {
    const glm::dvec3 simplest = wholeMultipleOf(v).value_or(v);
    for (int i = 0; i < 3; ++i) {
        if (simplest[i] != 0) return simplest[i] < 0 ? 0.0 - simplest : simplest;
    }
    return simplest;
}

LinearEquation simplestEquation(const glm::dvec3& point, const glm::dvec3& normal) {
    constexpr std::int64_t largestMultiplier = 99;
    constexpr double longestCoefficient = 999;
    const glm::dvec3 coefficients = simplestAlong(normal);
    const double constant = settledProduct(coefficients, point);
    const auto multiplier = static_cast<double>(coefficients == glm::round(coefficients) && std::abs(constant) < 1e6
                                                    ? denominatorNear(constant, largestMultiplier, 1e-13)
                                                    : 0);
    if (multiplier == 0 || (multiplier > 1 && multiplier * largestComponent(coefficients) > longestCoefficient))
        return {coefficients, constant};
    return {coefficients * multiplier, std::round(constant * multiplier)};
}

glm::dvec3 lengthenedFor(const glm::dvec3& origin, const glm::dvec3& direction) {
    const double shortfall = std::max(1e-6 * largestComponent(origin), 0.1) / largestComponent(direction);
    return shortfall > 1 ? direction * std::pow(10.0, std::ceil(std::log10(shortfall))) : direction;
}

Plane planeWith(const LinearEquation& equation) {
    assert(equation.isSet());
    return {.point = interceptOf(equation),
            .normal = unitAlong(equation.coefficients),
            .givenEquation = equation,
            .hasOwnPoint = false};
}

Linear lineWith(const LinearEquation& equation) {
    assert(equation.isSet() && equation.coefficients.z == 0);
    const glm::dvec3 origin = interceptOf(equation);
    const glm::dvec3 along(equation.coefficients.y, -equation.coefficients.x, 0);
    glm::dvec3 direction = simplestAlong(along);
    if (equation.subject == 1 && std::abs(along.y) < 1e6 * std::abs(along.x)) direction = along / along.x + 0.0;
    else if (!wholeMultipleOf(along)) direction = unitAlong(direction);
    Linear line = Linear::line(origin, lengthenedFor(origin, direction));
    line.givenEquation = equation;
    return line;
}

Plane planeThrough(const glm::dvec3& point, const glm::dvec3& normal) {
    return {point, unitAlong(normal), {normal, settledProduct(normal, point)}};
}

LinearEquation equationOf(const Plane& plane) {
    const LinearEquation& given = plane.givenEquation;
    // The queries multiply up to four coefficients.
    const double size = largestComponent(given.coefficients);
    const bool isWorkable = size > 1e-30 && size < 1e30 && std::isfinite(given.constant);
    return isWorkable ? given : simplestEquation(plane.point, plane.normal);
}

std::optional<LinearEquation> equationOf(const Linear& linear) {
    if (linear.givenEquation.isSet()) return linear.givenEquation;
    const glm::dvec3& d = linear.direction;
    if (linear.isSpatial || linear.origin.z != 0 || d.z != 0 || d == glm::dvec3(0)) return std::nullopt;
    if (d.x == 0 || isRoundingDust(d.x, std::abs(d.y))) return LinearEquation{{1, 0, 0}, linear.origin.x, 0};
    const glm::dvec3 coefficients(isRoundingDust(d.y, std::abs(d.x)) ? 0 : 0.0 - d.y / d.x, 1, 0);
    return LinearEquation{coefficients, settledProduct(coefficients, linear.origin), 1};
}

std::array<glm::dvec3, 2> directionsIn(const Plane& plane) {
    if (plane.givenDirections[0] != glm::dvec3(0)) return plane.givenDirections;
    const LinearEquation equation = equationOf(plane);
    const int solved = axisToSolveFor(equation);
    const auto forFree = [&](int free) {
        glm::dvec3 direction(0);
        direction[free] = 1;
        direction[solved] = 0.0 - equation.coefficients[free] / equation.coefficients[solved];
        return wholeMultipleOf(direction).value_or(direction);
    };
    return {forFree(solved == 0 ? 1 : 0), forFree(solved == 2 ? 1 : 2)};
}

bool isPlanar(const LineOrPlane& flat) {
    const auto* linear = std::get_if<Linear>(&flat);
    return linear != nullptr && !linear->isSpatial && linear->origin.z == 0 && linear->direction.z == 0;
}

bool isWhole(const LineOrPlane& flat) {
    const auto* linear = std::get_if<Linear>(&flat);
    return linear == nullptr || linear->kind == Linear::Kind::Line;
}

std::string coordinateName(size_t axis) { return std::string(std::string_view("xyz").substr(axis, 1)); }

} // namespace vecscope
