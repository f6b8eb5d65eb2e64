#pragma once

#include "picking/camera.hpp"

namespace vecscope {

/// A way to turn a click into a ray. As it stands it is the right way; each field is somewhere to go wrong.
struct Recipe {
    enum class Matrices {
        Right,
        WrongOrder,
        InPlace,
        ViewNotInverted,
        ViewSkipped,
        BothTransposed,
        ProjectionTransposed,
        ProjectionNotInverted,
        ViewTransposed
    };
    enum class Divide { Right, Skipped, KeepsW };
    enum class Aim { Right, AsPoint, FarPoint, ForwardSign, EyeForward, EyeToNear, AtInfinity };

    /// The last three say only where a ray may start, and follow() leaves them to whoever compares rays.
    enum class Origin { Right, WorldOrigin, ViewTranslation, NegatedViewTranslation, OnItsLine, AllShifted, Anywhere };

    double mouseScale = 1;
    glm::dvec2 mouseShift{};
    double cornerScale = 1;
    glm::dvec2 cornerShift{};
    glm::dvec2 sizeScale{1};
    bool flipsWithViewportHeight = false;
    bool dividesIntegers = false;
    bool flipsY = false;
    double ndcScale = 1;
    glm::dvec2 ndcShift{};
    double xRowScale = 1;
    double focalScale = 1;
    bool ignoresOffCenter = false;
    bool swapsDepths = false;
    bool otherDepthRange = false;
    Matrices matrices = Matrices::Right;
    Divide divide = Divide::Right;
    Aim aim = Aim::Right;
    Origin origin = Origin::Right;
    glm::dvec3 turn{};                      ///< Of the camera, as a view-space axis times an angle in radians.
    const Camera* viewFrom = nullptr;       ///< Another camera, whose view matrix is used in place of the right one.
    const Camera* projectionFrom = nullptr; ///< The same for the projection.
};

/// What a recipe makes of a click. A ray may start at its own near point or its own eye.
struct MadeRay {
    glm::dvec3 direction{}; ///< Unit, or not finite.
    glm::dvec3 near{};
    glm::dvec3 eye{};
};

[[nodiscard]] MadeRay follow(const Recipe& recipe, const Camera& camera, const glm::dvec2& mouse);

} // namespace vecscope
