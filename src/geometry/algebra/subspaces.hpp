#pragma once

#include "geometry/algebra/elimination.hpp"

#include <span>

namespace vecscope {

/// Perpendicular unit vectors with the same span, in order. A vector that the earlier ones reach gives none.
/// There must be at least one, and all equally long.
[[nodiscard]] std::vector<Vector> gramSchmidt(std::span<const Vector> vectors, const Arithmetic& arithmetic = {});

/// The vector must be as long as the subspace's origin.
[[nodiscard]] Vector projectOnto(const Subspace& space, const Vector& v, const Arithmetic& arithmetic = {});
[[nodiscard]] bool contains(const Subspace& space, const Vector& v, const Arithmetic& arithmetic = {});

/// The vectors that are perpendicular to every direction of the subspace.
[[nodiscard]] Subspace complementOf(const Subspace& space, const Arithmetic& arithmetic = {});

} // namespace vecscope
