#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <string>
#include <vector>

namespace vecscope {

/// The ids of the mistakes that together make one explanation.
using Explanation = std::vector<std::string_view>;

/// What the doctor found in a ray, a hit, a normal or a model matrix. Each text is a list of whole sentences.
struct Findings {
    bool ok = true;
    std::vector<std::string> measured; ///< What is true whatever the cause.
    Explanation causes;                ///< Empty unless the evidence singles out an explanation.
    std::vector<Explanation> alternatives;
    std::vector<std::string> advice;
};

/// "y-flip with stale-projection, fov-mismatch or stale-view". It names only the first few.
[[nodiscard]] std::string inWords(const std::vector<Explanation>& explanations, std::string_view lastJoint);

/// A number rounded to this many significant digits, with no exponent unless it is huge or tiny.
[[nodiscard]] std::string roughly(double x, int digits = 3);

/// "270 pixels", "1 pixel".
[[nodiscard]] std::string pixelsInWords(double pixels);

/// "1.1°", of radians.
[[nodiscard]] std::string degreesInWords(double radians);

} // namespace vecscope
