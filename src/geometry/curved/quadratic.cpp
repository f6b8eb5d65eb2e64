#include "geometry/curved/quadratic.hpp"

namespace vecscope {
namespace {

/// The pairs of factors in the order in which a polynomial is written.
constexpr std::array<std::pair<size_t, size_t>, 10> monomials{
    {{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}, {0, 3}, {1, 3}, {2, 3}, {3, 3}}};

Bounded withInputError(double x, double size) { return {x, inputRoundoff * size}; }

std::optional<Quadratic> expandedProduct(const Quadratic& a, const Quadratic& b) {
    constexpr size_t one = Quadratic::one;
    if (a.degree() + b.degree() > 2) return std::nullopt;
    if (a.degree() > b.degree()) return expandedProduct(b, a);
    Quadratic result;
    if (b.degree() == 2) {
        for (const auto& [i, k] : monomials) result(i, k) = a(one, one) * b(i, k);
        return result;
    }
    for (size_t i = 0; i <= one; ++i) {
        for (size_t k = 0; k <= one; ++k) result(i, k) = result(i, k) + a(i, one) * b(k, one);
    }
    return result;
}

std::optional<Quadratic> expanded(Op op, const Quadratic& a, const Quadratic& b) {
    const Bounded number = b(Quadratic::one, Quadratic::one);
    if (op == Op::Multiply) return expandedProduct(a, b);
    if (op == Op::Power && b.degree() == 0 && number.value == 2) return expandedProduct(a, a);
    Quadratic result;
    for (const auto& [i, k] : monomials) {
        if (op == Op::Add) result(i, k) = a(i, k) + b(i, k);
        else if (op == Op::Subtract) result(i, k) = a(i, k) - b(i, k);
        else if (op == Op::Negate) result(i, k) = -a(i, k);
        else if (op == Op::Divide && b.degree() == 0 && number.value != 0) result(i, k) = a(i, k) / number;
        else return std::nullopt;
    }
    return result;
}

} // namespace

int Quadratic::degree() const {
    for (const auto& [i, k] : monomials) {
        if (i != one && sign((*this)(i, k)) != 0) return k == one ? 1 : 2;
    }
    return 0;
}

glm::dmat4 Quadratic::matrix() const {
    glm::dmat4 m(0);
    for (const auto& [i, k] : monomials) {
        const auto row = static_cast<int>(i);
        const auto column = static_cast<int>(k);
        m[row][column] = m[column][row] = settled(i, k) / (i == k ? 1 : 2);
    }
    return m;
}

Slot Quadratic::writeTo(TapeBuilder& builder) const {
    const std::array<Slot, 4> factors{0, 1, 2, builder.constant(1)};
    Slot sum = builder.constant(0);
    for (const auto& [i, k] : monomials)
        sum = builder.plusMultiple(sum, settled(i, k), builder.apply(Op::Multiply, factors[i], factors[k]));
    return sum;
}

std::vector<std::optional<Quadratic>> quadraticsOf(const Tape& tape, const glm::dmat4& inputsFromUnknowns) {
    std::vector<std::optional<Quadratic>> parts;
    parts.reserve(tape.instructions.size());
    for (const Tape::Instruction& i : tape.instructions) {
        std::optional<Quadratic> part;
        if (i.op == Op::Constant && std::isfinite(i.constant)) {
            const bool isWhole = i.constant == std::floor(i.constant);
            part.emplace()(Quadratic::one, Quadratic::one) =
                withInputError(i.constant, isWhole ? 0 : std::abs(i.constant));
        } else if (i.op == Op::Input) {
            part.emplace();
            for (int k = 0; k < 4; ++k) {
                // A turned vector has the error of its largest component in each, unless that one is exact.
                const glm::dvec4& column = inputsFromUnknowns[k];
                const double x = column[static_cast<int>(i.a)];
                const double largest = std::max({std::abs(column.x), std::abs(column.y), std::abs(column.z)});
                (*part)(static_cast<size_t>(k), Quadratic::one) = withInputError(x, x == std::floor(x) ? 0 : largest);
            }
        } else if (const int count = operandCount(i.op); count > 0 && parts[i.a] && (count == 1 || parts[i.b])) {
            part = expanded(i.op, *parts[i.a], count == 1 ? Quadratic() : *parts[i.b]);
        }
        parts.push_back(part);
    }
    return parts;
}

std::optional<Quadratic> quadraticOf(const Tape& tape, size_t output, const glm::dmat4& inputsFromUnknowns) {
    return quadraticsOf(tape, inputsFromUnknowns)[tape.outputs[output]];
}

} // namespace vecscope
