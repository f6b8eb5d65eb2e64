#pragma once

#include "geometry/working.hpp"

#include <optional>

/// What Gauss–Jordan elimination gives. An entry counts as zero when it is only rounding beside its own column.
namespace vecscope {

/// Larger matrices show their result, not each entry's sum or each row operation.
constexpr size_t largestExplained = 6;

struct Echelon {
    Matrix matrix; ///< In reduced row echelon form.
    std::vector<size_t> pivotColumns;
};

[[nodiscard]] Echelon echelonOf(const Matrix& m, const Arithmetic& arithmetic = {});
[[nodiscard]] double determinant(const Matrix& square, const Arithmetic& arithmetic = {});

/// None for a singular matrix.
[[nodiscard]] std::optional<Matrix> inverseOf(const Matrix& square, const Arithmetic& arithmetic = {});

/// The points origin + any sum of multiples of the basis, whose vectors are independent and as long as the origin.
struct Subspace {
    Vector origin;
    std::vector<Vector> basis;

    [[nodiscard]] bool isShifted() const { return std::ranges::count(origin, 0.0) < std::ssize(origin); }
};

/// Every x with A·x = b. The origin has 0 for each free unknown, and each basis vector has 1 for one of them.
/// None where the equations contradict each other.
[[nodiscard]] std::optional<Subspace> solutionsOf(const Matrix& a, const Vector& b, const Arithmetic& arithmetic = {});

/// The origin of those solutions.
[[nodiscard]] std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic = {});

[[nodiscard]] Subspace nullSpaceOf(const Matrix& m, const Arithmetic& arithmetic = {});

/// Its basis is the columns that the ones before them do not reach.
[[nodiscard]] Subspace columnSpaceOf(const Matrix& m, const Arithmetic& arithmetic = {});

} // namespace vecscope
