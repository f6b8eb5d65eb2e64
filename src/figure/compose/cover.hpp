#pragma once

#include "picture/picture.hpp"

namespace vecscope {

/// Roughly which parts of a pane its faces, solids and meshes cover, for labels to keep off.
class Cover {
public:
    explicit Cover(const PanePicture& pane);

    /// The share of the box that lies on a surface, counting one that is nearly clear as none.
    [[nodiscard]] double shareOf(const Rect& box) const;

private:
    /// Fills each row of cells between the leftmost and the rightmost place where the outlines cross it.
    void fillWithin(const std::vector<std::vector<glm::dvec3>>& outlines);

    /// Fills the cells round each triangle, since a smooth surface is far from convex.
    void fillTriangles(const Tessellation& surface);

    const Lens& lens_;
    double cellPx_;
    glm::ivec2 cells_;
    std::vector<bool> covered_;
};

} // namespace vecscope
