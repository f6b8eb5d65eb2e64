#pragma once

#include "geometry/numbers/hand_number.hpp"

#include <span>

/// Polynomials in one unknown as on paper, for the characteristic polynomial.
namespace vecscope {

/// The coefficients, from the constant up.
using HandPolynomial = std::vector<HandNumber>;

[[nodiscard]] HandPolynomial polynomialProduct(const HandPolynomial& a, const HandPolynomial& b);

/// M − λ·I.
[[nodiscard]] MatrixOf<HandPolynomial> minusLambda(const HandMatrix& square);

/// By cofactors, so the matrix must be small.
[[nodiscard]] HandPolynomial polynomialDeterminant(const MatrixOf<HandPolynomial>& square);

struct PolynomialFactor {
    HandPolynomial polynomial; ///< Its highest coefficient is 1.
    size_t power = 1;
};

/// The linear and then the quadratic factors that have fractions for coefficients, and last whatever is left. The
/// highest coefficient must be 1. The roots need only be near enough to suggest factors, which are then tried exactly.
[[nodiscard]] std::vector<PolynomialFactor> rationalFactorsOf(HandPolynomial polynomial,
                                                              std::span<const std::complex<double>> roots);

/// The roots of a linear or a quadratic factor, the larger or upper one first. None for any other.
[[nodiscard]] std::vector<HandNumber> rootsByFormula(const HandPolynomial& factor);

} // namespace vecscope
