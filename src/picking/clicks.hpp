#pragma once

#include "picking/camera.hpp"

#include <functional>

/// What the doctor is given. Each error bounds what printing with too few digits has lost, and is 0 for exact numbers.
namespace vecscope {

/// What someone's intersection test said of a ray.
struct HitReport {
    std::optional<bool> hit; ///< None where only a normal was reported.
    std::optional<double> t = {};
    double tError = 0;
    std::optional<glm::dvec3> normal = {};
    double normalError = 0; ///< In radians.
};

/// A click, and what someone's code made of it.
struct Click {
    glm::dvec2 mouse{};
    glm::dvec3 origin{};
    std::optional<glm::dvec3> direction; ///< None where it was NaN.
    double mouseError = 0;               ///< In pixels.
    double originError = 0;
    double directionError = 0; ///< In radians.
    HitReport report = {};
};

/// The camera and the targets of an earlier frame of a recording.
struct EarlierFrame {
    std::optional<Camera> camera;
    std::vector<Shape> targets;
};

struct Evidence {
    Camera camera;
    std::vector<Click> clicks; ///< There is at least one.
    std::vector<Shape> targets = {};
    double targetError = 0; ///< Of each number of the targets and their model matrices.

    /// Gives the latest frame first. It is slow, so it is called only once something is known to be wrong.
    std::function<std::vector<EarlierFrame>()> earlierFrames = [] { return std::vector<EarlierFrame>(); };
};

} // namespace vecscope
