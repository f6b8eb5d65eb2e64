#pragma once

#include "geometry/numbers/working.hpp"

#include <optional>

/// What Gauss–Jordan elimination gives. In float64, a small matrix of typed numbers is reduced in exact fractions. In
/// any other, an entry counts as zero when rounding alone could have caused it.
namespace vecscope {

/// Larger matrices show their result, not each entry's sum or each row operation.
constexpr size_t largestExplained = 6;

/// Rows × columns × pivots, up to which fractions may be used. Each such operation is some fifty times slower.
constexpr size_t mostExactOperations = 4000;

/// What a row that is far smaller than the others means.
enum class Rows {
    Equations,  ///< Each has a unit of its own, so a small one counts as much as any.
    Coordinates ///< They share a unit, so a small one may be only rounding.
};

struct Echelon {
    Matrix matrix; ///< In reduced row echelon form.
    std::vector<size_t> pivotColumns;
};

[[nodiscard]] Echelon echelonOf(const Matrix& m, const Arithmetic& arithmetic = {}, Rows rows = Rows::Equations);
[[nodiscard]] double determinant(const Matrix& square, const Arithmetic& arithmetic = {});

/// p·M = l·u, where u is in row echelon form and l is square and lower triangular, with 1s on its diagonal.
struct LuFactors {
    Matrix p;
    Matrix l;
    Matrix u;
    std::vector<size_t> pivotColumns;
    std::vector<size_t> pivotRows; ///< Where each pivot was found, before its row was swapped up.
};

/// Each pivot is the first entry that is not zero, as by hand. Always in float64.
[[nodiscard]] LuFactors luOf(const Matrix& m);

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
[[nodiscard]] std::optional<Subspace> solutionsOf(const Matrix& a, const Vector& b, const Arithmetic& arithmetic = {},
                                                  Rows rows = Rows::Equations);

/// The origin of those solutions.
[[nodiscard]] std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic = {},
                                          Rows rows = Rows::Equations);

[[nodiscard]] Subspace nullSpaceOf(const Matrix& m, const Arithmetic& arithmetic = {});

/// Its basis is the columns that the ones before them do not reach.
[[nodiscard]] Subspace columnSpaceOf(const Matrix& m, const Arithmetic& arithmetic = {}, Rows rows = Rows::Equations);

/// Its basis is the rows of the reduced form that are not zero.
[[nodiscard]] Subspace rowSpaceOf(const Matrix& m, const Arithmetic& arithmetic = {});

/// The null space of M − λ·I, where M and λ were typed and so it can be found exactly.
[[nodiscard]] std::optional<Subspace> exactEigenspaceOf(const Matrix& square, double lambda);

/// True only where exact arithmetic proves that no eigenvalue is repeated.
[[nodiscard]] bool hasDistinctEigenvalues(const Matrix& square);

} // namespace vecscope
