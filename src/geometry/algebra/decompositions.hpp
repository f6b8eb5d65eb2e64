#pragma once

#include "geometry/algebra/elimination.hpp"

#include <glm/mat4x4.hpp>

/// Always in float64. Entries must be finite.
namespace vecscope {

/// M = u·diag(s)·vᵀ, with as many values as the shorter side, descending. A square v is a rotation.
struct SingularValues {
    Matrix u;
    Vector s;
    Matrix v;
};
[[nodiscard]] SingularValues singularValuesOf(const Matrix& m);

/// The shortest of the x that bring A·x nearest to b.
[[nodiscard]] Vector leastSquares(const Matrix& a, const Vector& b);

/// The affine map a share t of the way from the identity: it turns and stretches at once, so a rotation does not shrink
/// on its way. What flattens or mirrors space goes straight.
[[nodiscard]] glm::dmat4 partWay(const glm::dmat4& affine, double t);

} // namespace vecscope
