// Eigenvalues that keep small quantities, and know when they are repeated.
//
// Eigen's QR iteration is accurate only beside the largest entry. As in LAPACK's xGEBAL, the matrix is first split into
// the blocks that do not feed back into each other, and each block is balanced. A block's values are then corrected
// with an accurate residual. Values far smaller than their block come from its inverse, where they are the large ones.
// Eigenvectors come last, from the whole matrix.

#include "geometry/algebra/eigenvalues.hpp"

#include "geometry/algebra/decompositions.hpp"
#include "geometry/algebra/dense.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/subspaces.hpp"
#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/typed.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace vecscope {
namespace {

using Eigen::Index;

struct Estimate {
    std::complex<double> value;
    double noise = 0;   ///< How far rounding in the entries may have moved it.
    DenseColumn vector; ///< Only for a symmetric matrix.
};

/// What rounding, in the entries and in a stable algorithm, may leave in a result of this matrix's size.
double noiseOf(const Dense& m) { return 2 * inputRoundoff * static_cast<double>(m.rows()) * m.cwiseAbs().maxCoeff(); }

/// Balancing would magnify the rounding that stands where a 0 belongs.
Dense withoutDust(const Dense& m) {
    const DenseColumn rows = m.cwiseAbs().rowwise().maxCoeff();
    const DenseColumn columns = m.cwiseAbs().colwise().maxCoeff();
    const double largest = rows.maxCoeff();
    return Dense::NullaryExpr(m.rows(), m.cols(), [&](Index i, Index k) {
        const double neighbours = std::min(rows[i], columns[k]);
        // Where another entry is far larger, the units differ, and a tiny entry may be its counterpart.
        const bool isEvenlyScaled = largest < 1e4 * neighbours;
        return i != k && isEvenlyScaled && isRoundingDust(m(i, k), neighbours) ? 0 : m(i, k);
    });
}

bool isSymmetric(const Dense& m) {
    const DenseColumn rows = m.cwiseAbs().rowwise().maxCoeff();
    for (Index i = 0; i < m.rows(); ++i) {
        for (Index k = 0; k < i; ++k) {
            if (m(i, k) == m(k, i)) continue;
            const bool isTyped = asTyped(m(i, k)) && asTyped(m(k, i));
            if (isTyped || std::abs(m(i, k) - m(k, i)) > inputRoundoff * std::min(rows[i], rows[k])) return false;
        }
    }
    return true;
}

/// The strongly connected components of the matrix's graph. The eigenvalues are those of the blocks that they pick out.
std::vector<std::vector<Index>> irreducibleBlocks(const Dense& m) {
    const Index n = m.rows();
    Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic> reaches = m.array() != 0;
    for (Index through = 0; through < n; ++through) {
        for (Index to = 0; to < n; ++to) {
            if (reaches(through, to)) reaches.col(to) = reaches.col(to) || reaches.col(through);
        }
    }
    std::vector<std::vector<Index>> blocks;
    for (Index i = 0; i < n; ++i) {
        const auto block = std::ranges::find_if(
            blocks, [&](const auto& block) { return reaches(i, block[0]) && reaches(block[0], i); });
        if (block != blocks.end()) block->push_back(i);
        else blocks.push_back({i});
    }
    return blocks;
}

/// D⁻¹·M·D for a diagonal D of powers of two that makes each row about as large as its column (Parlett and Reinsch).
struct Balanced {
    Dense matrix;
    DenseColumn scales;

    explicit Balanced(Dense m, int mostSweeps = 100) : matrix(std::move(m)), scales(DenseColumn::Ones(matrix.rows())) {
        const DenseColumn diagonal = matrix.diagonal();
        matrix.diagonal().setZero();
        bool isSettled = false;
        for (int sweep = 0; sweep < mostSweeps && !isSettled; ++sweep) {
            isSettled = true;
            for (Index i = 0; i < matrix.rows(); ++i) {
                const double column = matrix.col(i).cwiseAbs().sum();
                const double row = matrix.row(i).cwiseAbs().sum();
                if (column == 0 || row == 0) continue;
                const double factor = std::ldexp(1.0, (std::ilogb(row) - std::ilogb(column)) / 2);
                if (column * factor + row / factor >= 0.95 * (column + row)) continue;
                matrix.col(i) *= factor;
                matrix.row(i) /= factor;
                scales[i] *= factor;
                isSettled = false;
            }
        }
        matrix.diagonal() = diagonal;
    }
};

/// Unit, with its largest component positive and its rounding gone. It is given in the coordinates that `scales` undo.
Vector tidyDirection(DenseColumn v, const DenseColumn& scales) {
    v = (v.array().abs() <= inputRoundoff * v.cwiseAbs().maxCoeff()).select(0, v.cwiseProduct(scales));
    v /= v.cwiseAbs().maxCoeff();
    const double leading = *std::find_if(v.begin(), v.end(), [](double x) { return !(std::abs(x) <= 0.999); });
    const double factor = std::copysign(v.norm(), leading);
    return Vector::generate(v.size(), [&](size_t i) { return v.data()[i] / factor + 0.0; });
}

Dense shiftedBy(const Dense& m, double lambda) { return m - lambda * Dense::Identity(m.rows(), m.rows()); }

/// Independent unit vectors that M − λ·I takes to zero, as far as rounding can tell. The surest come first.
std::vector<Vector> nullVectors(const Balanced& m, double lambda) {
    const SingularValues svd = singularValuesOf(fromEigen(shiftedBy(m.matrix, lambda)));
    std::vector<Vector> vectors;
    for (size_t i = svd.s.size(); i > 0 && svd.s[i - 1] <= noiseOf(m.matrix); --i)
        vectors.push_back(tidyDirection(toEigen(svd.v).col(static_cast<Index>(i) - 1), m.scales));
    return vectors;
}

/// For a value that is accurate, one step of inverse iteration is enough, but any one start can miss the vector. So it
/// tries two: the unknown of the smallest pivot, as one would by hand, and Wilkinson's start.
Vector eigenvectorFor(const Balanced& m, double lambda) {
    const Dense shifted = shiftedBy(m.matrix, lambda);
    const Dense factors = Eigen::PartialPivLU<Dense>(shifted).matrixLU();
    Index weakest = 0;
    const double pivot = factors.diagonal().cwiseAbs().minCoeff(&weakest);
    DenseColumn byHand = DenseColumn::Unit(factors.rows(), weakest);
    const Dense before = factors.topLeftCorner(weakest, weakest);
    byHand.head(weakest) =
        before.triangularView<Eigen::Upper>().solve(DenseColumn(-factors.col(weakest).head(weakest)));
    if (pivot == 0) return tidyDirection(byHand, m.scales);
    const DenseColumn iterated =
        factors.triangularView<Eigen::Upper>().solve(DenseColumn(DenseColumn::Constant(factors.rows(), pivot)));
    const auto residualOf = [&](const DenseColumn& v) { return (shifted * v).norm() / v.norm(); };
    return tidyDirection(residualOf(iterated) < residualOf(byHand) ? iterated : byHand, m.scales);
}

/// Rounding scatters a value that is repeated k times evenly round a circle as wide as its own k-th root. The mean is
/// still accurate and the squares of the offsets cancel, which tells such a group from values that are merely close.
/// Makes the group that the first value is in equal, and gives its size.
size_t joinRepeatsAtFront(const Balanced& m, std::span<Estimate> byDistance) {
    const double size = m.matrix.cwiseAbs().maxCoeff();
    const double noise = noiseOf(m.matrix);
    for (size_t count = byDistance.size(); count > 1; --count) {
        const auto group = byDistance.first(count);
        std::complex<double> mean;
        std::complex<double> squares;
        for (const Estimate& one : group) mean += one.value / static_cast<double>(count);
        for (const Estimate& one : group) squares += (one.value - mean) * (one.value - mean);
        const double spread = std::abs(group.back().value - mean);
        const bool isClose = spread <= 4 * size * std::pow(noise / size, 1.0 / static_cast<double>(count));
        if (!isClose || std::abs(mean.imag()) > noise || std::abs(squares) > noise * size) continue;
        if (nullVectors(m, mean.real()).empty()) continue;
        for (Estimate& one : group) one.value = mean.real();
        return count;
    }
    return 1;
}

/// Whether there were any.
bool joinRepeats(const Balanced& m, std::span<Estimate> estimates) {
    bool isJoined = false;
    while (!estimates.empty()) {
        const std::complex<double> first = estimates[0].value;
        std::ranges::stable_sort(estimates, {}, [&](const Estimate& one) { return std::abs(one.value - first); });
        const size_t count = joinRepeatsAtFront(m, estimates);
        isJoined = isJoined || count > 1;
        estimates = estimates.subspan(count);
    }
    return isJoined;
}

/// With M·X ≈ X·D, the diagonal of X⁻¹·(M·X − X·D) is each value's error, to first order. A complex pair has the real
/// and imaginary parts of its vector in two columns of X, and a 2×2 block in D.
void correctValues(const Dense& m, const Dense& x, std::vector<Estimate>& estimates) {
    const Index n = m.rows();
    const auto partnerOf = [&](Index i) {
        const double imaginary = estimates[i].value.imag();
        return imaginary == 0 ? i : i + (imaginary > 0 ? 1 : -1);
    };
    const Dense residual = Dense::NullaryExpr(n, n, [&](Index row, Index i) {
        AccurateSum sum;
        for (Index k = 0; k < n; ++k) sum.addProduct(m(row, k), x(k, i));
        sum.addProduct(-x(row, i), estimates[i].value.real());
        sum.addProduct(x(row, partnerOf(i)), estimates[i].value.imag());
        return sum.value();
    });
    const Dense errors = Eigen::PartialPivLU<Dense>(x).solve(residual);
    std::vector<Estimate> corrected = estimates;
    for (Index i = 0; i < n; ++i) {
        const Index k = partnerOf(i);
        const std::complex<double> error((errors(i, i) + errors(k, k)) / 2, (errors(i, k) - errors(k, i)) / 2);
        // First order holds only for a correction that is small beside the distance to the next value.
        const auto isApart = [&](const Estimate& other) {
            return &other == &estimates[i] || 4 * std::abs(error) < std::abs(other.value - estimates[i].value);
        };
        if (std::ranges::all_of(estimates, isApart)) corrected[i].value += error;
    }
    estimates = std::move(corrected);
}

/// By descending size.
std::vector<Estimate> estimatesOf(const Dense& block, bool symmetric) {
    std::vector<Estimate> estimates;
    if (symmetric) {
        const Eigen::SelfAdjointEigenSolver<Dense> solver(block);
        for (Index i = 0; i < block.rows(); ++i)
            estimates.push_back({solver.eigenvalues()[i], noiseOf(block), solver.eigenvectors().col(i)});
        correctValues(block, solver.eigenvectors(), estimates);
    } else {
        const Balanced balanced(block);
        const Eigen::EigenSolver<Dense> solver(balanced.matrix);
        if (solver.info() != Eigen::Success) throw ArithmeticFault("the search for its eigenvalues does not settle");
        for (const std::complex<double> value : solver.eigenvalues())
            estimates.push_back({value, noiseOf(balanced.matrix), {}});
        std::vector<Estimate> joined = estimates;
        if (joinRepeats(balanced, joined) && !hasDistinctEigenvalues(fromEigen(block))) estimates = std::move(joined);
        else correctValues(balanced.matrix, solver.pseudoEigenvectors(), estimates);
    }
    std::ranges::stable_sort(estimates, std::greater(), [](const Estimate& one) { return std::abs(one.value); });
    return estimates;
}

/// The values that are lost beside the block's largest entries are 0 if it is singular, and else come from its inverse.
void recoverSmallValues(const Dense& block, bool symmetric, std::vector<Estimate>& bySize) {
    const double fewDigitsBelow = 1e9 * bySize[0].noise;
    const double smallest = std::abs(bySize.back().value);
    if (smallest > fewDigitsBelow) return;
    const size_t rank = echelonOf(fromEigen(block)).pivotColumns.size();
    if (rank < bySize.size()) {
        const double largestZero = std::abs(bySize[rank].value);
        for (Estimate& one : bySize) one.value = std::abs(one.value) <= largestZero ? 0 : one.value;
        return;
    }
    const auto inverse = inverseOf(fromEigen(block));
    if (!inverse || !toEigen(*inverse).allFinite()) return;
    auto replaced = bySize.rbegin();
    for (const Estimate& one : estimatesOf(toEigen(*inverse), symmetric)) {
        const std::complex<double> value = 1.0 / one.value;
        const double noise = one.noise * std::norm(value);
        if (!(noise < replaced->noise) || std::abs(value) > fewDigitsBelow) break;
        *replaced++ = {value, noise, one.vector};
    }
}

/// 0.3 for 0.30000000000000004: the nearest decimal of so many digits, if it is within the tolerance.
double shortenedWithin(double x, double tolerance, int digits = 10) {
    if (std::abs(x) <= tolerance) return 0;
    const double places = digits - 1 - std::floor(std::log10(std::abs(x)));
    const double power = std::pow(10.0, std::abs(places));
    const double shorter = places >= 0 ? std::round(x * power) / power : std::round(x / power) * power;
    return std::abs(shorter - x) <= tolerance ? shorter : x;
}

/// A sensitive value may be off by far more than the noise. A short decimal near it is taken if it proves to be exact.
void takeProvenValues(const Dense& block, std::vector<Estimate>& estimates) {
    constexpr int shortDigits = 5;
    for (Estimate& one : estimates) {
        const double guess = shortenedWithin(one.value.real(), 1e-8 * std::abs(one.value), shortDigits);
        const auto isNearer = [&](const Estimate& other) {
            return other.value != guess && std::abs(other.value - guess) < std::abs(one.value - guess);
        };
        if (one.value.imag() != 0 || guess == one.value.real() || std::ranges::any_of(estimates, isNearer)) continue;
        const auto space = exactEigenspaceOf(fromEigen(block), guess);
        if (!space || space->basis.empty() ||
            std::ranges::count(estimates, std::complex<double>(guess), &Estimate::value) > 0)
            continue;
        const std::complex<double> rough = one.value;
        for (Estimate& same : estimates) same.value = same.value == rough ? guess : same.value;
    }
}

/// A value that has been corrected or taken from the inverse is far better than its block's noise.
double toleranceOf(const Estimate& one) { return std::min(one.noise, 1e-12 * std::abs(one.value)); }

std::vector<Estimate> allEstimates(const Dense& m, bool symmetric) {
    std::vector<Estimate> all;
    for (const std::vector<Index>& indices : irreducibleBlocks(m)) {
        const Dense block = m(indices, indices);
        if (indices.size() == 1) {
            all.push_back({block(0, 0), noiseOf(block), DenseColumn::Unit(m.rows(), indices[0])});
            continue;
        }
        std::vector<Estimate> estimates = estimatesOf(block, symmetric);
        recoverSmallValues(block, symmetric, estimates);
        if (!symmetric) takeProvenValues(block, estimates);
        for (Estimate& one : estimates) {
            const double tolerance = toleranceOf(one) / 4;
            one.value = {shortenedWithin(one.value.real(), tolerance), shortenedWithin(one.value.imag(), tolerance)};
            DenseColumn whole = DenseColumn::Zero(m.rows());
            if (symmetric) whole(indices) = one.vector;
            all.push_back({one.value, one.noise, whole});
        }
    }
    return all;
}

/// At most `count` perpendicular unit vectors, and at least one.
std::vector<Vector> eigenvectorsFor(const Matrix& square, const Balanced& balanced, double lambda, size_t count) {
    std::vector<Vector> vectors;
    if (count > 1) {
        if (auto exact = exactEigenspaceOf(square, lambda)) vectors = std::move(exact->basis);
        if (vectors.empty()) vectors = nullVectors(balanced, lambda);
    }
    if (vectors.empty()) return {eigenvectorFor(balanced, lambda)};
    vectors.resize(std::min(count, vectors.size()));
    vectors = gramSchmidt(vectors);
    for (Vector& v : vectors) v = tidyDirection(toEigen(asColumn(v)), DenseColumn::Ones(balanced.scales.size()));
    return vectors;
}

/// Where noise stands for a 0, balancing costs a vector half its digits (Watkins, "A case where balancing is harmful").
/// The vectors of the matrix as it is are then the better ones.
std::vector<Vector> checkedEigenvectors(const Matrix& square, const Dense& m, const Balanced& balanced, double lambda,
                                        size_t count) {
    const auto residualOf = [&](const std::vector<Vector>& vectors) {
        return (shiftedBy(m, lambda) * toEigen(fromColumns(vectors))).cwiseAbs().maxCoeff();
    };
    std::vector<Vector> vectors = eigenvectorsFor(square, balanced, lambda, count);
    const double residual = residualOf(vectors);
    if (!(residual > 100 * noiseOf(m))) return vectors;
    std::vector<Vector> plain = eigenvectorsFor(square, Balanced(m, 0), lambda, count);
    return residualOf(plain) < residual / 10 ? std::move(plain) : std::move(vectors);
}

} // namespace

std::vector<Eigenpair> eigenpairsOf(const Matrix& square) {
    const Dense m = withoutDust(toEigen(square));
    const bool symmetric = isSymmetric(m);
    std::vector<Estimate> estimates = allEstimates(m, symmetric);
    for (auto one = estimates.begin(); one != estimates.end(); ++one) {
        const auto twin = std::find_if(estimates.begin(), one, [&](const Estimate& other) {
            return std::abs(other.value - one->value) <= std::max(toleranceOf(other), toleranceOf(*one));
        });
        one->value = twin->value;
    }
    std::ranges::stable_sort(estimates, std::greater(), [](const Estimate& one) {
        return std::tuple(one.value.real(), std::abs(one.value.imag()), one.value.imag());
    });

    const Balanced balanced(m);
    std::vector<Eigenpair> pairs;
    while (pairs.size() < estimates.size()) {
        const Estimate& next = estimates[pairs.size()];
        const double real = next.value.real() + 0.0;
        if (next.value.imag() != 0) {
            pairs.push_back({real, next.value.imag()});
        } else if (symmetric) {
            pairs.push_back({real, 0, tidyDirection(next.vector, DenseColumn::Ones(m.rows()))});
        } else {
            const auto count = static_cast<size_t>(std::ranges::count(estimates, next.value, &Estimate::value));
            const std::vector<Vector> vectors = checkedEigenvectors(square, m, balanced, real, count);
            for (size_t i = 0; i < count; ++i)
                pairs.push_back({real, 0, vectors[std::min(i, vectors.size() - 1)], i >= vectors.size()});
        }
    }
    return pairs;
}

Subspace eigenspaceOf(const Matrix& square, double lambda) {
    if (auto exact = exactEigenspaceOf(square, lambda)) return std::move(*exact);
    const Dense m = withoutDust(toEigen(square));
    std::vector<Vector> vectors = nullVectors(Balanced(m), lambda);
    // Beside large entries, the directions of all the small eigenvalues look like null vectors.
    if (vectors.size() > 1) {
        std::vector<Vector> listed;
        for (const Eigenpair& pair : eigenpairsOf(square)) {
            if (pair.vector && !pair.isRepeat && std::abs(pair.real - lambda) <= 1e-9 * std::abs(lambda))
                listed.push_back(*pair.vector);
        }
        if (!listed.empty()) vectors = std::move(listed);
    }
    // Elimination gives the basis that one would find by hand, but is the worse judge of the dimension.
    const Subspace byHand = nullSpaceOf(fromEigen(shiftedBy(m, lambda)));
    return byHand.basis.size() == vectors.size() ? byHand : Subspace{Vector(square.rows), vectors};
}

} // namespace vecscope
