#include "geometry/algebra/hand_polynomial.hpp"

#include "geometry/algebra/matrices.hpp"

#include <numeric>

namespace vecscope {
namespace {

/// None unless the divisor, whose highest coefficient is 1, goes in exactly.
std::optional<HandPolynomial> exactQuotient(HandPolynomial rest, const HandPolynomial& divisor) {
    if (rest.size() < divisor.size()) return std::nullopt;
    HandPolynomial quotient(rest.size() - divisor.size() + 1);
    for (size_t i = quotient.size(); i-- > 0;) {
        quotient[i] = rest[i + divisor.size() - 1];
        for (size_t k = 0; k < divisor.size(); ++k) {
            const HandNumber part = quotient[i] * divisor[k];
            if (!part.isRational() || !rest[i + k].isRational()) return std::nullopt;
            rest[i + k] = rest[i + k] - part;
        }
    }
    return std::ranges::all_of(rest, &HandNumber::isZero) ? std::optional(quotient) : std::nullopt;
}

/// The least number that makes every coefficient whole. It is 0 if that is too long, or there is none.
double commonDenominatorOf(const HandPolynomial& polynomial) {
    constexpr std::int64_t longest = 2'000'000'000;
    std::int64_t common = 1;
    for (const HandNumber& x : polynomial) {
        if (!x.isRational() || x.exact()->denominator > longest || common > longest) return 0;
        common = std::lcm(common, x.exact()->denominator);
    }
    return static_cast<double>(common);
}

} // namespace

HandPolynomial polynomialProduct(const HandPolynomial& a, const HandPolynomial& b) {
    HandPolynomial product(a.size() + b.size() - 1);
    for (size_t i = 0; i < a.size(); ++i) {
        for (size_t k = 0; k < b.size(); ++k) product[i + k] = product[i + k] + a[i] * b[k];
    }
    return product;
}

MatrixOf<HandPolynomial> minusLambda(const HandMatrix& square) {
    MatrixOf<HandPolynomial> result(square.rows, square.rows);
    for (size_t i = 0; i < square.entries.size(); ++i) result.entries[i] = {square.entries[i]};
    for (size_t i = 0; i < square.rows; ++i) result(i, i).emplace_back(-1);
    return result;
}

HandPolynomial polynomialDeterminant(const MatrixOf<HandPolynomial>& square) {
    if (square.rows == 1) return square(0, 0);
    HandPolynomial sum(1);
    for (size_t column = 0; column < square.rows; ++column) {
        const HandPolynomial term =
            polynomialProduct(square(0, column), polynomialDeterminant(withoutRowAndColumn(square, 0, column)));
        sum.resize(std::max(sum.size(), term.size()));
        for (size_t i = 0; i < term.size(); ++i) sum[i] = column % 2 == 0 ? sum[i] + term[i] : sum[i] - term[i];
    }
    return sum;
}

std::vector<PolynomialFactor> rationalFactorsOf(HandPolynomial polynomial,
                                                std::span<const std::complex<double>> roots) {
    // By Gauss's lemma, the number that makes the polynomial's coefficients whole does the same for its factors.
    const double denominator = commonDenominatorOf(polynomial);
    if (denominator == 0) return {{polynomial}};
    const auto nearest = [&](std::complex<double> x) {
        return HandNumber::of(std::round(x.real() * denominator)) / HandNumber::of(denominator);
    };
    std::vector<PolynomialFactor> factors;
    const auto divideBy = [&](const HandPolynomial& divisor) {
        size_t power = 0;
        for (; auto quotient = exactQuotient(polynomial, divisor); ++power) polynomial = std::move(*quotient);
        if (power > 0) factors.push_back({divisor, power});
    };
    divideBy({0, 1});
    for (const auto& root : roots) divideBy({nearest(-root), 1});
    for (size_t i = 0; i < roots.size(); ++i) {
        for (size_t k = 0; k < i; ++k) divideBy({nearest(roots[i] * roots[k]), nearest(-roots[i] - roots[k]), 1});
    }
    if (polynomial.size() > 1) factors.push_back({polynomial});
    return factors;
}

std::vector<HandNumber> rootsByFormula(const HandPolynomial& factor) {
    if (factor.size() == 2) return {-factor[0]};
    if (factor.size() != 3) return {};
    const HandNumber root = sqrt(factor[1] * factor[1] - 4 * factor[0]);
    return {(root - factor[1]) / 2, (-root - factor[1]) / 2};
}

} // namespace vecscope
