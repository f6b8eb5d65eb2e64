// The matrix exponential by scaling and squaring: halve M until its Taylor series converges quickly, and square the sum
// as often. It needs no eigenvectors, so a defective matrix is no special case.
//
// Halving too often loses digits, since the sum is then I and little else. Two things guard against that. The number of
// halvings follows the sizes of M² and M³ and not that of M (Al-Mohy and Higham, "A new scaling and squaring algorithm
// for the matrix exponential"). And a diagonal entry is kept as its difference from 1 for as long as it is near 1, as
// expm1 does for a number, so that a slow decay survives beside a fast one.

#include "geometry/algebra/exponential.hpp"

#include "geometry/numbers/bounded.hpp"

#include <utility>

namespace vecscope {
namespace {

/// The result must be another matrix of the same size. A curve asks for hundreds of exponentials, so none is allocated.
void multiplyInto(const Matrix& a, const Matrix& b, Matrix& result) {
    std::ranges::fill(result.entries, 0.0);
    for (size_t row = 0; row < a.rows; ++row) {
        for (size_t k = 0; k < a.rows; ++k) {
            const double factor = a(row, k);
            for (size_t column = 0; column < a.rows; ++column) result(row, column) += factor * b(k, column);
        }
    }
}

double largestRowSum(const Matrix& m) {
    double largest = 0;
    for (size_t row = 0; row < m.rows; ++row) {
        double sum = 0;
        for (size_t column = 0; column < m.columns; ++column) sum += std::abs(m(row, column));
        largest = std::max(largest, sum);
    }
    return largest;
}

/// Enough that the powers of the halved matrix grow no faster than those of 1/2.
int halvingsFor(const Matrix& m) {
    double growth = largestRowSum(m);
    if (growth > 0.5 && growth < 1e100) {
        Matrix square = m;
        Matrix cube = m;
        multiplyInto(m, m, square);
        multiplyInto(square, m, cube);
        growth = std::max(std::sqrt(largestRowSum(square)), std::cbrt(largestRowSum(cube)));
    }
    return growth > 0.5 ? std::ilogb(growth) + 2 : 0;
}

/// M + M²/2! + …, until a term changes no entry.
Matrix seriesAfterIdentity(const Matrix& m) {
    constexpr int mostTerms = 24;
    Matrix sum = m;
    Matrix term = m;
    Matrix next = m;
    bool hasChanged = true;
    for (int k = 2; k <= mostTerms && hasChanged; ++k) {
        multiplyInto(term, m, next);
        hasChanged = false;
        for (size_t i = 0; i < sum.entries.size(); ++i) {
            term.entries[i] = next.entries[i] / k;
            hasChanged = hasChanged || std::abs(term.entries[i]) > unitRoundoff * std::abs(sum.entries[i]);
            sum.entries[i] += term.entries[i];
        }
    }
    return sum;
}

} // namespace

Matrix exponentialOf(const Matrix& square) {
    const size_t n = square.rows;
    const int halvings = halvingsFor(square);
    Matrix next = square;
    for (double& x : next.entries) x = std::ldexp(x, -halvings);
    // The exponential so far is diag(ones) + rest, where each of the ones is 1 or 0.
    Matrix rest = seriesAfterIdentity(next);
    std::vector<double> ones(n, 1);
    for (int i = 0; i < halvings; ++i) {
        for (size_t k = 0; k < n; ++k) {
            if (rest(k, k) < -0.5) rest(k, k) += std::exchange(ones[k], 0);
        }
        multiplyInto(rest, rest, next);
        for (size_t row = 0; row < n; ++row) {
            for (size_t column = 0; column < n; ++column)
                rest(row, column) = next(row, column) + (ones[row] + ones[column]) * rest(row, column);
        }
    }
    for (size_t k = 0; k < n; ++k) rest(k, k) += ones[k];
    if (!std::ranges::all_of(rest.entries, [](double x) { return std::isfinite(x); }))
        throw ArithmeticFault("the result is too large for float64");
    return rest;
}

} // namespace vecscope
