#include "geometry/decompositions.hpp"

#include "geometry/bounded.hpp"
#include "geometry/matrices.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>
#include <Eigen/SVD>

#include <numeric>

namespace vecscope {
namespace {

using Dense = Eigen::MatrixXd;
using Svd = Eigen::JacobiSVD<Dense>;
using Complex = std::complex<double>;
using ByRows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Dense toEigen(const Matrix& m) {
    return Eigen::Map<const ByRows>(m.entries.data(), static_cast<Eigen::Index>(m.rows),
                                    static_cast<Eigen::Index>(m.columns));
}

Matrix fromEigen(const Dense& m) {
    Matrix result(m.rows(), m.cols());
    Eigen::Map<ByRows>(result.entries.data(), m.rows(), m.cols()) = m;
    return result;
}

/// What rounding, in the entries and in a stable algorithm, may leave in a result of this matrix's size.
double noiseOf(const Dense& m) {
    return 2 * inputRoundoff * static_cast<double>(std::max(m.rows(), m.cols())) * m.cwiseAbs().maxCoeff();
}

/// Unit, with its largest component positive and its rounding dust gone.
Vector tidyDirection(const Dense& column) {
    const double largest = column.cwiseAbs().maxCoeff();
    const double* leading = std::find_if(column.data(), column.data() + column.size(),
                                         [&](double x) { return std::abs(x) > 0.999 * largest; });
    const double factor = std::copysign(column.norm(), *leading);
    return Vector::generate(column.size(), [&](size_t i) {
        return std::abs(column.data()[i]) <= inputRoundoff * largest ? 0 : column.data()[i] / factor;
    });
}

/// Perpendicular unit vectors that M − λ·I takes to zero, as far as rounding can tell.
std::vector<Vector> eigenvectorsFor(const Dense& m, double lambda) {
    const Svd svd(m - lambda * Dense::Identity(m.rows(), m.rows()), Eigen::ComputeThinV);
    std::vector<Vector> vectors;
    for (Eigen::Index i = 0; i < m.rows(); ++i) {
        if (svd.singularValues()[i] <= noiseOf(m)) vectors.push_back(tidyDirection(svd.matrixV().col(i)));
    }
    return vectors;
}

/// Rounding scatters a value that is repeated k times evenly round a circle as wide as its own k-th root. The mean is
/// still accurate and the squares of the offsets cancel, which tells such a group from values that are merely close.
size_t repeatsAtFront(const Dense& m, std::span<const Eigenpair> byDistance, double& mean) {
    const double size = m.cwiseAbs().maxCoeff();
    const auto valueOf = [](const Eigenpair& pair) { return Complex(pair.real, pair.imaginary); };
    for (size_t count = byDistance.size(); count > 1; --count) {
        const auto group = byDistance.first(count);
        Complex sum;
        Complex squares;
        for (const Eigenpair& pair : group) sum += valueOf(pair);
        const Complex middle = sum / static_cast<double>(count);
        for (const Eigenpair& pair : group) squares += (valueOf(pair) - middle) * (valueOf(pair) - middle);
        const double spread = std::abs(valueOf(group.back()) - middle);
        const bool isClose = spread <= 4 * size * std::pow(noiseOf(m) / size, 1.0 / static_cast<double>(count));
        if (!isClose || std::abs(middle.imag()) > noiseOf(m) || std::abs(squares) > noiseOf(m) * size) continue;
        if (eigenvectorsFor(m, middle.real()).empty()) continue;
        mean = middle.real();
        return count;
    }
    return 1;
}

std::vector<Eigenpair> generalPairs(const Dense& m) {
    const Eigen::EigenSolver<Dense> solver(m);
    if (solver.info() != Eigen::Success) throw ArithmeticFault("the search for its eigenvalues does not settle");
    std::vector<Eigenpair> pairs;
    for (Eigen::Index i = 0; i < m.rows(); ++i) {
        const Complex value = solver.eigenvalues()[i];
        pairs.push_back(
            {value.real(), value.imag(),
             value.imag() == 0 ? std::optional(tidyDirection(solver.pseudoEigenvectors().col(i))) : std::nullopt});
    }
    for (std::span rest(pairs); !rest.empty();) {
        const Complex first(rest[0].real, rest[0].imaginary);
        std::ranges::stable_sort(
            rest, {}, [&](const Eigenpair& pair) { return std::abs(Complex(pair.real, pair.imaginary) - first); });
        double mean = 0;
        const size_t count = repeatsAtFront(m, rest, mean);
        const auto vectors = count > 1 ? eigenvectorsFor(m, mean) : std::vector<Vector>();
        for (size_t i = 0; i < count && !vectors.empty(); ++i)
            rest[i] = {mean, 0, vectors[std::min(i, vectors.size() - 1)], i >= vectors.size()};
        rest = rest.subspan(count);
    }
    return pairs;
}

std::vector<Eigenpair> symmetricPairs(const Dense& m) {
    const Eigen::SelfAdjointEigenSolver<Dense> solver(m);
    std::vector<Eigenpair> pairs;
    for (Eigen::Index i = 0; i < m.rows(); ++i)
        pairs.push_back({solver.eigenvalues()[i], 0, tidyDirection(solver.eigenvectors().col(i))});
    return pairs;
}

/// 3 for 3.0000000000000004. Anything that may be more than rounding is left alone.
double withoutDust(double x, double noise) {
    return std::abs(x - std::round(x)) <= noise / 4 && noise < 1e-6 ? std::round(x) + 0.0 : x;
}

} // namespace

std::vector<Eigenpair> eigenpairsOf(const Matrix& square) {
    const Dense m = toEigen(square);
    const double noise = noiseOf(m);
    std::vector<Eigenpair> pairs =
        (m - m.transpose()).cwiseAbs().maxCoeff() <= noise / 8 ? symmetricPairs(m) : generalPairs(m);
    for (Eigenpair& pair : pairs) {
        pair.real = withoutDust(pair.real, noise);
        pair.imaginary = withoutDust(pair.imaginary, noise);
    }
    std::ranges::stable_sort(pairs, std::greater(), [](const Eigenpair& pair) {
        return std::tuple(pair.real, std::abs(pair.imaginary), pair.imaginary);
    });
    return pairs;
}

Subspace eigenspaceOf(const Matrix& square, double lambda) {
    const std::vector<Vector> vectors = eigenvectorsFor(toEigen(square), lambda);
    Matrix shifted = square;
    for (size_t i = 0; i < square.rows; ++i) shifted(i, i) -= lambda;
    // Elimination gives the basis that one would find by hand, but is the worse judge of the dimension.
    const Subspace byHand = nullSpaceOf(shifted);
    return byHand.basis.size() == vectors.size() ? byHand : Subspace{Vector(square.rows), vectors};
}

SingularValues singularValuesOf(const Matrix& m) {
    const Dense dense = toEigen(m);
    const Svd svd(dense, Eigen::ComputeThinU | Eigen::ComputeThinV);
    Dense u = svd.matrixU();
    Dense v = svd.matrixV();
    for (Eigen::Index i = 0; i < v.cols(); ++i) {
        const bool flips = i + 1 == v.rows() ? determinant(fromEigen(v)) < 0 : v(i, i) < 0;
        u.col(i) *= flips ? -1 : 1;
        v.col(i) *= flips ? -1 : 1;
    }
    const auto value = [&](size_t i) {
        return svd.singularValues().data()[i] <= noiseOf(dense) / 4 ? 0 : svd.singularValues().data()[i];
    };
    return {fromEigen(u), Vector::generate(v.cols(), value), fromEigen(v)};
}

Vector leastSquares(const Matrix& a, const Vector& b) {
    const SingularValues svd = singularValuesOf(a);
    const Vector along = multiply(b, svd.u);
    return multiply(svd.v,
                    Vector::generate(along.size(), [&](size_t i) { return svd.s[i] > 0 ? along[i] / svd.s[i] : 0; }));
}

glm::dmat4 partWay(const glm::dmat4& affine, double t) {
    const Matrix linear = resized(toMatrix(affine), 3, 3);
    if (t == 1) return affine;
    if (!(determinant(linear) > 0)) return glm::dmat4(1) * (1 - t) + affine * t;
    // The polar decomposition: a stretch, and then a turn.
    const Svd svd(toEigen(linear), Eigen::ComputeThinU | Eigen::ComputeThinV);
    const Eigen::Matrix3d turn = svd.matrixU().lazyProduct(svd.matrixV().transpose());
    const Eigen::Matrix3d stretch = turn.transpose() * Eigen::Matrix3d(toEigen(linear));
    Eigen::AngleAxisd partTurn(turn);
    // A turn that is the smaller part of the map, as in a shear, is best shown as the entries changing.
    if (partTurn.angle() < 1 && !stretch.isDiagonal(1e-9)) return glm::dmat4(1) * (1 - t) + affine * t;
    partTurn.angle() *= t;
    glm::dmat4 result =
        toMat4(fromEigen(partTurn.toRotationMatrix() * (Eigen::Matrix3d::Identity() * (1 - t) + stretch * t)));
    result[3] = glm::dvec4(glm::dvec3(affine[3]) * t, 1);
    return result;
}

} // namespace vecscope
