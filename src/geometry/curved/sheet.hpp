#pragma once

#include "geometry/curved/interval.hpp"
#include "geometry/mesh/tessellation.hpp"
#include "geometry/shapes/boxes.hpp"

#include <cmath>

namespace vecscope {

/// A surface while it is being tessellated. Each edge of a triangle says what line runs along it, so that the lines
/// stay on the triangles when those are cut.
class Sheet {
public:
    using Index = std::uint32_t;
    enum class Edge : std::uint8_t { Plain, AlongU, AlongV, Boundary };
    struct Face {
        std::array<Index, 3> corners;
        std::array<Edge, 3> edges{}; ///< From each corner to the next. A line is marked on only one of its two sides.
    };
    struct Sample {
        glm::dvec3 position; ///< Not finite where the surface is undefined.
        glm::dvec3 normal;   ///< Of any length.
    };

    /// How one parameter of a patch is divided.
    struct Division {
        Interval range;
        int strips = 12; ///< Grid lines part them.
        int cellsAStrip = 4;
    };

    Index add(const Sample& sample);
    void add(const Face& face) { faces_.push_back(face); }

    /// A surface over a rectangle of parameters. With `mayBreak`, cells across a jump or a pole are left out.
    void addPatch(const std::function<Sample(double, double)>& surface, const Division& u, const Division& v,
                  bool mayBreak = false);

    void clipTo(const Aabb& box);

    /// Adds grid lines where one coordinate is a multiple of the spacing. Clip first.
    void addLevelLines(int axis, double spacing);

    [[nodiscard]] Tessellation finish();

private:
    /// Keeps the part whose vertices pass the test. `crossing` adds a vertex between one that does and one that does
    /// not.
    void cut(size_t firstFace, const std::function<bool(Index)>& isKept,
             const std::function<Index(Index, Index)>& crossing);

    Tessellation result_;
    std::vector<Face> faces_;
};

using Link = std::pair<Sheet::Index, Sheet::Index>;

/// Joins links that share an end.
[[nodiscard]] std::vector<PointChain> chained(std::span<const Link> links, std::span<const glm::dvec3> points);

/// Finite, and small enough to multiply.
[[nodiscard]] inline bool isDrawable(const glm::dvec3& p) {
    return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e100;
}

} // namespace vecscope
