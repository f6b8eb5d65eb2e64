#pragma once

#include "geometry/numbers/hand_number.hpp"

#include <span>

/// Row reduction an operation at a time, as on paper.
namespace vecscope {

/// The most rows and columns that are reduced in this way. A larger matrix would fit on no screen.
constexpr size_t mostHandRows = 8;
constexpr size_t mostHandColumns = 16;

/// Either swaps two rows, or does row ← own·row + factor·other. Rows count from 0.
struct RowOperation {
    size_t row = 0;
    size_t other = 0;
    HandNumber own = 1; ///< Never 0.
    HandNumber factor = 0;
    bool isSwap = false;

    [[nodiscard]] static RowOperation swap(size_t a, size_t b) { return {.row = a, .other = b, .isSwap = true}; }

    /// Gives the entry the value 1. It must not be 0.
    [[nodiscard]] static RowOperation scalingToOne(const HandMatrix& m, size_t row, size_t column);

    /// Gives the entry the value 0, with a multiple of another row whose entry in that column is not 0.
    [[nodiscard]] static RowOperation clearing(const HandMatrix& m, size_t row, size_t column, size_t other);
};

/// A matrix, and what each of some operations makes of it.
struct RowReduction {
    std::vector<HandMatrix> stages; ///< One more than there are operations.
    std::vector<RowOperation> operations = {};

    void apply(const RowOperation& operation);
};

/// The columns in which pivots are looked for: those before the bar, if there is one.
[[nodiscard]] size_t unknownsOf(const HandMatrix& m);

/// The operations of luOf(), which leave the columns before any bar in echelon form.
[[nodiscard]] RowReduction forwardElimination(const Matrix& m);

/// Goes on from an echelon form to the reduced one, from the last pivot back to the first.
void eliminateBackward(RowReduction& reduction);

/// The columns of the pivots that are settled so far: from the top, each row's first entry for as long as only zeros
/// lie below it and to its left.
[[nodiscard]] std::vector<size_t> settledPivotsOf(const HandMatrix& m);

/// These two look only at the columns before any bar.
[[nodiscard]] bool isEchelon(const HandMatrix& m);
[[nodiscard]] bool isReducedEchelon(const HandMatrix& m);

/// The first row that is 0 before the bar and not after it.
[[nodiscard]] std::optional<size_t> contradictionIn(const HandMatrix& m);

/// For each column of a reduced matrix that has no pivot, the null vector with 1 there and 0 in the other such columns.
[[nodiscard]] std::vector<HandVector> specialSolutionsOf(const HandMatrix& reduced);

/// The reduced form of a matrix whose arithmetic stays exact, and otherwise none.
[[nodiscard]] std::optional<HandMatrix> exactlyReduced(HandMatrix m);

} // namespace vecscope
