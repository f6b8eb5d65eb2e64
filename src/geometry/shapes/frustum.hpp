#pragma once

#include "geometry/shapes/polyhedron.hpp"

namespace vecscope {

/// What a camera can see: the solid between its near plane, its far plane and the four sides of its picture.
struct Frustum {
    /// The faces, in the order of Polyhedron::hexahedron().
    static constexpr std::array<std::string_view, 6> faceNames{"left", "bottom", "near", "right", "top", "far"};
    /// The faces in the order in which engines list them: left, right, bottom, top, near, far.
    static constexpr std::array<size_t, 6> usualOrder{0, 3, 1, 4, 2, 5};

    Polyhedron solid;

    /// In the index of a corner, bit 0 is set on the right, bit 1 at the top and bit 2 on the far plane.
    static Frustum fromCorners(std::vector<glm::dvec3> corners) {
        Frustum frustum{Polyhedron::hexahedron(std::move(corners))};
        frustum.solid.faceNames = faceNames;
        return frustum;
    }

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "frustum"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Polyhedron& basicForm() const { return solid; }
    [[nodiscard]] Frustum mappedBy(const AffineMap& map) const { return {solid.mappedBy(map)}; }
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return solid.points; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return solid.support(direction); }
    [[nodiscard]] WorkingSize workingSize() const { return solid.workingSize(); }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const {
        return solid.volume(stretch, arithmetic);
    }
    void writeFields(FieldWriter& fields) const { fields.points("corners", solid.points); }
};

} // namespace vecscope
