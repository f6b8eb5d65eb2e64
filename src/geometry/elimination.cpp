#include "geometry/elimination.hpp"

#include "geometry/calculator.hpp"
#include "geometry/matrices.hpp"

namespace vecscope {
namespace {

template <class S> struct Reduction {
    MatrixOf<S> matrix;
    std::vector<size_t> pivotColumns;
    std::vector<S> pivots;
    bool oddSwaps = false;
};

std::string rowName(size_t row) { return "R" + subscript(row + 1); }

/// Tells one row operation, with its number in the place of "{k}".
template <class S> void tell(const Calculator<S>& calc, size_t row, const std::string& operation, const S& k) {
    calc.aside("k", k);
    calc.remark(rowName(row) + " ← " + rowName(row) + operation);
}

/// Scales the pivot's row to a leading 1 and clears the rest of the pivot's column.
template <class S> void clearColumn(const Calculator<S>& calc, MatrixOf<S>& m, size_t pivotRow, size_t pivotColumn) {
    // Error bounds double with each pivot although the real errors do not, so they are capped.
    constexpr double largestRelativeError = 1e-12;
    const S pivot = m(pivotRow, pivotColumn);
    if (calc.recording() && !isZero(pivot - calc.one())) tell(calc, pivotRow, " ÷ {k}", pivot);
    for (size_t column = pivotColumn; column < m.columns; ++column) {
        const S& entry = m(pivotRow, column);
        m(pivotRow, column) = isZero(entry) ? calc.zero() : trusted(entry / pivot, largestRelativeError);
    }
    for (size_t row = 0; row < m.rows; ++row) {
        if (row == pivotRow) continue;
        const S factor = trusted(m(row, pivotColumn), largestRelativeError);
        if (!isZero(m(row, pivotColumn))) {
            if (calc.recording())
                tell(calc, row, (factor < S{} ? " + {k}·" : " − {k}·") + rowName(pivotRow), abs(factor));
            for (size_t column = pivotColumn + 1; column < m.columns; ++column) {
                const S entry = m(row, column) - factor * m(pivotRow, column);
                m(row, column) = isZero(entry) ? calc.zero() : entry;
            }
        }
        m(row, pivotColumn) = calc.zero();
    }
}

/// The row to take a pivot from, or m.rows for none. A small matrix keeps its rows in place, as one would by hand,
/// unless the pivot would be under a tenth of the best (threshold pivoting).
template <class S> size_t pivotRowOf(const Calculator<S>& calc, MatrixOf<S>& m, size_t top, size_t column) {
    size_t best = m.rows;
    for (size_t row = top; row < m.rows; ++row) {
        if (isZero(m(row, column))) m(row, column) = calc.zero();
        else if (best == m.rows || abs(m(best, column)) < abs(m(row, column))) best = row;
    }
    const bool isSmall = best < m.rows && m.rows <= largestExplained;
    return isSmall && 10 * std::abs(toDouble(m(top, column))) >= std::abs(toDouble(m(best, column))) ? top : best;
}

/// Pivots are taken from the first `unknowns` columns.
template <class S>
Reduction<S> reduce(const Calculator<S>& whole, std::string_view name, const Matrix& given, size_t unknowns) {
    const Calculator<S> calc = given.rows <= largestExplained ? whole : whole.quiet();
    MatrixOf<S> m = calc.let(name, "", calc.inputByColumns(given));
    Reduction<S> result;
    for (size_t column = 0; column < unknowns && result.pivots.size() < m.rows; ++column) {
        const size_t top = result.pivots.size();
        const size_t best = pivotRowOf(calc, m, top, column);
        if (best == m.rows) continue;
        const Matrix before = calc.recording() ? toDouble(m) : Matrix();
        if (best != top) {
            std::swap_ranges(&m(top, 0), &m(top, 0) + m.columns, &m(best, 0));
            result.oddSwaps = !result.oddSwaps;
            if (calc.recording()) calc.remark("swap " + rowName(top) + " and " + rowName(best));
        }
        result.pivots.push_back(m(top, column));
        result.pivotColumns.push_back(column);
        clearColumn(calc, m, top, column);
        if (calc.recording() && toDouble(m).entries != before.entries) calc.let("M" + subscript(top + 1), "", m);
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

/// The special solutions: one for each column with no pivot.
std::vector<Vector> freeDirections(const Matrix& reduced, const std::vector<size_t>& pivotColumns, size_t unknowns) {
    std::vector<Vector> basis;
    for (size_t column = 0; column < unknowns; ++column) {
        if (std::ranges::binary_search(pivotColumns, column)) continue;
        Vector& direction = basis.emplace_back(unknowns);
        direction[column] = 1;
        for (size_t row = 0; row < pivotColumns.size(); ++row) direction[pivotColumns[row]] = 0 - reduced(row, column);
    }
    return basis;
}

void tellRank(const auto& calc, size_t pivots) {
    if (calc.recording()) calc.let("rank", "the number of pivots", calc.constant(static_cast<double>(pivots)));
}

} // namespace

Echelon echelonOf(const Matrix& m, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto reduction = reduce(calc, "M", m, m.columns);
        tellRank(calc, reduction.pivots.size());
        return Echelon{toDouble(reduction.matrix), reduction.pivotColumns};
    });
}

double determinant(const Matrix& square, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        if (square.rows != 2 && square.rows != 3) {
            const auto reduction = reduce(calc, "M", square, square.columns);
            S result = calc.constant(reduction.pivots.size() < square.rows ? 0 : reduction.oddSwaps ? -1 : 1);
            for (const S& pivot : reduction.pivots) result = result * pivot;
            return toDouble(calc.let("det", "the product of the pivots, negated for each swap", result));
        }
        // The cofactor forms need no division, so whole numbers give a whole number.
        calc.operand(0, "M", square);
        const auto m = calc.inputByColumns(square);
        const auto settled = [&](const S& x) { return isZero(x) ? calc.zero() : x; };
        if (m.rows == 2)
            return toDouble(
                calc.let("det", "{M.0}·{M.3} − {M.1}·{M.2}", settled(m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0))));
        const auto row = [&](size_t i) { return Vec3<S>{m(i, 0), m(i, 1), m(i, 2)}; };
        return toDouble(calc.let("det",
                                 "{M.0}·({M.4}·{M.8} − {M.5}·{M.7}) − {M.1}·({M.3}·{M.8} − {M.5}·{M.6}) + "
                                 "{M.2}·({M.3}·{M.7} − {M.4}·{M.6})",
                                 settled(dot(row(0), cross(row(1), row(2))))));
    });
}

std::optional<Matrix> inverseOf(const Matrix& square, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Matrix> {
        const size_t n = square.rows;
        const auto reduction = reduce(calc, "M beside I", sideBySide(square, identityMatrix(n)), n);
        calc.remark(reduction.pivots.size() < n ? "a column has no pivot, so there is no inverse"
                                                : "the left half is I, so the right half is the inverse");
        if (reduction.pivots.size() < n) return std::nullopt;
        Matrix result(n, n);
        for (size_t i = 0; i < n * n; ++i) result.entries[i] = toDouble(reduction.matrix(i / n, n + i % n));
        return result;
    });
}

std::optional<Subspace> solutionsOf(const Matrix& a, const Vector& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Subspace> {
        const auto reduction = reduce(calc, "A beside b", sideBySide(a, asColumn(b)), a.columns);
        Vector x(a.columns);
        for (size_t row = 0; row < a.rows; ++row) {
            const auto& rightSide = reduction.matrix(row, a.columns);
            if (row < reduction.pivots.size()) {
                x[reduction.pivotColumns[row]] = toDouble(rightSide);
            } else if (!isZero(rightSide)) {
                calc.aside("k", rightSide);
                calc.remark(rowName(row) + " says 0 = {k}, so there is no solution");
                return std::nullopt;
            }
        }
        if (reduction.pivots.size() < a.columns)
            calc.remark("an unknown whose column has no pivot is free; with 0 for each,");
        calc.let("x", "", calc.input(x));
        return Subspace{x, freeDirections(toDouble(reduction.matrix), reduction.pivotColumns, a.columns)};
    });
}

std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic) {
    const auto all = solutionsOf(a, b, arithmetic);
    return all ? std::optional(all->origin) : std::nullopt;
}

Subspace nullSpaceOf(const Matrix& m, const Arithmetic& arithmetic) {
    const Echelon echelon = echelonOf(m, arithmetic);
    return {Vector(m.columns), freeDirections(echelon.matrix, echelon.pivotColumns, m.columns)};
}

Subspace columnSpaceOf(const Matrix& m, const Arithmetic& arithmetic) {
    Subspace space{Vector(m.rows), {}};
    for (const size_t column : echelonOf(m, arithmetic).pivotColumns) space.basis.push_back(columnOf(m, column));
    return space;
}

} // namespace vecscope
