// Gauss–Jordan elimination, whose hard part is to know a zero when it sees one.
//
// Typed numbers are reduced as fractions, which settles that. Computed numbers carry rounding, so each entry has a
// bound on its error and is zero when it lies within it. The running bound of Bounded respects exact zeros but doubles
// with each pivot. After each pivot it is therefore cut down to the first-order bound, which Sensitivity keeps.

#include "geometry/algebra/elimination.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/sensitivity.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/exact.hpp"

namespace vecscope {
namespace {

template <class S> constexpr bool isExact = std::is_same_v<S, Exact>;

template <class Algorithm>
auto exactlyIfTyped(const Matrix& m, const Arithmetic& arithmetic, const Algorithm& algorithm) {
    if (arithmetic.mode == NumberMode::Float64 && suitsExactArithmetic(m))
        return algorithm(Calculator<Exact>(arithmetic));
    return calculate(arithmetic, algorithm);
}

double& errorOf(Bounded& x) { return x.error; }
double& errorOf(Traced& x) { return x.real.error; }

/// 0, with the error that x has.
template <class S> S uncertainZero(const S& x) {
    if constexpr (isExact<S>) return {};
    else return x - trusted(x);
}

std::string rowName(size_t row) { return "R" + subscript(row + 1); }

template <class S> struct Reduction {
    MatrixOf<S> matrix;
    std::vector<size_t> pivotColumns;
    std::vector<S> pivots;
    bool oddSwaps = false;
};

template <class S> class Reducer {
public:
    /// Without a sensitivity, the arithmetic has no error bounds.
    Reducer(const Calculator<S>& calc, MatrixOf<S> m, std::optional<Sensitivity> sensitivity)
        : calc_(calc), m_(std::move(m)), sensitivity_(std::move(sensitivity)) {}

    /// Pivots are taken from the first `unknowns` columns.
    Reduction<S> reduce(size_t unknowns) && {
        Reduction<S> result;
        for (size_t column = 0; column < unknowns && result.pivots.size() < m_.rows; ++column) {
            const size_t top = result.pivots.size();
            const auto best = pivotRow(top, column);
            if (!best) {
                for (size_t row = top; row < m_.rows; ++row) m_(row, column) = calc_.zero();
                continue;
            }
            const Matrix before = calc_.recording() ? toDouble(m_) : Matrix();
            if (*best != top) {
                swapRows(top, *best);
                result.oddSwaps = !result.oddSwaps;
            }
            result.pivots.push_back(m_(top, column));
            result.pivotColumns.push_back(column);
            clearColumn(top, column);
            if constexpr (!isExact<S>) tightenErrors(result.pivotColumns);
            if (calc_.recording() && toDouble(m_).entries != before.entries) {
                calc_.let("M" + subscript(top + 1), "", m_);
                calc_.markPivots(result.pivotColumns);
            }
        }
        result.matrix = std::move(m_);
        return result;
    }

    /// Below its pivots, Gauss–Jordan elimination is the forward elimination of LU. So the factors are read off on the
    /// way.
    LuFactors factor() && {
        LuFactors lu{.p = identityMatrix(m_.rows), .l = Matrix(m_.rows, m_.rows), .u = Matrix(m_.rows, m_.columns)};
        for (size_t column = 0; column < m_.columns && lu.pivotRows.size() < m_.rows; ++column) {
            const size_t top = lu.pivotRows.size();
            size_t first = m_.rows;
            for (size_t row = top; row < m_.rows; ++row) {
                if (isZero(m_(row, column))) m_(row, column) = uncertainZero(m_(row, column));
                else first = std::min(first, row);
            }
            if (first == m_.rows) continue;
            if (first != top) {
                swapRows(top, first);
                for (Matrix* m : {&lu.p, &lu.l})
                    std::swap_ranges(&(*m)(top, 0), &(*m)(top, 0) + m_.rows, &(*m)(first, 0));
            }
            lu.pivotRows.push_back(first);
            lu.pivotColumns.push_back(column);
            for (size_t k = column; k < m_.columns; ++k) lu.u(top, k) = toDouble(m_(top, k));
            for (size_t row = top + 1; row < m_.rows; ++row)
                lu.l(row, top) = toDouble(m_(row, column) / m_(top, column)) + 0.0;
            clearColumn(top, column);
            if constexpr (!isExact<S>) tightenErrors(lu.pivotColumns);
        }
        for (size_t i = 0; i < m_.rows; ++i) lu.l(i, i) = 1;
        return lu;
    }

private:
    /// Fractions take the first row that will do, as one would by hand. So does a small matrix of rounded numbers,
    /// unless the pivot would be under a tenth of the best (scaled threshold pivoting).
    [[nodiscard]] std::optional<size_t> pivotRow(size_t top, size_t column) const {
        const auto size = [&](size_t row) {
            return std::abs(toDouble(m_(row, column))) / (sensitivity_ ? sensitivity_->sizeOfRow(row) : 1);
        };
        std::optional<size_t> best;
        for (size_t row = top; row < m_.rows; ++row) {
            if (isZero(m_(row, column))) continue;
            if (isExact<S>) return row;
            if (!best || size(*best) < size(row)) best = row;
        }
        const bool topWillDo =
            best && m_.rows <= largestExplained && !isZero(m_(top, column)) && 10 * size(top) >= size(*best);
        return topWillDo ? top : best;
    }

    void swapRows(size_t a, size_t b) {
        std::swap_ranges(&m_(a, 0), &m_(a, 0) + m_.columns, &m_(b, 0));
        if (sensitivity_) sensitivity_->swapRows(a, b);
        if (calc_.recording()) calc_.remark("swap " + rowName(a) + " and " + rowName(b));
    }

    /// Tells one row operation, which refers to its number as k.
    void tell(size_t row, const std::string& operation, const S& k) const {
        calc_.aside("k", k);
        calc_.remark(rowName(row) + " ← " + rowName(row) + operation);
    }

    /// a − b, or 0 where the two cancel and what is left is rounding.
    static S difference(const S& a, const S& b) {
        S result = a - b;
        if constexpr (!isExact<S>) {
            if (isZero(result) && std::abs(toDouble(result)) <= 1e-13 * std::abs(toDouble(a)))
                return uncertainZero(result);
        }
        return result;
    }

    /// Scales the pivot's row to a leading 1 and clears the rest of the pivot's column.
    void clearColumn(size_t pivotRow, size_t pivotColumn) {
        const S pivot = m_(pivotRow, pivotColumn);
        if (calc_.recording() && !isZero(pivot - calc_.one())) tell(pivotRow, " ÷ {k:operand}", pivot);
        for (size_t column = pivotColumn + 1; column < m_.columns; ++column)
            m_(pivotRow, column) = m_(pivotRow, column) / pivot;
        m_(pivotRow, pivotColumn) = calc_.one();
        if (sensitivity_) sensitivity_->divideByPivot(pivotRow, toDouble(pivot));
        for (size_t row = 0; row < m_.rows; ++row) {
            if (row == pivotRow) continue;
            const S factor = std::exchange(m_(row, pivotColumn), calc_.zero());
            if (isExact<S> && isZero(factor)) continue;
            if (calc_.recording() && toDouble(factor) != 0)
                tell(row, (factor < S{} ? " + {k:factor}" : " − {k:factor}") + rowName(pivotRow), abs(factor));
            for (size_t column = pivotColumn + 1; column < m_.columns; ++column) {
                if (isExact<S> && isZero(m_(pivotRow, column))) continue;
                m_(row, column) = difference(m_(row, column), factor * m_(pivotRow, column));
            }
            if (sensitivity_) sensitivity_->subtractMultiple(row, toDouble(factor), pivotRow);
        }
    }

    void tightenErrors(const std::vector<size_t>& pivotColumns) {
        if (!sensitivity_) return;
        std::vector<double> ofColumns(m_.columns);
        for (size_t column = pivotColumns.back() + 1; column < m_.columns; ++column) {
            ofColumns[column] = sensitivity_->sizeOfColumn(column);
            for (size_t k = 0; k < pivotColumns.size(); ++k)
                ofColumns[column] += std::abs(toDouble(m_(k, column))) * sensitivity_->sizeOfColumn(pivotColumns[k]);
        }
        for (size_t row = 0; row < m_.rows; ++row) {
            const double ofRow = sensitivity_->errorOfRow(row);
            for (size_t column = pivotColumns.back() + 1; column < m_.columns; ++column) {
                double& error = errorOf(m_(row, column));
                error = std::min(error, ofRow * ofColumns[column]);
            }
        }
    }

    Calculator<S> calc_;
    MatrixOf<S> m_;
    std::optional<Sensitivity> sensitivity_;
};

template <class S>
std::optional<Sensitivity> sensitivityFor(const Calculator<S>& calc, const Matrix& given, size_t unknowns, Rows rows) {
    if (isExact<S> || calc.mode() != NumberMode::Float64) return std::nullopt;
    return Sensitivity(given, unknowns, rows);
}

template <class S>
MatrixOf<S> withErrors(const Calculator<S>& calc, const Matrix& given, const std::optional<Sensitivity>& sensitivity) {
    if (!sensitivity) return calc.input(given);
    MatrixOf<S> m(given.rows, given.columns);
    m.columnsBeforeBar = given.columnsBeforeBar;
    for (size_t row = 0; row < m.rows; ++row) {
        for (size_t column = 0; column < m.columns; ++column) {
            const S entry = calc.input(given(row, column), sensitivity->sizeBehind(given(row, column), row, column));
            m(row, column) = isZero(entry) ? uncertainZero(entry) : entry;
        }
    }
    return m;
}

template <class S> Reduction<S> reduce(const Calculator<S>& whole, std::string_view name, const Matrix& given,
                                       size_t unknowns, Rows rows = Rows::Equations) {
    const Calculator<S> calc = given.rows <= largestExplained ? whole : whole.quiet();
    auto sensitivity = sensitivityFor(calc, given, unknowns, rows);
    MatrixOf<S> m = calc.let(name, "", withErrors(calc, given, sensitivity));
    return Reducer<S>(calc, std::move(m), std::move(sensitivity)).reduce(unknowns);
}

/// In an order that stays within float64's range if the result does.
template <class S> S productOf(const Calculator<S>& calc, std::vector<S> factors) {
    S product = calc.one();
    const bool mayLeaveRange = !isExact<S> && calc.mode() == NumberMode::Float64;
    if (mayLeaveRange)
        std::sort(factors.begin(), factors.end(), [](const S& a, const S& b) { return abs(a) < abs(b); });
    for (size_t low = 0, high = factors.size(); low < high;)
        product = product * (mayLeaveRange && abs(product) < calc.one() ? factors[--high] : factors[low++]);
    if (mayLeaveRange && toDouble(product) == 0) throw ArithmeticFault("the result is too small for float64");
    return product;
}

template <class S> double determinantByPivots(const Calculator<S>& calc, const Matrix& square) {
    const auto reduction = reduce(calc, "M", square, square.columns);
    if (reduction.pivots.size() < square.rows) {
        calc.remark("a column has no pivot");
        return toDouble(calc.let("det", "", calc.zero()));
    }
    const S product = productOf(calc, reduction.pivots);
    return toDouble(calc.let("det", prose("the product of the pivots, negated for each swap"),
                             reduction.oddSwaps ? -product : product));
}

/// Of a 2×2 or a 3×3. It needs no division, so whole numbers give a whole number.
template <class S> double determinantByCofactors(const Calculator<S>& calc, const Matrix& square) {
    calc.operand(0, "M", square);
    const auto m = withErrors(calc, square, sensitivityFor(calc, square, square.columns, Rows::Equations));
    const auto row = [&](size_t i) { return Vec3<S>{m(i, 0), m(i, 1), m(i, 2)}; };
    S result = m.rows == 2 ? m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0) : dot(row(0), cross(row(1), row(2)));
    if constexpr (!isExact<S>) {
        // Where the terms cancel, elimination keeps more digits, and it judges as rank() does whether any are left.
        if (calc.mode() == NumberMode::Float64 && !(errorOf(result) < 1e-12 * std::abs(toDouble(result))))
            result = calc.input(determinantByPivots(calc.quiet(), square));
    }
    return toDouble(calc.let("det",
                             m.rows == 2 ? "{M.0}·{M.3} − {M.1}·{M.2}"
                                         : "{M.0}·({M.4}·{M.8} − {M.5}·{M.7}) − {M.1}·({M.3}·{M.8} − {M.5}·{M.6}) + "
                                           "{M.2}·({M.3}·{M.7} − {M.4}·{M.6})",
                             result));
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
    if (calc.recording()) calc.let("rank", prose("the number of pivots"), calc.constant(static_cast<double>(pivots)));
}

} // namespace

Echelon echelonOf(const Matrix& m, const Arithmetic& arithmetic, Rows rows) {
    return exactlyIfTyped(m, arithmetic, [&](const auto& calc) {
        const auto reduction = reduce(calc, "M", m, m.columns, rows);
        tellRank(calc, reduction.pivots.size());
        return Echelon{toDouble(reduction.matrix), reduction.pivotColumns};
    });
}

LuFactors luOf(const Matrix& m) {
    const auto factor = [&]<class S>(const Calculator<S>& calc) {
        auto sensitivity = sensitivityFor(calc, m, m.columns, Rows::Equations);
        MatrixOf<S> entries = withErrors(calc, m, sensitivity);
        return Reducer<S>(calc, std::move(entries), std::move(sensitivity)).factor();
    };
    return suitsExactArithmetic(m) ? factor(Calculator<Exact>({})) : factor(Calculator<Bounded>({}));
}

double determinant(const Matrix& square, const Arithmetic& arithmetic) {
    return exactlyIfTyped(square, arithmetic, [&](const auto& calc) {
        return square.rows == 2 || square.rows == 3 ? determinantByCofactors(calc, square)
                                                    : determinantByPivots(calc, square);
    });
}

std::optional<Matrix> inverseOf(const Matrix& square, const Arithmetic& arithmetic) {
    const size_t n = square.rows;
    const Matrix augmented = sideBySide(square, identityMatrix(n));
    return exactlyIfTyped(square, arithmetic, [&](const auto& calc) -> std::optional<Matrix> {
        const auto reduction = reduce(calc, "M beside I", augmented, n);
        calc.remark(reduction.pivots.size() < n ? "a column has no pivot, so there is no inverse"
                                                : "the left half is I, so the right half is the inverse");
        if (reduction.pivots.size() < n) return std::nullopt;
        Matrix result(n, n);
        for (size_t i = 0; i < n * n; ++i) result.entries[i] = toDouble(reduction.matrix(i / n, n + i % n));
        return result;
    });
}

std::optional<Subspace> solutionsOf(const Matrix& a, const Vector& b, const Arithmetic& arithmetic, Rows rows) {
    const Matrix augmented = sideBySide(a, asColumn(b));
    return exactlyIfTyped(augmented, arithmetic, [&](const auto& calc) -> std::optional<Subspace> {
        const auto reduction = reduce(calc, "A beside b", augmented, a.columns, rows);
        Vector x(a.columns);
        for (size_t row = 0; row < a.rows; ++row) {
            const auto& rightSide = reduction.matrix(row, a.columns);
            if (row < reduction.pivots.size()) {
                x[reduction.pivotColumns[row]] = toDouble(rightSide);
            } else if (!isZero(rightSide)) {
                calc.aside("k", rightSide);
                calc.remark(rowName(row) + " says 0 = {k:value}, so there is no solution");
                return std::nullopt;
            }
        }
        if (reduction.pivots.size() < a.columns)
            calc.remark("an unknown whose column has no pivot is free; with 0 for each,");
        if (calc.recording()) calc.let("x", "", calc.input(x));
        return Subspace{x, freeDirections(toDouble(reduction.matrix), reduction.pivotColumns, a.columns)};
    });
}

std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic, Rows rows) {
    const auto all = solutionsOf(a, b, arithmetic, rows);
    return all ? std::optional(all->origin) : std::nullopt;
}

Subspace nullSpaceOf(const Matrix& m, const Arithmetic& arithmetic) {
    const Echelon echelon = echelonOf(m, arithmetic);
    return {Vector(m.columns), freeDirections(echelon.matrix, echelon.pivotColumns, m.columns)};
}

Subspace columnSpaceOf(const Matrix& m, const Arithmetic& arithmetic, Rows rows) {
    Subspace space{Vector(m.rows), {}};
    for (const size_t column : echelonOf(m, arithmetic, rows).pivotColumns) space.basis.push_back(columnOf(m, column));
    return space;
}

Subspace rowSpaceOf(const Matrix& m, const Arithmetic& arithmetic) {
    const Echelon echelon = echelonOf(m, arithmetic);
    Subspace space{Vector(m.columns), {}};
    for (size_t row = 0; row < echelon.pivotColumns.size(); ++row) space.basis.push_back(rowOf(echelon.matrix, row));
    return space;
}

std::optional<Subspace> exactEigenspaceOf(const Matrix& square, double lambda) {
    if (!suitsExactArithmetic(sideBySide(square, Matrix(square.rows, 1, lambda)))) return std::nullopt;
    const Calculator<Exact> calc({});
    MatrixOf<Exact> shifted = calc.input(square);
    for (size_t i = 0; i < square.rows; ++i) shifted(i, i) = shifted(i, i) - Exact(lambda);
    const auto reduction = Reducer<Exact>(calc, std::move(shifted), std::nullopt).reduce(square.columns);
    return Subspace{Vector(square.rows),
                    freeDirections(toDouble(reduction.matrix), reduction.pivotColumns, square.columns)};
}

bool hasDistinctEigenvalues(const Matrix& square) {
    if (square.rows > largestExplained || !suitsExactArithmetic(square)) return false;
    // The trace of Mᵏ is the sum of the eigenvalues' k-th powers. The Hankel matrix of those sums is VᵀV for their
    // Vandermonde matrix V, so it is singular exactly when two of them are equal.
    const Calculator<Exact> calc({});
    const size_t n = square.rows;
    const MatrixOf<Exact> m = calc.input(square);
    MatrixOf<Exact> power = calc.input(identityMatrix(n));
    MatrixOf<Exact> hankel(n, n);
    for (size_t k = 0; k + 1 < 2 * n; ++k) {
        Exact trace;
        for (size_t i = 0; i < n; ++i) trace = trace + power(i, i);
        for (size_t i = k < n ? 0 : k - n + 1; i <= std::min(k, n - 1); ++i) hankel(i, k - i) = trace;
        power = product(calc, power, m);
    }
    return Reducer<Exact>(calc, std::move(hankel), std::nullopt).reduce(n).pivots.size() == n;
}

} // namespace vecscope
