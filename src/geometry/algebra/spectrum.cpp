#include "geometry/algebra/spectrum.hpp"

#include "geometry/algebra/characteristic.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/row_operations.hpp"
#include "geometry/numbers/bounded.hpp"

#include <numeric>

namespace vecscope {
namespace {

using ComplexNumber = std::complex<double>;

HandPolynomial handCharacteristicOf(const Matrix& square, const HandMatrix& hand) {
    HandPolynomial polynomial = polynomialDeterminant(minusLambda(hand));
    const std::vector<double> coefficients = characteristicOf(square);
    for (size_t i = 0; i < polynomial.size(); ++i) {
        const HandNumber coefficient = square.rows % 2 == 0 ? polynomial[i] : -polynomial[i];
        polynomial[i] = coefficient.agreeingWith(coefficients[square.rows - i]);
    }
    return polynomial;
}

/// For each rounded root, the exact one that it stands for, or else itself.
std::vector<HandNumber> exactWherePossible(std::span<const ComplexNumber> roots,
                                           std::span<const PolynomialFactor> factors) {
    std::vector<HandNumber> result;
    for (const ComplexNumber& root : roots) result.push_back(HandNumber::rounded(root));
    std::vector<bool> isTaken(roots.size());
    for (const PolynomialFactor& factor : factors) {
        for (const HandNumber& exact : rootsByFormula(factor.polynomial)) {
            for (size_t repeat = 0; repeat < factor.power && exact.exact() != nullptr; ++repeat) {
                const auto distance = [&](size_t i) {
                    return isTaken[i] ? INFINITY : std::abs(roots[i] - exact.value());
                };
                size_t nearest = 0;
                for (size_t i = 1; i < roots.size(); ++i) nearest = distance(i) < distance(nearest) ? i : nearest;
                if (distance(nearest) > 1e-4 * std::abs(exact.value())) continue;
                isTaken[nearest] = true;
                result[nearest] = exact;
            }
        }
    }
    return result;
}

/// The reduced matrix that has this null space. Its free unknowns are the last that can be, so they come from reducing
/// the vectors from their last components back.
HandMatrix reducedWithNullSpace(std::vector<HandVector> vectors) {
    const size_t n = vectors[0].size();
    std::vector<std::optional<size_t>> vectorOfFree(n);
    size_t found = 0;
    for (size_t column = n; column-- > 0 && found < vectors.size();) {
        size_t best = found;
        for (size_t i = found; i < vectors.size(); ++i)
            best = std::abs(vectors[i][column].value()) > std::abs(vectors[best][column].value()) ? i : best;
        if (vectors[best][column].isZero()) continue;
        std::swap(vectors[found], vectors[best]);
        vectors[found] = scaledBy(vectors[found], 1 / vectors[found][column]);
        for (size_t i = 0; i < vectors.size(); ++i) {
            const HandNumber share = vectors[i][column];
            for (size_t k = 0; k < n && i != found; ++k) vectors[i][k] = vectors[i][k] - share * vectors[found][k];
        }
        vectorOfFree[column] = found++;
    }
    HandMatrix reduced(n, n);
    for (size_t column = 0, row = 0; column < n; ++column) {
        if (vectorOfFree[column]) continue;
        reduced(row, column) = 1;
        for (size_t k = column + 1; k < n; ++k)
            reduced(row, k) = vectorOfFree[k] ? -vectors[*vectorOfFree[k]][column] : 0;
        ++row;
    }
    return reduced;
}

HandVector roundedVector(const Vector& v) {
    HandVector result;
    for (const double x : v) result.push_back(HandNumber::rounded(x));
    return result;
}

void findEigenvectors(const Matrix& square, const HandMatrix& hand, Eigenvalue& one) {
    const bool isExplained = square.rows <= largestExplained;
    if (auto reduced = isExplained ? exactlyReduced(shiftedMatrix(hand, one.value)) : std::nullopt) {
        for (const HandVector& v : specialSolutionsOf(*reduced))
            one.basis.push_back(scaledBy(v, factorToWholeNumbers(v)));
        one.reduced = std::move(*reduced);
        // A lone vector points the same way as the unit one.
        const bool isLone = one.basis.size() == 1 && one.units.size() == 1;
        if (isLone && handDot(one.basis[0], roundedVector(one.units[0])).value().real() < 0)
            one.basis[0] = scaledBy(one.basis[0], -1);
        if (!one.basis.empty()) return;
    }
    for (const Vector& unit : one.units) one.basis.push_back(roundedVector(unit));
    if (!isExplained) return;
    if (one.basis.empty()) one.basis = complexEigenvectorsOf(square, one.value.value(), one.multiplicity);
    one.reduced = reducedWithNullSpace(one.basis);
}

/// Gauss–Jordan elimination with complete pivoting, which leaves the smallest pivots for last. It takes at least
/// `leastRank` pivots and fewer than there are rows, and gives their columns, followed by the other columns.
std::pair<std::vector<size_t>, size_t> reduceCompletely(MatrixOf<ComplexNumber>& m, size_t leastRank) {
    const size_t n = m.rows;
    std::vector<size_t> order(n);
    std::iota(order.begin(), order.end(), 0);
    double first = 0;
    size_t rank = 0;
    for (; rank + 1 < n; ++rank) {
        size_t bestRow = rank;
        size_t bestAt = rank;
        for (size_t row = rank; row < n; ++row) {
            for (size_t at = rank; at < n; ++at) {
                if (std::abs(m(row, order[at])) > std::abs(m(bestRow, order[bestAt]))) bestRow = row, bestAt = at;
            }
        }
        const ComplexNumber pivot = m(bestRow, order[bestAt]);
        first = std::max(first, std::abs(pivot));
        if (pivot == 0.0 || (rank >= leastRank && std::abs(pivot) < 1e-10 * first)) break;
        std::swap(order[rank], order[bestAt]);
        std::swap_ranges(&m(rank, 0), &m(rank, 0) + n, &m(bestRow, 0));
        for (size_t column = 0; column < n; ++column) m(rank, column) /= pivot;
        for (size_t row = 0; row < n; ++row) {
            const ComplexNumber share = m(row, order[rank]);
            for (size_t column = 0; column < n && row != rank; ++column) m(row, column) -= share * m(rank, column);
        }
    }
    return {order, rank};
}

} // namespace

HandMatrix shiftedMatrix(HandMatrix square, const HandNumber& lambda) {
    for (size_t i = 0; i < square.rows; ++i) square(i, i) = square(i, i) - lambda;
    return square;
}

std::vector<HandVector> complexEigenvectorsOf(const Matrix& square, std::complex<double> lambda, size_t most) {
    const size_t n = square.rows;
    MatrixOf<ComplexNumber> m(n, n);
    std::ranges::copy(square.entries, m.entries.begin());
    for (size_t i = 0; i < n; ++i) m(i, i) -= lambda;
    const auto [order, rank] = reduceCompletely(m, n - most);
    std::vector<HandVector> vectors;
    for (size_t at = rank; at < n && vectors.size() < most; ++at) {
        HandVector& v = vectors.emplace_back(n);
        v[order[at]] = 1;
        const auto withoutRounding = [](double part) { return std::abs(part) < 1e-14 ? 0 : -part; };
        for (size_t row = 0; row < rank; ++row) {
            const ComplexNumber entry = m(row, order[at]);
            v[order[row]] = HandNumber::rounded({withoutRounding(entry.real()), withoutRounding(entry.imag())});
        }
    }
    return vectors;
}

Spectrum spectrumOf(const Matrix& square) {
    const std::vector<Eigenpair> pairs = eigenpairsOf(square);
    std::vector<ComplexNumber> roots;
    for (const Eigenpair& pair : pairs) roots.emplace_back(pair.real, pair.imaginary);
    Spectrum spectrum;
    HandMatrix hand;
    if (square.rows <= largestExplained) {
        hand = handMatrixOf(square);
        try {
            spectrum.polynomial = handCharacteristicOf(square, hand);
            spectrum.factors = rationalFactorsOf(spectrum.polynomial, roots);
        } catch (const ArithmeticFault&) {
            // The products of the eigenvalues leave float64's range long before the eigenvalues do.
            spectrum.polynomial.clear();
        }
    }
    const std::vector<HandNumber> values = exactWherePossible(roots, spectrum.factors);
    auto& all = spectrum.eigenvalues;
    for (size_t i = 0; i < pairs.size(); ++i) {
        auto same = std::ranges::find(all, values[i].value(), [](const Eigenvalue& one) { return one.value.value(); });
        if (same == all.end()) same = all.insert(same, {values[i]});
        ++same->multiplicity;
        if (pairs[i].vector && !pairs[i].isRepeat) same->units.push_back(*pairs[i].vector);
    }
    for (Eigenvalue& one : all) {
        const auto isConjugate = [&](const Eigenvalue& other) {
            return other.value.value() == std::conj(one.value.value()) && !other.basis.empty();
        };
        const auto upper = one.isComplex() ? std::ranges::find_if(all, isConjugate) : all.end();
        if (upper == all.end()) {
            findEigenvectors(square, hand, one);
            continue;
        }
        one.basis = upper->basis;
        one.reduced = upper->reduced;
        for (HandNumber& x : one.reduced.entries) x = x.conjugate();
        for (HandVector& v : one.basis) {
            for (HandNumber& x : v) x = x.conjugate();
        }
    }
    return spectrum;
}

const Eigenvalue* eigenvalueNear(const Spectrum& spectrum, std::complex<double> lambda) {
    const auto distance = [&](const Eigenvalue& one) { return std::abs(one.value.value() - lambda); };
    const Eigenvalue& nearest = *std::ranges::min_element(spectrum.eigenvalues, {}, distance);
    return distance(nearest) <= 1e-9 * std::abs(nearest.value.value()) ? &nearest : nullptr;
}

std::optional<Similarity> diagonalizationOf(const Spectrum& spectrum) {
    std::vector<HandVector> columns;
    HandVector values;
    for (const Eigenvalue& one : spectrum.eigenvalues) {
        if (one.isComplex() || one.basis.size() != one.multiplicity) return std::nullopt;
        columns.insert(columns.end(), one.basis.begin(), one.basis.end());
        values.resize(columns.size(), one.value);
    }
    Similarity result{handMatrixOfColumns(columns), HandMatrix(values.size(), values.size())};
    for (size_t i = 0; i < values.size(); ++i) result.d(i, i) = values[i];
    return result;
}

std::optional<Similarity> rotationScalingOf(const Spectrum& spectrum) {
    const Eigenvalue& lower = spectrum.eigenvalues.back();
    if (!lower.isComplex() || lower.reduced.rows != 2) return std::nullopt;
    const HandVector& v = lower.basis[0];
    const HandNumber a = lower.value.realPart();
    const HandNumber b = -lower.value.imaginaryPart();
    return Similarity{
        handMatrixOfColumns({{v[0].realPart(), v[1].realPart()}, {v[0].imaginaryPart(), v[1].imaginaryPart()}}),
        handMatrixOfColumns({{a, b}, {-b, a}})};
}

} // namespace vecscope
