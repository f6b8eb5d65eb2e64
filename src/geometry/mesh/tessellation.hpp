#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace vecscope {

/// A closed one ends with its first point.
using PointChain = std::vector<glm::dvec3>;

/// A smooth surface as triangles, with the lines that are drawn on it. A curve has only `curves`. All is finite.
struct Tessellation {
    std::vector<glm::dvec3> positions;
    /// The true surface's unit normal at each position, or zero where it has none, as at the apex of a cone. The three
    /// of a triangle are on the same side of it.
    std::vector<glm::dvec3> normals;
    /// Neighbours share their corners' indices, except across a seam.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::vector<PointChain> gridLines;  ///< They lie on the triangles.
    std::vector<PointChain> boundaries; ///< Where the surface ends or is cut off. A seam is not one.
    std::vector<PointChain> curves;     ///< The parts that have no area. A lone point is a chain of one.
};

} // namespace vecscope
