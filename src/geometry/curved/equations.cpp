#include "geometry/curved/equations.hpp"

#include "geometry/shapes/linear_equations.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// The coordinate that stands alone on one side, and is not on the other.
std::optional<int> subjectOf(const Tape& sides, size_t side) {
    const Tape::Instruction& alone = sides.instructions[sides.outputs[side]];
    TapeBuilder builder;
    const Tape other = builder.finish({builder.append(sides, TapeBuilder::inputs)[1 - side]});
    return alone.op == Op::Input && !other.reads(alone.a) ? std::optional(static_cast<int>(alone.a)) : std::nullopt;
}

Tape differenceOf(const Tape& sides) {
    TapeBuilder builder;
    const auto both = builder.append(sides, TapeBuilder::inputs);
    return builder.finish({builder.apply(Op::Subtract, both[0], both[1])});
}

/// |p − c| = r and |p − a| = |p − b| lose nothing by being squared, if what is under the roots cannot be negative.
std::optional<Tape> squaredSides(Tape sides) {
    constexpr Interval everywhere{-1e100, 1e100};
    if (courseOver(sides, {3, {everywhere, everywhere, everywhere}}) != Interval::Course::Continuous)
        return std::nullopt;
    for (Slot& output : sides.outputs) {
        const Tape::Instruction side = sides.instructions[output];
        if (side.op == Op::Sqrt) {
            output = side.a;
        } else if (side.op == Op::Constant && side.constant >= 0) {
            output = static_cast<Slot>(sides.instructions.size());
            sides.instructions.push_back({.op = Op::Constant, .constant = side.constant * side.constant});
        } else {
            return std::nullopt;
        }
    }
    return sides;
}

Implicit implicitOf(const Tape& sides) {
    for (const size_t side : {size_t{0}, size_t{1}}) {
        const auto axis = subjectOf(sides, side);
        if (!axis) continue;
        TapeBuilder builder;
        const auto subject = static_cast<Slot>(*axis);
        Slots point{0, subject == 0 ? 0U : 1U, 1};
        // A curve has no second parameter, and so that input is 0.
        point[subject] = builder.append(sides, point)[1 - side];
        return {axis, builder.finish({point.begin(), point.end()})};
    }
    return {};
}

Form flatOf(const Quadratic& polynomial, const Tape& sides, int dimensions) {
    constexpr size_t one = Quadratic::one;
    LinearEquation equation{
        .coefficients = {polynomial.settled(0, one), polynomial.settled(1, one), polynomial.settled(2, one)},
        .constant = 0 - polynomial.settled(one, one)};
    if (polynomial.degree() == 0) {
        throw ArithmeticFault(equation.constant == 0 ? "every point satisfies the equation, so it is no line or plane"
                                                     : "no point satisfies the equation");
    }
    if (!std::isfinite(equation.constant + glm::length(equation.coefficients / 1e160)))
        throw ArithmeticFault("the numbers are too large for float64");
    if (const auto subject = subjectOf(sides, 0)) equation.subject = *subject;
    return dimensions == 3 ? Form(planeWith(equation)) : Form(lineWith(equation));
}

} // namespace

Form formOfEquation(const Tape& sides, int dimensions) {
    Tape function = differenceOf(sides);
    auto polynomial = quadraticOf(function);
    if (const auto squared = polynomial ? std::nullopt : squaredSides(sides)) {
        polynomial = quadraticOf(differenceOf(*squared));
        if (polynomial) function = differenceOf(*squared);
    }
    if (polynomial && polynomial->degree() < 2) return flatOf(*polynomial, sides, dimensions);

    auto locus = std::make_shared<Locus>();
    locus->dimension = dimensions - 1;
    if (polynomial) locus->content = quadricOf(function, dimensions);
    else locus->content = implicitOf(sides);
    locus->sides = sides;
    locus->function = std::move(function);
    return Curved{std::move(locus)};
}

Curved curvedOf(Parametric parametric) {
    auto locus = std::make_shared<Locus>();
    locus->dimension = static_cast<int>(parametric.domain.count);
    locus->content = std::move(parametric);
    return {std::move(locus)};
}

Tape expandedSides(const Tape& sides) {
    const auto left = quadraticOf(sides, 0);
    const auto right = quadraticOf(sides, 1);
    if (!left || !right) return sides;
    TapeBuilder builder;
    return builder.finish({left->writeTo(builder), right->writeTo(builder)});
}

Tape sidesOf(const Quadratic& polynomial) {
    Quadratic left = polynomial;
    left(Quadratic::one, Quadratic::one) = {};
    TapeBuilder builder;
    return builder.finish(
        {left.writeTo(builder), builder.constant(-polynomial.settled(Quadratic::one, Quadratic::one))});
}

glm::dmat4 frameOfPlane(const Plane& plane) {
    const glm::dvec3 n = plane.normal.z < 0 ? -plane.normal : plane.normal;
    const glm::dvec3 along = std::abs(n.x) < 0.8 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 u = glm::normalize(along - n * glm::dot(along, n));
    return {{u, 0}, {glm::cross(n, u), 0}, {n, 0}, {n * glm::dot(plane.point, n), 1}};
}

Tape substituted(const Tape& tape, const glm::dmat4& m) {
    TapeBuilder builder;
    const Tape nested = builder.finish(builder.append(tape, builder.mapped(m, TapeBuilder::inputs)));
    const auto parts = quadraticsOf(nested, glm::dmat4(1));
    const auto gathered = [&](size_t slot) {
        const bool isSum = nested.instructions[slot].op == Op::Add || nested.instructions[slot].op == Op::Subtract;
        return isSum && parts[slot] && parts[slot]->degree() < 2 ? std::optional(parts[slot]->writeTo(builder))
                                                                 : std::nullopt;
    };
    return builder.finish(builder.append(nested, TapeBuilder::inputs, gathered));
}

} // namespace vecscope
