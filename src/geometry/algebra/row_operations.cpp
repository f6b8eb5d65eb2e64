#include "geometry/algebra/row_operations.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"

namespace vecscope {
namespace {

void operateOn(HandMatrix& m, const RowOperation& operation) {
    for (size_t column = 0; column < m.columns; ++column) {
        HandNumber& entry = m(operation.row, column);
        HandNumber& other = m(operation.other, column);
        if (operation.isSwap) std::swap(entry, other);
        else entry = operation.own * entry + operation.factor * other;
    }
}

/// The number of unknowns for a row of zeros.
size_t leadingColumn(const HandMatrix& m, size_t row) {
    size_t column = 0;
    while (column < unknownsOf(m) && m(row, column).isZero()) ++column;
    return column;
}

/// A rounded 1 may be off in its last digits.
bool isUnity(const HandNumber& x) { return (x - 1).isZero(); }

/// The operation is chosen to give this 0, so rounding has no say in it.
void clearEntry(RowReduction& reduction, size_t row, size_t column, size_t pivotRow) {
    if (reduction.stages.back()(row, column).isZero()) return;
    reduction.apply(RowOperation::clearing(reduction.stages.back(), row, column, pivotRow));
    reduction.stages.back()(row, column) = 0;
}

} // namespace

RowOperation RowOperation::scalingToOne(const HandMatrix& m, size_t row, size_t column) {
    return {.row = row, .other = row, .own = 1 / m(row, column)};
}

RowOperation RowOperation::clearing(const HandMatrix& m, size_t row, size_t column, size_t other) {
    return {.row = row, .other = other, .factor = -m(row, column) / m(other, column)};
}

void RowReduction::apply(const RowOperation& operation) {
    HandMatrix next = stages.back();
    operateOn(next, operation);
    stages.push_back(std::move(next));
    operations.push_back(operation);
}

size_t unknownsOf(const HandMatrix& m) { return m.columnsBeforeBar > 0 ? m.columnsBeforeBar : m.columns; }

RowReduction forwardElimination(const Matrix& m) {
    // Which entries are zero is left to luOf(), which has exact fractions of any length and tighter bounds on rounding.
    RowReduction reduction{{handMatrixOf(m)}};
    const size_t unknowns = unknownsOf(reduction.stages[0]);
    const LuFactors lu = luOf(m);
    const auto settle = [&](size_t row, size_t columns) {
        HandMatrix& stage = reduction.stages.back();
        for (size_t k = 0; k < columns; ++k) stage(row, k) = stage(row, k).agreeingWith(lu.u(row, k));
    };
    size_t top = 0;
    for (; top < lu.pivotColumns.size() && lu.pivotColumns[top] < unknowns; ++top) {
        const size_t column = lu.pivotColumns[top];
        for (size_t row = top; row < m.rows; ++row)
            std::fill_n(&reduction.stages.back()(row, 0), column + (row < lu.pivotRows[top] ? 1 : 0), 0);
        if (lu.pivotRows[top] != top) reduction.apply(RowOperation::swap(top, lu.pivotRows[top]));
        settle(top, m.columns);
        for (size_t row = top + 1; row < m.rows; ++row) clearEntry(reduction, row, column, top);
    }
    // What is left is zero up to the next pivot, which lies beyond the bar if there is one.
    const size_t zeros = top < lu.pivotColumns.size() ? lu.pivotColumns[top] : m.columns;
    for (size_t row = top; row < m.rows; ++row) std::fill_n(&reduction.stages.back()(row, 0), zeros, 0);
    if (zeros < m.columns) {
        HandNumber& contradiction = reduction.stages.back()(lu.pivotRows[top], zeros);
        contradiction = contradiction.agreeingWith(lu.u(top, zeros));
    }
    return reduction;
}

void eliminateBackward(RowReduction& reduction) {
    const std::vector<size_t> pivots = settledPivotsOf(reduction.stages.back());
    for (size_t row = pivots.size(); row-- > 0;) {
        if (!isUnity(reduction.stages.back()(row, pivots[row])))
            reduction.apply(RowOperation::scalingToOne(reduction.stages.back(), row, pivots[row]));
        reduction.stages.back()(row, pivots[row]) = 1;
        for (size_t above = row; above-- > 0;) clearEntry(reduction, above, pivots[row], row);
    }
}

std::vector<size_t> settledPivotsOf(const HandMatrix& m) {
    std::vector<size_t> pivots;
    for (size_t row = 0; row < m.rows; ++row) {
        const size_t column = leadingColumn(m, row);
        size_t leftmostBelow = m.columns;
        for (size_t below = row + 1; below < m.rows; ++below)
            leftmostBelow = std::min(leftmostBelow, leadingColumn(m, below));
        if (column == unknownsOf(m) || leftmostBelow < column) break;
        pivots.push_back(column);
        if (leftmostBelow == column) break;
    }
    return pivots;
}

bool isEchelon(const HandMatrix& m) {
    for (size_t row = 1; row < m.rows; ++row) {
        const size_t column = leadingColumn(m, row);
        if (column < unknownsOf(m) && column <= leadingColumn(m, row - 1)) return false;
    }
    return true;
}

bool isReducedEchelon(const HandMatrix& m) {
    const std::vector<size_t> pivots = settledPivotsOf(m);
    for (size_t row = 0; row < pivots.size(); ++row) {
        if (!isUnity(m(row, pivots[row]))) return false;
        for (size_t above = 0; above < row; ++above) {
            if (!m(above, pivots[row]).isZero()) return false;
        }
    }
    return isEchelon(m);
}

std::optional<size_t> contradictionIn(const HandMatrix& m) {
    for (size_t row = 0; row < m.rows; ++row) {
        for (size_t column = unknownsOf(m); column < m.columns; ++column) {
            if (leadingColumn(m, row) == unknownsOf(m) && !m(row, column).isZero()) return row;
        }
    }
    return std::nullopt;
}

std::vector<HandVector> specialSolutionsOf(const HandMatrix& reduced) {
    const std::vector<size_t> pivots = settledPivotsOf(reduced);
    std::vector<HandVector> solutions;
    for (size_t column = 0; column < unknownsOf(reduced); ++column) {
        if (std::ranges::binary_search(pivots, column)) continue;
        HandVector& solution = solutions.emplace_back(unknownsOf(reduced));
        solution[column] = 1;
        for (size_t row = 0; row < pivots.size(); ++row) solution[pivots[row]] = -reduced(row, column);
    }
    return solutions;
}

std::optional<HandMatrix> exactlyReduced(HandMatrix m) {
    const auto isExact = [&] {
        return std::ranges::all_of(m.entries, [](const HandNumber& x) { return x.exact() != nullptr; });
    };
    size_t top = 0;
    for (size_t column = 0; column < m.columns && top < m.rows && isExact(); ++column) {
        size_t first = top;
        while (first < m.rows && m(first, column).isZero()) ++first;
        if (first == m.rows) continue;
        operateOn(m, RowOperation::swap(top, first));
        operateOn(m, RowOperation::scalingToOne(m, top, column));
        for (size_t row = 0; row < m.rows; ++row) {
            if (row != top) operateOn(m, RowOperation::clearing(m, row, column, top));
        }
        ++top;
    }
    return isExact() ? std::optional(m) : std::nullopt;
}

} // namespace vecscope
