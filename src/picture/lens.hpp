#pragma once

#include "picking/camera.hpp"

#include <numbers>

namespace vecscope {

enum class Projection { Perspective, Orthographic, Flat };

/// Where a pane is seen from, in the terms that the mouse changes.
struct Viewpoint {
    glm::dvec3 target{};
    double distance = 10;
    double yaw = 0.55;   ///< The angle about the up axis, in radians.
    double pitch = 0.38; ///< The angle above the ground, in radians.
    double fov = std::numbers::pi / 6;
    Projection projection = Projection::Perspective;
    int upAxis = 2;
    bool leftHanded = false;
    /// How long a unit of each axis is drawn. The distance and the angles are those in the world that is so stretched.
    glm::dvec3 stretch{1};
    std::optional<Camera> through; ///< A scene's camera, which then decides all of the above but the distance.

    /// The ground's two axes and the up axis, as columns.
    [[nodiscard]] glm::dmat3 groundFrame() const;

    /// Right, up and towards the viewer, as columns.
    [[nodiscard]] glm::dmat3 basis() const;

    [[nodiscard]] glm::dvec3 eye() const { return target + basis()[2] * distance / stretch; }
    void placeEye(const glm::dvec3& eye);
};

/// Takes the world to a rectangle of the picture, whose y runs down.
struct Lens {
    glm::dvec3 eye{};
    glm::dmat3 basis{1};
    bool isPerspective = true;
    double distance = 1; ///< The distance to what is looked at, which is the scale of all depths.
    glm::dvec2 focal{1}; ///< The pixels that a unit length covers; in perspective, at a depth of 1.
    glm::dvec2 center{}; ///< Where the line of sight meets the picture.
    Rect rect;
    /// As in Viewpoint. Points and directions are those of the world, and lengths those of the stretched world. The
    /// lens of a Picture has no stretch.
    glm::dvec3 stretch{1};

    Lens() = default;
    Lens(const Viewpoint& viewpoint, const Rect& pane);

    /// x right, y up, and z the depth in front of the eye.
    [[nodiscard]] glm::dvec3 toView(const glm::dvec3& world) const {
        return (world - eye) * stretch * basis * glm::dvec3(1, 1, -1);
    }
    [[nodiscard]] glm::dvec2 viewToPixel(const glm::dvec3& view) const {
        return center + glm::dvec2(view.x, -view.y) * focal / (isPerspective ? view.z : 1);
    }
    [[nodiscard]] glm::dvec2 toPixel(const glm::dvec3& world) const { return viewToPixel(toView(world)); }

    /// The point at this depth behind a pixel.
    [[nodiscard]] glm::dvec3 toWorld(const glm::dvec2& pixel, double depth) const;

    /// The world length that one pixel covers at this point.
    [[nodiscard]] double pixelAt(const glm::dvec3& world) const {
        return (isPerspective ? std::max(toView(world).z, nearDepth()) : 1) / focal.y;
    }

    [[nodiscard]] glm::dvec3 towardsViewer(const glm::dvec3& world) const;

    /// The lens without a stretch that takes the stretched world to the same pixels.
    [[nodiscard]] Lens ofStretchedWorld() const;

    [[nodiscard]] double nearDepth() const { return distance * (isPerspective ? 0.01 : -100); }
    [[nodiscard]] bool isInFront(const glm::dvec3& world) const { return toView(world).z >= nearDepth(); }

    /// The range of t for which origin + t·direction is in view, or within the margin of it.
    [[nodiscard]] std::optional<glm::dvec2> visibleRange(const glm::dvec3& origin, const glm::dvec3& direction,
                                                         glm::dvec2 range, double marginPx = 20) const;

    /// The same view as OpenGL's matrices, for unproject().
    [[nodiscard]] std::optional<Camera> camera() const;
};

} // namespace vecscope
