#include "geometry/matrices.hpp"

#include "geometry/calculator.hpp"

namespace vecscope {
namespace {

/// Larger matrices show their result, not each entry's sum or each pivot.
constexpr size_t largestExplained = 6;

template <class S> MatrixOf<S> product(const Calculator<S>& calc, const MatrixOf<S>& a, const MatrixOf<S>& b) {
    MatrixOf<S> result(a.rows, b.columns, calc.zero());
    for (size_t row = 0; row < a.rows; ++row) {
        for (size_t k = 0; k < a.columns; ++k) {
            for (size_t column = 0; column < b.columns; ++column) {
                result(row, column) = result(row, column) + a(row, k) * b(k, column);
            }
        }
    }
    return result;
}

/// Each component of M·v or v·M as its sum of products.
std::string componentSums(const Matrix& m, bool vectorFirst) {
    if (m.rows > largestExplained || m.columns > largestExplained) return {};
    const size_t outputs = vectorFirst ? m.columns : m.rows;
    const size_t terms = vectorFirst ? m.rows : m.columns;
    std::string formula = "(";
    for (size_t i = 0; i < outputs; ++i) {
        for (size_t k = 0; k < terms; ++k) {
            const size_t entry = vectorFirst ? k * m.columns + i : i * m.columns + k;
            formula += k > 0 ? " + " : i > 0 ? ", " : "";
            formula += "{M." + std::to_string(entry) + "}·{v." + std::to_string(k) + "}";
        }
    }
    return formula + ")";
}

Vector multiplyWithVector(const Matrix& m, const Vector& v, bool vectorFirst, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        const auto matrix = calc.operand(vectorFirst ? 1 : 0, "M", m);
        const auto vector = calc.operand(vectorFirst ? 0 : 1, "v", v);
        MatrixOf<S> thin(vectorFirst ? 1 : v.size(), vectorFirst ? v.size() : 1);
        std::copy(vector.begin(), vector.end(), thin.entries.begin());
        const auto entries = (vectorFirst ? product(calc, thin, matrix) : product(calc, matrix, thin)).entries;
        return toDouble(calc.let(vectorFirst ? "{v}·{M}" : "{M}·{v}",
                                 calc.recording() ? componentSums(m, vectorFirst) : "",
                                 VecN<S>::generate(entries.size(), [&](size_t i) { return entries[i]; })));
    });
}

template <class S> struct Reduction {
    MatrixOf<S> matrix;
    std::vector<size_t> pivotColumns;
    std::vector<S> pivots;
    bool oddSwaps = false;
};

/// Scales the pivot's row to a leading 1 and clears the rest of the pivot's column.
template <class S> void clearColumn(const Calculator<S>& calc, MatrixOf<S>& m, size_t pivotRow, size_t pivotColumn) {
    // Error bounds double with each pivot although the real errors do not, so they are capped.
    constexpr double largestRelativeError = 1e-12;
    const S pivot = m(pivotRow, pivotColumn);
    for (size_t column = pivotColumn; column < m.columns; ++column) {
        const S& entry = m(pivotRow, column);
        m(pivotRow, column) = isZero(entry) ? calc.zero() : trusted(entry / pivot, largestRelativeError);
    }
    for (size_t row = 0; row < m.rows; ++row) {
        if (row == pivotRow) continue;
        const S factor = trusted(m(row, pivotColumn), largestRelativeError);
        if (!isZero(m(row, pivotColumn))) {
            for (size_t column = pivotColumn + 1; column < m.columns; ++column) {
                m(row, column) = m(row, column) - factor * m(pivotRow, column);
            }
        }
        m(row, pivotColumn) = calc.zero();
    }
}

/// Gauss–Jordan elimination with partial pivoting, with pivots taken from the first `unknowns` columns.
template <class S> Reduction<S> reduce(const Calculator<S>& calc, MatrixOf<S> m, size_t unknowns) {
    Reduction<S> result;
    for (size_t column = 0; column < unknowns && result.pivots.size() < m.rows; ++column) {
        const size_t top = result.pivots.size();
        size_t best = m.rows;
        for (size_t row = top; row < m.rows; ++row) {
            if (isZero(m(row, column))) m(row, column) = calc.zero();
            else if (best == m.rows || abs(m(best, column)) < abs(m(row, column))) best = row;
        }
        if (best == m.rows) continue;
        if (best != top) {
            std::swap_ranges(&m(top, 0), &m(top, 0) + m.columns, &m(best, 0));
            result.oddSwaps = !result.oddSwaps;
        }
        result.pivots.push_back(m(top, column));
        result.pivotColumns.push_back(column);
        clearColumn(calc, m, top, column);
        if (calc.recording() && m.rows <= largestExplained) {
            const std::string number = std::to_string(top + 1);
            if (best != top) calc.remark("swap rows " + number + " and " + std::to_string(best + 1));
            calc.let("pivot " + number, "", result.pivots.back());
            calc.let("column " + std::to_string(column + 1) + " cleared", "", m);
        }
    }
    result.matrix = std::move(m);
    return result;
}

Matrix sideBySide(const Matrix& left, const Matrix& right) {
    Matrix result(left.rows, left.columns + right.columns);
    for (size_t row = 0; row < left.rows; ++row) {
        std::copy_n(&left(row, 0), left.columns, &result(row, 0));
        std::copy_n(&right(row, 0), right.columns, &result(row, left.columns));
    }
    return result;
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

Vector columnOf(const Matrix& m, size_t column) {
    return Vector::generate(m.rows, [&](size_t row) { return m(row, column); });
}

Vector rowOf(const Matrix& m, size_t row) {
    return Vector::generate(m.columns, [&](size_t column) { return m(row, column); });
}

Matrix resized(const Matrix& m, size_t rows, size_t columns) {
    Matrix result(rows, columns);
    for (size_t i = 0; i < rows; ++i) {
        for (size_t k = 0; k < columns; ++k) result(i, k) = i < m.rows && k < m.columns ? m(i, k) : i == k ? 1 : 0;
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
    return calculate(arithmetic, [&](const auto& calc) {
        const auto left = calc.operand(0, "A", a);
        const auto right = calc.operand(1, "B", b);
        return toDouble(calc.let("{A}·{B}", "rows of {A} · columns of {B}", product(calc, left, right)));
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

double determinant(const Matrix& square, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        const auto m = calc.operand(0, "M", square);
        const auto settled = [&](const S& x) { return isZero(x) ? calc.zero() : x; };
        // The cofactor forms need no division, so whole numbers give a whole number.
        if (m.rows == 2) {
            return toDouble(
                calc.let("det", "{M.0}·{M.3} − {M.1}·{M.2}", settled(m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0))));
        }
        if (m.rows == 3) {
            const auto row = [&](size_t i) { return Vec3<S>{m(i, 0), m(i, 1), m(i, 2)}; };
            return toDouble(calc.let("det",
                                     "{M.0}·({M.4}·{M.8} − {M.5}·{M.7}) − {M.1}·({M.3}·{M.8} − {M.5}·{M.6}) + "
                                     "{M.2}·({M.3}·{M.7} − {M.4}·{M.6})",
                                     settled(dot(row(0), cross(row(1), row(2))))));
        }
        const auto reduction = reduce(calc, m, m.columns);
        S result = calc.constant(reduction.pivots.size() < m.rows ? 0 : reduction.oddSwaps ? -1 : 1);
        for (const S& pivot : reduction.pivots) result = result * pivot;
        return toDouble(calc.let("det", "the product of the pivots, negated for each swap", result));
    });
}

size_t rankOf(const Matrix& m, const Arithmetic& arithmetic) {
    return calculate(arithmetic,
                     [&](const auto& calc) { return reduce(calc, calc.operand(0, "M", m), m.columns).pivots.size(); });
}

std::optional<Matrix> inverseOf(const Matrix& square, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Matrix> {
        const size_t n = square.rows;
        const auto reduction = reduce(calc, calc.given(0, "M beside I", sideBySide(square, identityMatrix(n))), n);
        if (reduction.pivots.size() < n) return std::nullopt;
        Matrix result(n, n);
        for (size_t i = 0; i < n * n; ++i) result.entries[i] = toDouble(reduction.matrix(i / n, n + i % n));
        return result;
    });
}

std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Vector> {
        const auto reduction = reduce(calc, calc.given(0, "A beside b", sideBySide(a, asColumn(b))), a.columns);
        Vector x(a.columns);
        for (size_t row = 0; row < a.rows; ++row) {
            const auto& rightSide = reduction.matrix(row, a.columns);
            if (row < reduction.pivots.size()) x[reduction.pivotColumns[row]] = toDouble(rightSide);
            else if (!isZero(rightSide)) return std::nullopt;
        }
        return x;
    });
}

} // namespace vecscope
