#pragma once

#include "figure/depict/layer.hpp"

namespace vecscope {

/// Chooses the rectangle that stands for each plane of a pane.
class PlanePatches {
public:
    /// The columns of `groundFrame` are two level directions and up.
    PlanePatches(std::span<const Ref<Layer>> layers, const Aabb& stage, const glm::dmat3& groundFrame);

    /// The corners in order. It holds the points of the scene that lie in the plane.
    [[nodiscard]] std::vector<glm::dvec3> outlineOf(const Plane& plane) const;

    /// The corners of the patches that a picture should show whole.
    [[nodiscard]] std::vector<glm::dvec3> cornersToFrame() const;

private:
    Aabb stage_;
    glm::dmat3 groundFrame_;
    std::vector<Plane> planes_;
    std::vector<glm::dvec3> landmarks_;
    std::optional<glm::dvec3> hinge_; ///< The unit direction of the line in which the only two planes meet.
};

/// Whether the plane is what its picture is about, as one from an equation or through three points is. One that is
/// given by a point and a normal is as often a floor or a wall.
[[nodiscard]] bool isOnDisplay(const Plane& plane);

} // namespace vecscope
