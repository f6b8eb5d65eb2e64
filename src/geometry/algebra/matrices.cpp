#include "geometry/algebra/matrices.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/cancellation.hpp"

namespace vecscope {
namespace {

template <class S> MatrixOf<S> settledProduct(const Calculator<S>& calc, const MatrixOf<S>& a, const MatrixOf<S>& b) {
    MatrixOf<S> result = product(calc, a, b);
    for (size_t row = 0; calc.mode() == NumberMode::Float64 && row < result.rows; ++row) {
        for (size_t column = 0; column < result.columns; ++column) {
            S& sum = result(row, column);
            if (toDouble(sum) == 0 || !std::isfinite(toDouble(sum)) || !isZero(sum)) continue;
            sum = calc.input(settledDot(Vector::generate(a.columns, [&](size_t k) { return toDouble(a(row, k)); }),
                                        Vector::generate(a.columns, [&](size_t k) { return toDouble(b(k, column)); }),
                                        toDouble(sum)));
        }
    }
    return result;
}

/// "(… + …, … + …)": a sum of products for each output, from the names of each term's two factors.
template <class Term> std::string componentSums(size_t outputs, size_t terms, const Term& term) {
    if (outputs > largestExplained || terms > largestExplained) return {};
    std::string formula = "(";
    for (size_t i = 0; i < outputs; ++i) {
        if (i > 0) formula += ", ";
        for (size_t k = 0; k < terms; ++k) formula += (k > 0 ? " + " : "") + term(i, k);
    }
    return formula + ")";
}

std::string entry(std::string_view name, size_t index) {
    return "{" + std::string(name) + "." + std::to_string(index) + "}";
}

Vector multiplyWithVector(const Matrix& m, const Vector& v, bool vectorFirst, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        const auto matrix = calc.operand(vectorFirst ? 1 : 0, "M", m);
        const auto vector = calc.operand(vectorFirst ? 0 : 1, "v", v);
        MatrixOf<S> thin(vectorFirst ? 1 : v.size(), vectorFirst ? v.size() : 1);
        std::copy(vector.begin(), vector.end(), thin.entries.begin());
        const auto entries =
            (vectorFirst ? settledProduct(calc, thin, matrix) : settledProduct(calc, matrix, thin)).entries;
        const auto term = [&](size_t i, size_t k) {
            return entry("M", vectorFirst ? k * m.columns + i : i * m.columns + k) + "·" + entry("v", k);
        };
        return toDouble(calc.let(vectorFirst ? "{v}·{M}" : "{M}·{v}",
                                 calc.recording() ? componentSums(entries.size(), v.size(), term) : "",
                                 VecN<S>::generate(entries.size(), [&](size_t i) { return entries[i]; })));
    });
}

} // namespace

Matrix identityMatrix(size_t size) { return resized({}, size, size); }

Matrix transposed(const Matrix& m) {
    Matrix result(m.columns, m.rows);
    for (size_t i = 0; i < m.rows; ++i) {
        for (size_t k = 0; k < m.columns; ++k) result(k, i) = m(i, k);
    }
    return result;
}

Matrix asColumn(const Vector& v) {
    Matrix result(v.size(), 1);
    result.entries.assign(v.begin(), v.end());
    return result;
}

Matrix fromColumns(std::span<const Vector> columns) {
    Matrix result(columns[0].size(), columns.size());
    for (size_t i = 0; i < result.entries.size(); ++i)
        result.entries[i] = columns[i % result.columns][i / result.columns];
    return result;
}

Matrix sideBySide(const Matrix& left, const Matrix& right) {
    Matrix result(left.rows, left.columns + right.columns);
    for (size_t row = 0; row < left.rows; ++row) {
        std::copy_n(&left(row, 0), left.columns, &result(row, 0));
        std::copy_n(&right(row, 0), right.columns, &result(row, left.columns));
    }
    result.columnsBeforeBar = left.columns;
    return result;
}

Vector columnOf(const Matrix& m, size_t column) {
    return Vector::generate(m.rows, [&](size_t row) { return m(row, column); });
}

Vector rowOf(const Matrix& m, size_t row) {
    return Vector::generate(m.columns, [&](size_t column) { return m(row, column); });
}

Matrix resized(const Matrix& m, size_t rows, size_t columns) {
    Matrix result(rows, columns);
    for (size_t i = 0; i < rows; ++i) {
        for (size_t k = 0; k < columns; ++k) {
            if (i < m.rows && k < m.columns) result(i, k) = m(i, k);
            else if (i == k) result(i, k) = 1;
        }
    }
    return result;
}

Matrix toMatrix(const glm::dmat4& m) {
    Matrix result(4, 4);
    for (int i = 0; i < 16; ++i) result.entries[static_cast<size_t>(i)] = m[i % 4][i / 4];
    return result;
}

glm::dmat4 toMat4(const Matrix& m) {
    const Matrix full = resized(m, 4, 4);
    glm::dmat4 result;
    for (int i = 0; i < 16; ++i) result[i % 4][i / 4] = full.entries[static_cast<size_t>(i)];
    return result;
}

Matrix multiply(const Matrix& a, const Matrix& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        const auto left = calc.operand(0, "A", a);
        const auto right = calc.operand(1, "B", b);
        const auto result = settledProduct(calc, left, right);
        for (size_t column = 0; calc.recording() && std::max({a.rows, a.columns, b.columns}) <= 3 && column < b.columns;
             ++column) {
            const auto term = [&](size_t i, size_t k) {
                return entry("A", i * a.columns + k) + "·" + entry("B", k * b.columns + column);
            };
            calc.let("column " + std::to_string(column + 1), componentSums(a.rows, a.columns, term),
                     VecN<S>::generate(a.rows, [&](size_t i) { return result(i, column); }));
        }
        return toDouble(calc.let("{A}·{B}", prose("rows of {A} · columns of {B}"), result));
    });
}

Vector multiply(const Matrix& m, const Vector& column, const Arithmetic& arithmetic) {
    return multiplyWithVector(m, column, false, arithmetic);
}

Vector multiply(const Vector& row, const Matrix& m, const Arithmetic& arithmetic) {
    return multiplyWithVector(m, row, true, arithmetic);
}

std::optional<glm::dvec3> dividedByW(const Vector& homogeneous, const Arithmetic& arithmetic) {
    if (homogeneous[3] == 1) return toVec3(homogeneous);
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<glm::dvec3> {
        const auto xyz = calc.let("xyz", "", calc.input(toVec3(homogeneous)));
        const auto w = calc.let("w", "", calc.input(homogeneous[3]));
        if (!calc.test("{w} ≠ 0", w, Is::Unequal, calc.zero())) return std::nullopt;
        return toDouble(calc.let("point", "{xyz} / {w}", xyz / w));
    });
}

} // namespace vecscope
