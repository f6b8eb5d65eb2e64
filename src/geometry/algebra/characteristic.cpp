// The characteristic polynomial. Typed numbers go through the Faddeev–LeVerrier recurrence in exact fractions. With
// rounded numbers that recurrence is unstable, so the polynomial is multiplied out from the eigenvalues instead.

#include "geometry/algebra/characteristic.hpp"

#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/exact.hpp"

namespace vecscope {
namespace {

/// With N₁ = M, each coefficient is cₖ = −trace(Nₖ)/k, and Nₖ₊₁ = M·(Nₖ + cₖ·I).
std::vector<double> coefficientsByTraces(const Matrix& square) {
    const Calculator<Exact> calc({});
    const MatrixOf<Exact> m = calc.input(square);
    MatrixOf<Exact> next = m;
    std::vector<double> coefficients{1};
    for (size_t k = 1; k <= m.rows; ++k) {
        Exact trace;
        for (size_t i = 0; i < m.rows; ++i) trace = trace + next(i, i);
        const Exact coefficient = -trace / Exact(static_cast<double>(k));
        coefficients.push_back(toDouble(coefficient));
        for (size_t i = 0; i < m.rows; ++i) next(i, i) = next(i, i) + coefficient;
        if (k < m.rows) next = product(calc, m, next);
    }
    return coefficients;
}

std::vector<double> coefficientsByRoots(const Matrix& square) {
    const Calculator<Bounded> calc({});
    std::vector<Bounded> product{calc.one()};
    for (const Eigenpair& pair : eigenpairsOf(square)) {
        if (pair.imaginary < 0) continue;
        const Bounded re = calc.input(pair.real);
        const Bounded im = calc.input(pair.imaginary);
        // A complex pair is one real factor, λ² − 2·re·λ + re² + im².
        const bool isPair = pair.imaginary > 0;
        const double size = std::hypot(pair.real, pair.imaginary);
        const double constant = product.back().value;
        if (size != 0 && constant != 0 && constant * size * (isPair ? size : 1) == 0)
            throw ArithmeticFault("the result is too small for float64");
        product.resize(product.size() + (isPair ? 2 : 1));
        for (size_t i = product.size() - 1; i > 0; --i) {
            product[i] = product[i] - product[i - 1] * (isPair ? re + re : re);
            if (isPair && i > 1) product[i] = product[i] + product[i - 2] * (re * re + im * im);
        }
    }
    std::vector<double> coefficients;
    for (const Bounded& x : product) coefficients.push_back(isZero(x) ? 0 : x.value);
    return coefficients;
}

} // namespace

std::vector<double> characteristicOf(const Matrix& square) {
    return suitsExactArithmetic(square) ? coefficientsByTraces(square) : coefficientsByRoots(square);
}

} // namespace vecscope
