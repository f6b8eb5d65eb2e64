#pragma once

#include "base/rect.hpp"
#include "geometry/shapes/shapes.hpp"
#include "picking/conventions.hpp"

/// Matrices here are for column vectors, whatever the convention writes on paper.
namespace vecscope {

/// None where the eye is on the target, or up lies along the line of sight.
[[nodiscard]] std::optional<glm::dmat4> lookAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up,
                                               const Convention& convention);

/// `far` may be infinite.
[[nodiscard]] glm::dmat4 perspective(double fovY, double aspect, double near, double far, bool reversedZ,
                                     const Convention& convention);

/// The box runs from (left, bottom, near) to (right, top, far).
[[nodiscard]] glm::dmat4 orthographic(const glm::dvec3& low, const glm::dvec3& high, bool reversedZ,
                                      const Convention& convention);

/// How finely a group of numbers was printed. As it stands, it describes exact numbers.
struct Digits {
    double lastDecimal = 0; ///< One unit of the last decimal place that any of them has.
    int significant = 0;    ///< The most significant digits that any of them has.
};

struct Camera {
    glm::dmat4 view{1};
    glm::dmat4 projection{1};
    glm::dmat4 inverseView{1};
    glm::dmat4 inverseProjection{1};
    Rect viewport; ///< In the mouse's own units, from the mouse's own origin.
    std::optional<glm::dvec2> window;
    Convention convention;
    bool isPerspective = false;
    bool reversedZ = false;
    bool infinite = false;
    double nearDepth = -1; ///< The NDC z of the near plane.
    double farDepth = 1;
    Digits viewDigits = {};
    Digits projectionDigits = {};

    [[nodiscard]] glm::dvec3 eye() const { return glm::dvec3(inverseView[3]) / inverseView[3].w; }

    /// 1 where NDC y runs the way that the mouse's does, and −1 where it runs against it.
    [[nodiscard]] double ySign() const { return convention.ndcYDown != convention.mouseFromBottom ? 1 : -1; }
};

/// Finds from the projection whether its depth is reversed or infinite. None where a matrix is singular.
/// A viewport with a negative height is Vulkan's flipped one: it starts at its bottom edge, and NDC y points up.
[[nodiscard]] std::optional<Camera> makeCamera(const glm::dmat4& view, const glm::dmat4& projection,
                                               const Rect& viewport, const Convention& convention,
                                               std::optional<glm::dvec2> window = {});

/// Each stage from a pixel to its ray.
struct Unprojection {
    glm::dvec2 ndc{};
    glm::dvec4 clip{};          ///< Of the pixel's point on the near plane.
    glm::dvec3 viewDirection{}; ///< Unit.
    glm::dvec3 near{};
    std::optional<glm::dvec3> far;
    Linear ray; ///< With a unit direction, from the eye, or from the near plane of an orthographic camera.
};

/// None where the projection gives the pixel no ray.
[[nodiscard]] std::optional<Unprojection> unproject(const Camera& camera, const glm::dvec2& mouse,
                                                    const Arithmetic& arithmetic = {});

/// The solid that the camera sees. `farDistance`, along its line of sight, takes the place of its own far plane, and an
/// infinite projection needs one. None unless the far plane lies beyond the near one, and both are in front of the eye
/// of a perspective camera.
[[nodiscard]] std::optional<Frustum> frustumOf(const Camera& camera, std::optional<double> farDistance = {});

struct ScreenPoint {
    glm::dvec4 clip{};
    std::optional<glm::dvec3> ndc; ///< None in the plane of the eye, where w = 0.
    glm::dvec2 pixel{};
    bool visible = false;
};

[[nodiscard]] ScreenPoint toScreen(const Camera& camera, const glm::dvec3& point, const Arithmetic& arithmetic = {});

} // namespace vecscope
