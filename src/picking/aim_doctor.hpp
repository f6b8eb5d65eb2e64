#pragma once

#include "picking/camera.hpp"
#include "picking/findings.hpp"

namespace vecscope {

/// A model matrix that was meant to lay a cylinder, or anything else with an axis, from one point to another.
struct AimEvidence {
    std::optional<glm::dmat4> model; ///< For column vectors. None where it held a NaN.
    glm::dvec3 from{};
    glm::dvec3 to{};       ///< It must differ from `from`.
    glm::dvec3 axis{};     ///< The unit direction along which the model lies in its own space.
    double modelError = 0; ///< The most that printing has changed an entry.
    double pointError = 0; ///< The same for the distance between the points.
};

struct AimDiagnosis {
    Findings findings;
    std::optional<double> angle; ///< From the model's axis to the line between the points. None if it has no axis.
};

/// The model may start at `from` or be centred between the points. Its length, its thickness and its roll are free.
[[nodiscard]] AimDiagnosis diagnoseAim(const AimEvidence& evidence);

} // namespace vecscope
