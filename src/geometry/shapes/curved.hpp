#pragma once

#include "geometry/mesh/tessellation.hpp"
#include "geometry/shapes/form.hpp"

#include <memory>

namespace vecscope {

class Locus;

/// A curve or a surface that a formula gives: a conic, a quadric, a graph, the zero set of a function, or a parametric
/// one. It has no inside. It computes in float64 whatever the number mode. See geometry/curved.
struct Curved {
    std::shared_ptr<const Locus> locus;
    /// The rigid motion that takes the curve of an equation from z = 0 to its own plane. Otherwise it is the identity.
    glm::dmat4 frame{1};

    static constexpr int dimension = 2; ///< At most: see isSurface().
    static constexpr bool isConvex = false;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::None;

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool isBounded() const;
    [[nodiscard]] const Curved& basicForm() const { return *this; }
    /// The image is empty if survives() is false.
    [[nodiscard]] Curved mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] static WorkingSize workingSize() { return {.length = 0}; }
    [[nodiscard]] static std::optional<double> area(const std::optional<glm::dmat4>&, const Arithmetic&) { return {}; }
    void writeFields(FieldWriter& fields) const;

    [[nodiscard]] bool isSurface() const;
    /// Whether any of it lies outside z = 0.
    [[nodiscard]] bool leavesThePlane() const;
    /// False if the matrix flattens the shape of an equation into something that has no equation.
    [[nodiscard]] bool survives(const AffineMap& map) const;

    /// What a picture should show: all of a bounded one, and otherwise the part that shows what it is.
    [[nodiscard]] Aabb focus() const;

    /// The part within a box, which may be flat. A surface has about `fineness` cells across, and a curve is true to
    /// about a sixtieth of such a cell. An unbounded quadric with elliptic sections ends at one, inside the box.
    [[nodiscard]] Tessellation tessellate(const Aabb& box, int fineness = 48) const;
};

} // namespace vecscope
