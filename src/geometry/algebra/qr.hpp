#pragma once

#include "geometry/numbers/vec.hpp"

namespace vecscope {

/// M = q·r, where q has perpendicular unit columns, as many as M's shorter side, and r is in row echelon form with
/// positive pivots. If the rank is less than that, q's last columns lie outside M's column space and r's last rows are
/// 0.
struct QrFactors {
    Matrix q;
    Matrix r;
    std::vector<size_t> pivotColumns;
};

/// Always in float64. Entries must be below 10¹⁵⁰.
[[nodiscard]] QrFactors qrOf(const Matrix& m);

} // namespace vecscope
