#pragma once

#include "picture/lens.hpp"
#include "picture/primitives.hpp"

#include <array>

namespace vecscope {

/// A flat piece of a round solid, in the world. It runs anticlockwise when seen from outside.
struct Facet {
    std::array<glm::dvec3, 4> corners; ///< At a pole or an apex, two of them coincide.
    std::array<glm::dvec3, 4> normals; ///< The unit normals of the true surface at the corners.
};

/// An upper bound on the radius in pixels that a round solid has where it is nearest to the eye.
[[nodiscard]] double largestRadiusPx(const Solid& solid, const Lens& lens);

/// The part of a round solid that may be in view, as facets within a small part of a pixel of it, however large the
/// solid is and however near the eye.
[[nodiscard]] std::vector<Facet> facetsInView(const Solid& solid, const Lens& lens);

} // namespace vecscope
