#pragma once

#include "geometry/mesh/tessellation.hpp"
#include "picture/lens.hpp"

#include <span>

/// What the picture of a smooth surface needs, beyond its tessellation.
namespace vecscope {

/// The same surface as renderers want it: no normal is zero, and each triangle runs anticlockwise about its normals.
[[nodiscard]] Tessellation oriented(Tessellation surface);

/// Where an oriented surface turns away from the eye. The chains lie on its triangles.
[[nodiscard]] std::vector<PointChain> contoursOf(const Tessellation& surface, const Lens& lens);

/// Some of the points, with both ends, whose chain passes within the tolerance of all the others.
[[nodiscard]] PointChain thinned(std::span<const glm::dvec3> points, double tolerance);

/// A piece of a line across triangles. Each end is named by the edge or the vertex that it lies on.
struct MeshSegment {
    std::uint64_t fromKey = 0, toKey = 0;
    glm::dvec3 from{}, to{};
};

/// The name of the edge between two vertices, in either order. A vertex is named as the edge from itself to itself.
[[nodiscard]] inline std::uint64_t edgeKey(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
}

/// Adds the pieces of the line along which values at the vertices, interpolated linearly, equal the level. The larger
/// values are on the side of each piece that a triangle's inside is on of its edges.
void addLevelSegments(std::span<const glm::dvec3> points, std::span<const std::array<std::uint32_t, 3>> triangles,
                      std::span<const double> values, double level, std::vector<MeshSegment>& segments);

/// Joins segments end to start.
[[nodiscard]] std::vector<PointChain> chainsOf(std::vector<MeshSegment> segments);

} // namespace vecscope
