#pragma once

#include "geometry/numbers/working.hpp"

#include <glm/mat4x4.hpp>

#include <optional>
#include <span>

namespace vecscope {

[[nodiscard]] Matrix identityMatrix(size_t size);
[[nodiscard]] Matrix transposed(const Matrix& m);
[[nodiscard]] Matrix asColumn(const Vector& v);
[[nodiscard]] Vector columnOf(const Matrix& m, size_t column);
[[nodiscard]] Vector rowOf(const Matrix& m, size_t row);

/// There must be at least one, and all equally long.
[[nodiscard]] Matrix fromColumns(std::span<const Vector> columns);

/// The augmented matrix [left | right]. The two must have as many rows.
[[nodiscard]] Matrix sideBySide(const Matrix& left, const Matrix& right);

template <class S> MatrixOf<S> withoutRowAndColumn(const MatrixOf<S>& m, size_t row, size_t column) {
    MatrixOf<S> rest(m.rows - 1, m.columns - 1);
    for (size_t i = 0; i < rest.rows; ++i) {
        for (size_t k = 0; k < rest.columns; ++k) rest(i, k) = m(i < row ? i : i + 1, k < column ? k : k + 1);
    }
    return rest;
}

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

} // namespace vecscope
