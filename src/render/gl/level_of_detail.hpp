// Level of detail. While the view moves, a frame must come quickly even from a software driver, so a large mesh is
// drawn simplified and a crowd of primitives is drawn as a sample. The still picture that follows has everything.
#pragma once

#include "picture/primitives.hpp"

namespace vecscope {

/// While the view moves, more strokes than this get no second pass for their soft edges.
constexpr size_t mostSoftEdgedWhileMoving = 600;

/// Its vertices are in the compact space of the mesh that it was made from.
struct SimplifiedMesh {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
};

/// The vertices as floats, in the mesh's compact space.
[[nodiscard]] TriangleMesh::Array<glm::vec3> compactVerticesOf(const TriangleMesh& mesh);

[[nodiscard]] bool isWorthSimplifying(const TriangleMesh& mesh);

/// A mesh of much the same look with few triangles. It is made by vertex clustering, which ignores the topology and is
/// quick enough to run when the first drag begins.
[[nodiscard]] SimplifiedMesh simplified(const TriangleMesh& mesh);

/// The share of a crowd to draw while the view moves. It is 1 unless a part gives the same impression as the whole.
[[nodiscard]] double shareWhileMoving(const Primitives& crowd);

/// A stratified sample: one primitive from each of a row of equal stretches.
[[nodiscard]] Primitives sampleOf(const Primitives& crowd, double share);

} // namespace vecscope
