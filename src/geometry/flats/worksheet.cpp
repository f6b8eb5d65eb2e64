#include "geometry/flats/worksheet.hpp"

#include "geometry/queries/cast.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// "{a.1:value}": the number of a component.
std::string componentNumeral(const Worksheet::Named& v, size_t i) {
    return "{" + v.key + "." + std::to_string(i) + ":value}";
}

} // namespace

Worksheet::Worksheet(const Arithmetic& arithmetic, bool isPlanar)
    : Calculator(arithmetic), steps_(arithmetic.steps), isPlanar_(isPlanar) {}

VecN<Traced> Worksheet::shown(const Vec& v) const {
    return isPlanar_ ? VecN<Traced>{v.x, v.y} : VecN<Traced>{v.x, v.y, v.z};
}

Worksheet::Named Worksheet::point(int argument, std::string_view name, const glm::dvec3& position) const {
    Named p = vector(argument, name, position);
    markDot(p.value);
    return p;
}

Worksheet::Named Worksheet::vector(int argument, std::string_view name, const glm::dvec3& v) const {
    const Vec value = input(v);
    if (recording()) operand(argument, name, toDouble(shown(value)));
    preferFractions();
    return {value, std::string(name)};
}

Worksheet::Named Worksheet::direction(int argument, std::string_view name, const Linear& linear) const {
    // The error of a line through two points comes from those, but the value that was given is the better one.
    const Path<Traced> path = pathOf(*this, linear);
    Vec value = path.direction;
    if (mode() == NumberMode::Float64) {
        for (size_t i = 0; i < 3; ++i) value[i].real.value = linear.direction[static_cast<int>(i)];
    }
    if (recording()) given(argument, name, toDouble(shown(value)));
    preferFractions();
    markArrow(path.origin, value);
    return {value, std::string(name)};
}

Worksheet::WorkedLine Worksheet::line(int argument, std::string_view point, std::string_view name,
                                      const Linear& linear) const {
    const Vec origin = input(linear.origin);
    if (recording()) given(argument, point, toDouble(shown(origin)));
    markDot(origin);
    return {{origin, std::string(point)}, direction(argument, name, linear)};
}

Worksheet::WorkedPlane Worksheet::plane(int argument, std::string_view normal, const Plane& given) const {
    return plane(argument, normal, equationOf(given), given.point);
}

Worksheet::WorkedPlane Worksheet::plane(int argument, std::string_view normal, const LinearEquation& equation,
                                        const glm::dvec3& point) const {
    showEquation(isPlanar_ ? "line" : "plane", equation, argument);
    WorkedPlane worked{{input(equation.coefficients), std::string(normal)}, input(point), equation};
    if (recording() && !normal.empty()) {
        given(argument, normal, toDouble(shown(worked.normal.value)));
        markArrow(worked.point, worked.normal.value);
    }
    return worked;
}

Worksheet::Named Worksheet::letVector(std::string_view name, Formula formula, const Vec& v) const {
    if (recording()) let(name, formula, shown(v));
    return {v, std::string(name)};
}

Worksheet::Named Worksheet::letPoint(std::string_view name, Formula formula, const Vec& p) const {
    Named named = letVector(name, formula, p);
    markDot(p);
    return named;
}

Worksheet::Named Worksheet::letOffset(std::string_view name, const Named& from, const Named& to) const {
    if (!recording()) return {to.value - from.value, std::string(name)};
    Named offset = letVector(name, to.cited() + " − " + from.cited(), to.value - from.value);
    markArrow(from.value, offset.value);
    return offset;
}

Worksheet::Named Worksheet::letCross(std::string_view name, const Named& a, const Named& b) const {
    const Vec product = cross(a.value, b.value);
    // Even of two vectors in z = 0, it has three components.
    let(name, a.cited() + " × " + b.cited(), isZero(product) ? input(glm::dvec3(0)) : product);
    return {product, std::string(name)};
}

Traced Worksheet::letDot(const Named& a, const Named& b) const {
    const Traced product = settled(dot(a.value, b.value));
    if (!recording()) return product;
    std::string formula;
    for (size_t i = 0; i < dimensions(); ++i)
        formula += (i > 0 ? " + " : "") + componentNumeral(a, i) + "·" + componentNumeral(b, i);
    return let(a.cited() + " · " + b.cited(), formula, product);
}

Traced Worksheet::letLength(const Named& v) const {
    if (!recording()) return length(v.value);
    std::string formula;
    for (size_t i = 0; i < dimensions(); ++i) formula += (i > 0 ? " + " : "") + componentNumeral(v, i) + "²";
    return let("‖" + v.cited() + "‖", "√(" + formula + ")", length(v.value));
}

Traced Worksheet::excess(const WorkedPlane& plane, const Vec& p) const {
    // Whole numbers are exact where the plane's point may be rounded. Otherwise the difference keeps more digits.
    const LinearEquation& equation = plane.equation;
    const Traced fromPoint = dot(plane.normal.value, p - plane.point);
    if (isZero(fromPoint)) return zero();
    const glm::dvec3 position = toDouble(p);
    const bool isExact = position == glm::round(position) && equation.constant == std::round(equation.constant) &&
                         equation.coefficients == glm::round(equation.coefficients) &&
                         largestComponent(position) * largestComponent(equation.coefficients) < 1e9;
    return isExact ? dot(plane.normal.value, p) - input(equation.constant) : fromPoint;
}

std::string Worksheet::excessFormula(const WorkedPlane& plane, const Named& p) const {
    if (!recording()) return {};
    const glm::dvec3& n = plane.equation.coefficients;
    const auto factor = [&](const char* index) { return "·{" + p.key + "." + index + "}"; };
    return sumOf(
        std::array<Term, 4>{{{n.x, factor("0")}, {n.y, factor("1")}, {n.z, factor("2")}, {-plane.equation.constant}}});
}

std::string Worksheet::numeral(double x, const char* form) const {
    if (!recording()) return {};
    const std::string key = "#" + std::to_string(steps_->size());
    aside(key, constant(x));
    return "{" + key + form + "}";
}

std::string Worksheet::sumOf(std::span<const Term> terms) const {
    constexpr std::string_view times = "·";
    std::string formula;
    for (const Term& term : terms) {
        if (term.coefficient == 0) continue;
        if (formula.empty()) formula = term.coefficient < 0 ? "−" : "";
        else formula += term.coefficient < 0 ? " − " : " + ";
        const double size = std::abs(term.coefficient);
        const bool hasSign = term.factor.starts_with(times);
        if (size == 1 && !term.factor.empty()) formula += term.factor.substr(hasSign ? times.size() : 0);
        else if (term.factor.empty()) formula += numeral(size, ":term");
        // 1/2t would read as 1/(2t).
        else if (size == std::floor(size) || hasSign) formula += numeral(size) + term.factor;
        else formula += numeral(size) + "·" + term.factor;
    }
    return formula.empty() ? "0" : formula;
}

void Worksheet::showEquation(std::string_view name, const LinearEquation& equation, int argument) const {
    if (!recording()) return;
    const glm::dvec3& n = equation.coefficients;
    const Vector numbers{n.x, n.y, n.z, equation.constant, equation.subject ? *equation.subject : -1.0};
    if (argument >= 0) operand(argument, name, numbers);
    else let(name, "", input(numbers));
    showAs(Quantity::Kind::Equation);
    preferFractions();
}

void Worksheet::showLine(std::string_view lead, const Linear& line) const {
    if (!recording()) return;
    const Vec origin = input(line.origin);
    const Vec along = input(line.direction);
    let(lead, "", VecN<Traced>::generate(2 * dimensions(), [&](size_t i) {
            return i < dimensions() ? origin[i] : along[i - dimensions()];
        }));
    showAs(Quantity::Kind::Line);
    markArrow(origin, along);
}

Worksheet::Vec Worksheet::along(const Vec& p, const Traced& t, const Vec& d) const {
    Vec sum = p + d * t;
    for (size_t i = 0; i < 3 && mode() == NumberMode::Float64; ++i) {
        if (std::abs(toDouble(sum[i])) <= inputRoundoff * std::abs(toDouble(p[i]))) sum[i].real.value = 0;
    }
    return sum;
}

bool hasDirection(const Linear& linear, NumberMode mode) {
    return !isZero(pathOf(Worksheet({mode}), linear).direction);
}

} // namespace vecscope
