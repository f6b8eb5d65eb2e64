#pragma once

#include "geometry/numbers/vec.hpp"

#include <Eigen/Core>

#include <cmath>

/// What the files that use Eigen share.
namespace vecscope {

using Dense = Eigen::MatrixXd;
using DenseColumn = Eigen::VectorXd;
using DenseByRows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Dense toEigen(const Matrix& m) {
    return Eigen::Map<const DenseByRows>(m.entries.data(), static_cast<Eigen::Index>(m.rows),
                                         static_cast<Eigen::Index>(m.columns));
}

inline Matrix fromEigen(const Dense& m) {
    Matrix result(m.rows(), m.cols());
    Eigen::Map<DenseByRows>(result.entries.data(), m.rows(), m.cols()) = m;
    return result;
}

/// A sum of products as accurate as if it had twice the digits: Dot2 of Ogita, Rump and Oishi, "Accurate sum and dot
/// product". A residual needs that, since all its leading digits cancel.
class AccurateSum {
public:
    void addProduct(double a, double b) {
        const double term = a * b;
        const double sum = sum_ + term;
        const double termAsAdded = sum - sum_;
        lost_ += std::fma(a, b, -term) + ((sum_ - (sum - termAsAdded)) + (term - termAsAdded));
        sum_ = sum;
    }
    [[nodiscard]] double value() const { return sum_ + lost_; }

private:
    double sum_ = 0;
    double lost_ = 0;
};

} // namespace vecscope
