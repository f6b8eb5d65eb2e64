#pragma once

#include "picking/findings.hpp"
#include "picking/mistakes.hpp"
#include "picking/pattern.hpp"

namespace vecscope {

struct Diagnosis {
    Findings findings;
    std::string headline;                  ///< "ok", "270 pixels off", "wrong origin", …
    std::vector<Measurement> measurements; ///< One for each click.
    Explanation hidden;                    ///< Mistakes that would not show at these clicks.
    std::optional<glm::dvec2> nextClick;   ///< Where a further click would tell more.
    std::optional<size_t> wrongHit;        ///< The first click whose hit or normal is wrong.
    bool isOnlyNormalWrong = false;        ///< The rays and the hits are right, but a normal is not.
};

/// Measures what is wrong with the rays, hits and normals, and names a cause where the evidence singles one out.
[[nodiscard]] Diagnosis diagnose(const Evidence& evidence);

/// The ray that a mistake gives, in its commonest form. None where it cannot happen with this camera.
[[nodiscard]] std::optional<MadeRay> rayWithMistake(const RayMistake& mistake, const Camera& camera,
                                                    const glm::dvec2& mouse);

/// Something that looks wrong about a camera's matrices themselves.
struct Remark {
    std::string text;
    bool isTransposed = false;
};

[[nodiscard]] std::vector<Remark> remarksOn(const Camera& camera);

} // namespace vecscope
