#pragma once

#include "picture/lens.hpp"
#include "picture/primitives.hpp"

namespace vecscope {

struct Edge {
    std::vector<glm::dvec3> points;
    bool isBehind = false;     ///< It lies on the far side of its own solid.
    bool isDecoration = false; ///< It is an equator, which only helps the eye.
};

/// The creases of a solid, and its outline as the lens sees it. Curves stray less than a tenth of a pixel.
[[nodiscard]] std::vector<Edge> edgesOf(const Solid& solid, const Lens& lens);

/// The eye in the solid's own space: a point with w = 1, or a direction with w = 0.
[[nodiscard]] glm::dvec4 eyeInSpaceOf(const Solid& solid, const Lens& lens);

/// The linear part of the solid's matrix. A flattened solid gets a trace of thickness, so that this can be inverted.
[[nodiscard]] glm::dmat3 thickenedAxes(const Solid& solid);

/// The unit circle in z = 0, under an affine matrix.
[[nodiscard]] std::vector<glm::dvec3> ellipseOf(const glm::dmat4x3& worldFromLocal, size_t corners);

} // namespace vecscope
