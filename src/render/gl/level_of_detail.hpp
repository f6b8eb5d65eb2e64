// What the picture goes without while it moves.
#pragma once

#include "picture/primitives.hpp"

namespace vecscope {

/// More strokes than this get no second pass for their soft edges.
constexpr size_t mostFineWhileMoving = 600;

[[nodiscard]] bool isHeavy(const TriangleMesh& mesh);
/// As floats, in the mesh's compact space.
[[nodiscard]] TriangleMesh::Array<glm::vec3> compactVerticesOf(const TriangleMesh& mesh);
/// The compact vertices and the indices of a mesh of much the same look, with few triangles.
[[nodiscard]] std::pair<std::vector<glm::vec3>, std::vector<std::uint32_t>> roughCopyOf(const TriangleMesh& mesh);

/// 1, unless there are so many that a part of them gives the same impression.
[[nodiscard]] double shareWhileMoving(const Primitives& crowd);
/// Evenly spread but with no fixed stride, which would pick stripes out of a lattice.
[[nodiscard]] Primitives sampleOf(const Primitives& crowd, double share);

} // namespace vecscope
