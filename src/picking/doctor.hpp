#pragma once

#include "picking/mistakes.hpp"

namespace vecscope {

/// A click, and the ray that someone's code made of it.
struct Click {
    glm::dvec2 mouse{};
    glm::dvec3 origin{};
    std::optional<glm::dvec3> direction; ///< None where it was NaN.
    double originUnit = 0;               ///< One unit of the last decimal that was typed; 0 for computed numbers.
    double directionUnit = 0;
};

/// What the same code's intersection test said for the first click.
struct HitReport {
    std::vector<Shape> targets;
    bool hit = false;
    std::optional<double> t = {};
    double unit = 0;
};

struct Cause {
    std::string_view id;
    std::string fix;
};

struct Diagnosis {
    bool ok = false;
    std::vector<Cause> causes; ///< The fewest mistakes, up to two, that reproduce every click. Never a guess.
    std::vector<std::vector<std::string_view>> alternatives;
    std::vector<std::string_view> hidden; ///< Mistakes that would not show at these clicks.
    std::optional<glm::dvec2> nextClick;  ///< Where a further click would tell more.
    std::string advice;
};

[[nodiscard]] Diagnosis diagnose(const Camera& camera, std::span<const Click> clicks,
                                 const std::optional<HitReport>& report = {});

/// The ray that a mistake gives, in its commonest form. None where it cannot happen with this camera.
[[nodiscard]] std::optional<MadeRay> rayWithMistake(const RayMistake& mistake, const Camera& camera,
                                                    const glm::dvec2& mouse);

/// What looks wrong about the matrices themselves.
[[nodiscard]] std::vector<std::string> remarksOn(const Camera& camera);

} // namespace vecscope
