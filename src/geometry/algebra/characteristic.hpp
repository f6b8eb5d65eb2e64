#pragma once

#include "geometry/numbers/vec.hpp"

namespace vecscope {

/// The coefficients of det(λ·I − M), highest first. For a small matrix of typed numbers each is rounded only once.
/// Entries must be below 10¹⁵⁰. Throws ArithmeticFault if a coefficient is out of float64's range.
[[nodiscard]] std::vector<double> characteristicOf(const Matrix& square);

} // namespace vecscope
