#pragma once

#include "geometry/working.hpp"

#include <glm/mat4x4.hpp>

#include <optional>

namespace vecscope {

[[nodiscard]] Matrix identityMatrix(size_t size);
[[nodiscard]] Matrix transposed(const Matrix& m);
[[nodiscard]] Matrix asColumn(const Vector& v);
[[nodiscard]] Vector columnOf(const Matrix& m, size_t column);
[[nodiscard]] Vector rowOf(const Matrix& m, size_t row);

/// Cut down, or filled out from the identity, as GLSL's mat3(M) and mat4(M) do.
[[nodiscard]] Matrix resized(const Matrix& m, size_t rows, size_t columns);

[[nodiscard]] Matrix toMatrix(const glm::dmat4& m);
[[nodiscard]] glm::dmat4 toMat4(const Matrix& m);

/// a must have as many columns as b has rows.
[[nodiscard]] Matrix multiply(const Matrix& a, const Matrix& b, const Arithmetic& arithmetic = {});
[[nodiscard]] Vector multiply(const Matrix& m, const Vector& column, const Arithmetic& arithmetic = {});
[[nodiscard]] Vector multiply(const Vector& row, const Matrix& m, const Arithmetic& arithmetic = {});

/// The first three components divided by the fourth; none where that is 0.
[[nodiscard]] std::optional<glm::dvec3> dividedByW(const Vector& homogeneous, const Arithmetic& arithmetic = {});

[[nodiscard]] double determinant(const Matrix& square, const Arithmetic& arithmetic = {});
[[nodiscard]] size_t rankOf(const Matrix& m, const Arithmetic& arithmetic = {});

/// None for a singular matrix.
[[nodiscard]] std::optional<Matrix> inverseOf(const Matrix& square, const Arithmetic& arithmetic = {});

/// An x with A·x = b, its free unknowns 0; none where the equations contradict each other.
[[nodiscard]] std::optional<Vector> solve(const Matrix& a, const Vector& b, const Arithmetic& arithmetic = {});

} // namespace vecscope
