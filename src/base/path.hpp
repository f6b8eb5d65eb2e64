#pragma once

#include <glm/vec2.hpp>

#include <vector>

namespace vecscope {

/// One piece of a path in the plane. A Curve is a cubic Bézier curve, and only it has control points.
struct PathCommand {
    enum class Kind { Move, Line, Curve, Close };
    Kind kind = Kind::Move;
    glm::dvec2 to{};
    glm::dvec2 control1{};
    glm::dvec2 control2{};
};

using Path2 = std::vector<PathCommand>;

} // namespace vecscope
