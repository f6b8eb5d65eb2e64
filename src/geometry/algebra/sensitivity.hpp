#pragma once

#include "geometry/algebra/elimination.hpp"

namespace vecscope {

/// How much the rounding in a matrix of computed numbers can move each entry of its elimination, to first order.
///
/// The matrix is equilibrated as in LAPACK's xGEEQU: entry (i, j) is taken to be off by ε·rᵢ·cⱼ, for a size r of each
/// row and c of each column. During elimination a row is a combination w of the given rows, and a column is the given
/// one less a combination x of the pivots' columns. So their entry is off by at most ε·(Σ|wᵢ|rᵢ)·(cⱼ + Σ|xₖ|cₖ). This
/// class follows the row operations to know w; x stands in the matrix itself.
class Sensitivity {
public:
    /// The columns after the first `unknowns` are right sides, which say nothing of a row's size.
    Sensitivity(const Matrix& m, size_t unknowns, Rows rows);

    /// The size of the numbers whose rounding this entry of the given matrix may carry. Ask before any row operation.
    [[nodiscard]] double sizeBehind(double entry, size_t row, size_t column) const;

    [[nodiscard]] double sizeOfRow(size_t row) const { return rows_[row].size; }
    [[nodiscard]] double sizeOfColumn(size_t column) const { return columnSizes_[column]; }

    /// ε·Σ|wᵢ|rᵢ.
    [[nodiscard]] double errorOfRow(size_t row) const;

    void swapRows(size_t a, size_t b);

    /// Pivots must come in the order of their rows.
    void divideByPivot(size_t row, double pivot);
    void subtractMultiple(size_t row, double factor, size_t pivotRow);

private:
    struct Row {
        double size = 1;  ///< Its largest entry, measured against that entry's column.
        double scale = 1; ///< r: its size if that is tiny, since a moderately small row is usually so by chance.
    };

    Rows kind_;
    std::vector<Row> rows_;
    std::vector<double> columnSizes_;
    Matrix weights_; ///< For each row, wᵢ·rᵢ of each pivot's given row.
    size_t pivots_ = 0;
};

} // namespace vecscope
