#pragma once

#include "picking/camera.hpp"
#include "value/value.hpp"

namespace vecscope {

/// A camera is a record whose payload is the Camera. Null for any other value.
inline const Camera* cameraIn(const Value& value) {
    const auto* record = referred<Record>(value);
    return record != nullptr ? std::any_cast<Camera>(&record->payload) : nullptr;
}

struct JudgedClick {
    glm::dvec2 mouse{};
    Linear expected;
    std::optional<Linear> wrong;             ///< None where the ray was right, or had no direction.
    std::optional<glm::dvec2> pointsAt = {}; ///< The pixel of a ray that points into the picture, but not at its click.
    std::optional<Linear> tested = {};       ///< The user's ray, if a hit or a normal was reported for it.
    std::optional<double> rightT = {};       ///< Where that ray hits the targets.
    std::optional<double> wrongT = {};       ///< Where it was reported to, if that is wrong.
};

/// The payload of a diagnosis.
struct JudgedClicks {
    Camera camera;
    std::vector<JudgedClick> clicks;
    std::vector<Shape> targets;
    std::string headline; ///< "ok", "270 pixels off", "wrong hit", …
    std::string advice;   ///< What the verdict says after its measurements.
};

/// Whether it is a diagnosis of clicks. That of a model matrix has no payload.
[[nodiscard]] inline bool isDiagnosis(const Value& value) {
    return referred<Record>(value) != nullptr &&
           std::any_cast<JudgedClicks>(&referred<Record>(value)->payload) != nullptr;
}

} // namespace vecscope
