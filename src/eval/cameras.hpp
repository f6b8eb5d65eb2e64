#pragma once

#include "eval/value.hpp"
#include "picking/camera.hpp"

namespace vecscope {

/// A camera is a record whose payload is the Camera. Null for any other value.
inline const Camera* cameraIn(const Value& value) {
    const auto* record = referred<Record>(value);
    return record != nullptr ? std::any_cast<Camera>(&record->payload) : nullptr;
}

struct JudgedClick {
    glm::dvec2 mouse{};
    Linear expected;
    std::optional<Linear> wrong; ///< None where the ray was right, or had no direction.
};

/// The payload of a diagnosis.
struct JudgedClicks {
    Camera camera;
    std::vector<JudgedClick> clicks;
};

[[nodiscard]] inline bool isDiagnosis(const Value& value) {
    return referred<Record>(value) != nullptr && referred<Record>(value)->kind == "diagnosis";
}

/// A C++ program that needs no library, and checks a pickRay() against the right rays.
[[nodiscard]] std::string testProgramFor(const JudgedClicks& judged);

} // namespace vecscope
