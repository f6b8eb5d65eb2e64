#include "geometry/algebra/subspaces.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"

namespace vecscope {
namespace {

std::string symbol(std::string_view letter, size_t index) {
    return "{" + std::string(letter) + subscript(index + 1) + "}";
}

/// "(v·w₁ / (w₁·w₁))·w₁" and so on, each after the sign.
std::string projectionsFormula(const std::string& v, size_t count, std::string_view sign) {
    std::string formula;
    for (size_t i = 0; i < count; ++i) {
        const std::string w = symbol("w", i);
        formula.append(sign)
            .append("(")
            .append(v)
            .append("·")
            .append(w)
            .append(" / (")
            .append(w)
            .append("·")
            .append(w)
            .append("))·")
            .append(w);
    }
    return formula;
}

/// What is left of v without its part along each of some perpendicular vectors.
template <class S> VecN<S> remainderOf(VecN<S> v, const std::vector<VecN<S>>& perpendiculars) {
    // A second pass takes out what rounding left behind in the first (Kahan's "twice is enough").
    for (int pass = 0; pass < 2; ++pass) {
        for (const VecN<S>& w : perpendiculars) v = v - w * trusted(dot(v, w) / dot(w, w));
    }
    return v;
}

/// Gram–Schmidt on independent vectors, before they are made unit.
template <class S> std::vector<VecN<S>> straightened(const Calculator<S>& calc, std::span<const Vector> vectors) {
    std::vector<VecN<S>> result;
    for (size_t i = 0; i < vectors.size(); ++i) {
        const auto v = calc.given(0, "v" + subscript(i + 1), vectors[i]);
        const std::string formula =
            calc.recording() ? symbol("v", i) + projectionsFormula(symbol("v", i), i, " − ") : "";
        result.push_back(calc.let("w" + subscript(i + 1), formula, remainderOf(v, result)));
        calc.preferFractions();
        calc.markArrow(result.back());
    }
    return result;
}

} // namespace

std::vector<Vector> gramSchmidt(std::span<const Vector> vectors, const Arithmetic& arithmetic) {
    const Subspace span = columnSpaceOf(fromColumns(vectors), {arithmetic.mode}, Rows::Coordinates);
    return calculate(arithmetic, [&](const auto& whole) {
        const auto calc = vectors.size() <= largestExplained ? whole : whole.quiet();
        if (span.basis.size() < vectors.size()) calc.remark("a vector that the ones before it reach is left out");
        std::vector<Vector> units;
        for (const auto& w : straightened(calc, span.basis)) {
            const std::string name = symbol("w", units.size());
            units.push_back(
                toDouble(calc.let("q" + subscript(units.size() + 1), name + " / ‖" + name + "‖", w / sqrt(dot(w, w)))));
        }
        return units;
    });
}

Vector projectOnto(const Subspace& space, const Vector& v, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& whole) {
        const auto calc = space.basis.size() <= largestExplained ? whole : whole.quiet();
        const auto origin = calc.input(space.origin);
        auto offset = calc.operand(0, "a", v);
        if (space.isShifted()) calc.given(1, "o", space.origin);
        if (space.isShifted()) offset = calc.let("d", "{a} − {o}", offset - origin);
        auto sum = origin;
        const auto basis = straightened(calc.quiet(), space.basis);
        for (size_t i = 0; i < basis.size(); ++i) {
            const auto w = calc.let("w" + subscript(i + 1), "", basis[i]);
            calc.preferFractions();
            sum = sum + w * (dot(offset, w) / dot(w, w));
        }
        if (!calc.recording() || basis.empty()) return toDouble(sum);
        calc.remark("the w are perpendicular and span the subspace");
        const std::string parts = projectionsFormula(space.isShifted() ? "{d}" : "{a}", basis.size(), " + ");
        return toDouble(calc.let("projection", space.isShifted() ? "{o}" + parts : parts.substr(3), sum));
    });
}

bool contains(const Subspace& space, const Vector& v, const Arithmetic& arithmetic) {
    // With a last row of 0 for a direction and 1 for a place, the origin is never subtracted, and so never cancels.
    std::vector<Vector> columns = space.basis;
    if (!space.isShifted())
        return columns.empty() ? std::ranges::count(v, 0.0) == std::ssize(v)
                               : solve(fromColumns(columns), v, arithmetic, Rows::Coordinates).has_value();
    const double size = std::abs(std::ranges::max(space.origin, {}, [](double x) { return std::abs(x); }));
    const auto lifted = [&](const Vector& u, double last) {
        return Vector::generate(u.size() + 1, [&](size_t i) { return i < u.size() ? u[i] : last; });
    };
    for (Vector& column : columns) column = lifted(column, 0);
    columns.push_back(lifted(space.origin, size));
    return solve(fromColumns(columns), lifted(v, size), arithmetic, Rows::Coordinates).has_value();
}

Subspace complementOf(const Subspace& space, const Arithmetic& arithmetic) {
    return nullSpaceOf(space.basis.empty() ? Matrix(1, space.origin.size()) : transposed(fromColumns(space.basis)),
                       arithmetic);
}

} // namespace vecscope
