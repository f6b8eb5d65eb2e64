// Singular values and least squares that keep small quantities beside large ones.
//
// The usual algorithms are accurate only beside the largest entry, which loses a slope beside time stamps. Both of
// these start from a QR factorisation with sorted rows and pivoted columns, whose error is small in every row and
// column (Cox and Higham, "Stability of Householder QR factorization for weighted least squares problems"). Neither has
// a threshold of its own: elimination judges the rank, so they agree with rank().

#include "geometry/algebra/decompositions.hpp"

#include "geometry/algebra/dense.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/bounded.hpp"

#include <Eigen/Geometry>
#include <Eigen/QR>

#include <numeric>

namespace vecscope {
namespace {

using Eigen::Index;

std::vector<Index> descendingOrder(const DenseColumn& sizes) {
    std::vector<Index> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return sizes[i]; });
    return order;
}

/// A·p = q·r for a matrix with no more columns than rows.
struct PivotedQr {
    Dense q; ///< As large as A.
    Dense r;
    Dense p;

    explicit PivotedQr(const Dense& a) : q(a.rows(), a.cols()) {
        const std::vector<Index> order = descendingOrder(a.cwiseAbs().rowwise().maxCoeff());
        const Eigen::ColPivHouseholderQR<Dense> qr(Dense(a(order, Eigen::indexing::all)));
        q(order, Eigen::indexing::all) = Dense(qr.householderQ() * Dense::Identity(a.rows(), a.cols()));
        r = qr.matrixQR().topRows(a.cols()).triangularView<Eigen::Upper>();
        p = qr.colsPermutation();
    }

    /// The shortest x with Aᵀ·x = y, in the basis q.
    [[nodiscard]] DenseColumn solveTransposed(const DenseColumn& y) const {
        return r.triangularView<Eigen::Upper>().transpose().solve(p.transpose() * y);
    }
};

/// The power of two that takes the largest entry to 2³⁰⁰, where the squares of far smaller ones do not underflow.
int exponentForRoom(const Dense& m) {
    const double largest = m.cwiseAbs().maxCoeff();
    return largest > 0 ? 300 - std::ilogb(largest) : 0;
}

Dense timesPowerOfTwo(const Dense& m, int exponent) {
    return m.unaryExpr([=](double x) { return std::ldexp(x, exponent); });
}

/// Turns pairs of columns until all are perpendicular, and gives the product of the turns. This is one-sided Jacobi,
/// which finds even the smallest singular value to many digits (Drmač and Veselić, as in LAPACK's xGEJSV).
Dense makeColumnsPerpendicular(Dense& x) {
    constexpr int mostSweeps = 60;
    Dense turns = Dense::Identity(x.cols(), x.cols());
    bool isSettled = false;
    for (int sweep = 0; sweep < mostSweeps && !isSettled; ++sweep) {
        isSettled = true;
        for (Index i = 0; i < x.cols(); ++i) {
            for (Index k = i + 1; k < x.cols(); ++k) {
                const double first = x.col(i).squaredNorm();
                const double second = x.col(k).squaredNorm();
                const double shared = x.col(i).dot(x.col(k));
                if (std::abs(shared) <= 4 * unitRoundoff * std::sqrt(first) * std::sqrt(second)) continue;
                const double cotangentOfTwice = (second - first) / (2 * shared);
                const double tangent = std::copysign(1.0, cotangentOfTwice) /
                                       (std::abs(cotangentOfTwice) + std::hypot(1.0, cotangentOfTwice));
                const double cosine = 1 / std::hypot(1.0, tangent);
                const Eigen::JacobiRotation<double> turn(cosine, cosine * tangent);
                x.applyOnTheRight(i, k, turn);
                turns.applyOnTheRight(i, k, turn);
                isSettled = false;
            }
        }
    }
    return turns;
}

/// A unit vector that is perpendicular to these, which are unit, perpendicular and too few to fill the space.
DenseColumn perpendicularToAll(const Dense& units) {
    Index leastCovered = 0;
    units.rowwise().squaredNorm().minCoeff(&leastCovered);
    return (DenseColumn::Unit(units.rows(), leastCovered) - units * units.row(leastCovered).transpose()).normalized();
}

SingularValues singularValuesOfTall(const Dense& m, size_t rank) {
    const int exponent = exponentForRoom(m);
    const PivotedQr qr(timesPowerOfTwo(m, exponent));
    Dense x = qr.r.transpose();
    const Dense turns = makeColumnsPerpendicular(x);
    const DenseColumn lengths = x.colwise().norm();
    const std::vector<Index> order = descendingOrder(lengths);
    Vector values(order.size());
    Dense units = Dense::Zero(x.rows(), x.cols());
    for (Index i = 0; i < x.cols(); ++i) {
        const double length = lengths[order[i]];
        const bool counts = static_cast<size_t>(i) < rank && length > 0;
        values[i] = counts ? std::ldexp(length, -exponent) : 0;
        units.col(i) = counts ? DenseColumn(x.col(order[i]) / length) : perpendicularToAll(units);
    }
    return {fromEigen(qr.q * Dense(turns(Eigen::indexing::all, order))), values, fromEigen(qr.p * units)};
}

/// Least squares for independent columns. The solution and its residual are refined together, which wins back the
/// digits that a poorly conditioned matrix costs (Björck, "Iterative refinement of linear least squares solutions").
DenseColumn bestFit(const Dense& a, const DenseColumn& b) {
    constexpr int rounds = 4;
    const PivotedQr qr(a);
    DenseColumn x = DenseColumn::Zero(a.cols());
    DenseColumn residual = DenseColumn::Zero(a.rows());
    for (int round = 0; round < rounds; ++round) {
        DenseColumn unexplained(a.rows());          // b − residual − A·x
        std::vector<AccurateSum> leaning(a.cols()); // −Aᵀ·residual
        for (Index row = 0; row < a.rows(); ++row) {
            AccurateSum sum;
            sum.addProduct(1, b[row]);
            sum.addProduct(-1, residual[row]);
            for (Index column = 0; column < a.cols(); ++column) {
                sum.addProduct(-a(row, column), x[column]);
                leaning[column].addProduct(-a(row, column), residual[row]);
            }
            unexplained[row] = sum.value();
        }
        DenseColumn lean(a.cols());
        for (Index column = 0; column < a.cols(); ++column) lean[column] = leaning[column].value();
        const DenseColumn along = qr.q.transpose() * unexplained - qr.solveTransposed(lean);
        x += qr.p * DenseColumn(qr.r.triangularView<Eigen::Upper>().solve(along));
        if (a.rows() > a.cols()) residual += unexplained - qr.q * along;
    }
    // An unknown that changes no equation by more than its rounding is 0.
    const DenseColumn rounding =
        (a.cwiseAbs() * x.cwiseAbs() + b.cwiseAbs()).array() * unitRoundoff + 1e-30 * b.cwiseAbs().maxCoeff();
    for (Index column = 0; column < a.cols(); ++column) {
        if (((a.col(column) * x[column]).cwiseAbs().array() <= rounding.array()).all()) x[column] = 0;
    }
    return x;
}

} // namespace

SingularValues singularValuesOf(const Matrix& m) {
    const bool isWide = m.columns > m.rows;
    SingularValues svd = singularValuesOfTall(toEigen(isWide ? transposed(m) : m), echelonOf(m).pivotColumns.size());
    if (isWide) std::swap(svd.u, svd.v);
    for (size_t i = 0; i < svd.s.size(); ++i) {
        const bool flips = i + 1 == svd.v.rows ? determinant(svd.v) < 0 : svd.v(i, i) < 0;
        for (Matrix* side : {&svd.u, &svd.v}) {
            for (size_t row = 0; flips && row < side->rows; ++row) (*side)(row, i) = 0 - (*side)(row, i);
        }
    }
    return svd;
}

Vector leastSquares(const Matrix& a, const Vector& b) {
    // A is its pivot columns times the rows of its echelon form. So fit with the former, then undo the latter.
    const Echelon echelon = echelonOf(a);
    const auto rank = static_cast<Index>(echelon.pivotColumns.size());
    if (rank == 0) return Vector(a.columns);
    const Dense independent = toEigen(a)(Eigen::indexing::all, echelon.pivotColumns);
    const Dense target = toEigen(asColumn(b));
    const int exponentOfA = exponentForRoom(independent);
    const int exponentOfB = exponentForRoom(target);
    DenseColumn x =
        timesPowerOfTwo(bestFit(timesPowerOfTwo(independent, exponentOfA), timesPowerOfTwo(target, exponentOfB)),
                        exponentOfA - exponentOfB);
    if (echelon.pivotColumns.size() < a.columns) {
        const PivotedQr qr(toEigen(echelon.matrix).topRows(rank).transpose());
        x = qr.q * qr.solveTransposed(x);
    }
    return columnOf(fromEigen(x), 0);
}

glm::dmat4 partWay(const glm::dmat4& affine, double t) {
    const Matrix linear = resized(toMatrix(affine), 3, 3);
    if (t == 1) return affine;
    if (!(determinant(linear) > 0)) return glm::dmat4(1) * (1 - t) + affine * t;
    // The polar decomposition: a stretch, and then a turn.
    const SingularValues svd = singularValuesOf(linear);
    const Eigen::Matrix3d turn = toEigen(multiply(svd.u, transposed(svd.v)));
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
