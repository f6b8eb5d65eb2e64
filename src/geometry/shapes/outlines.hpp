#pragma once

#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/measures.hpp"

/// The plane of a closed outline, in the calculator's own numbers.
namespace vecscope {

/// Twice the signed area, as a vector along the normal.
template <class S> Vec3<S> doubledArea(const Calculator<S>& calc, std::span<const glm::dvec3> corners) {
    const Vec3<S> first = calc.input(corners[0]);
    Vec3<S> sum = calc.input(glm::dvec3(0));
    for (size_t i = 1; i + 1 < corners.size(); ++i) {
        sum = sum + cross(calc.input(corners[i]) - first, calc.input(corners[i + 1]) - first);
    }
    return sum;
}

/// normalOf() with its error bound, which is wide for a sliver.
template <class S>
[[nodiscard]] std::optional<Vec3<S>> normalWithError(const Calculator<S>& calc, std::span<const glm::dvec3> corners);

/// The outward unit normal of a polyhedron's face; none where the face has no area. The other number modes are given
/// the normal from float64, as an engine is given its planes: the area of a large face would overflow them.
template <class S> std::optional<Vec3<S>> faceNormal(const Calculator<S>& calc, std::span<const glm::dvec3> face) {
    if (calc.mode() == NumberMode::Float64) return normalWithError(calc, face);
    const auto normal = normalOf(face);
    return normal ? std::optional(calc.input(*normal)) : std::nullopt;
}

} // namespace vecscope
