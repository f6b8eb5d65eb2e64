#pragma once

#include "geometry/algebra/elimination.hpp"

/// Always in float64. Entries must be finite.
namespace vecscope {

struct Eigenpair {
    double real = 0;
    double imaginary = 0;
    std::optional<Vector> vector; ///< Unit. None for a complex value.
    bool isRepeat = false;        ///< The value has too few directions, so this vector is the one before it again.
};

/// By descending real part, and of a complex pair the upper one first. Values that only rounding has parted are made
/// equal.
[[nodiscard]] std::vector<Eigenpair> eigenpairsOf(const Matrix& square);

/// Just the origin, unless λ is an eigenvalue as far as rounding can tell.
[[nodiscard]] Subspace eigenspaceOf(const Matrix& square, double lambda);

} // namespace vecscope
