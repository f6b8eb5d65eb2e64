#pragma once

#include "geometry/shapes/form.hpp"

#include <array>

namespace vecscope {

/// What the edges a, b and c span from a corner. In the corners of any box, bit i of the index chooses the side along
/// edge i.
struct Parallelepiped {
    glm::dvec3 origin{}, a{}, b{}, c{};

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "parallelepiped"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Parallelepiped& basicForm() const { return *this; }
    [[nodiscard]] Parallelepiped mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const;
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(corners(), direction); }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(std::array{a, b, c, glm::dvec3(0)}); }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;
};

/// An axis-aligned box.
struct Aabb {
    glm::dvec3 min{}, max{};

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "aabb"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Aabb& basicForm() const { return *this; }
    [[nodiscard]] Form mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const;
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(corners(), direction); }
    [[nodiscard]] WorkingSize workingSize() const { return {.length = largestComponent(max - min), .highestPower = 2}; }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;

    [[nodiscard]] Parallelepiped asParallelepiped() const;
};

/// An oriented box.
struct Obb {
    glm::dvec3 center{}, halfSize{};
    Quaternion rotation;

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "obb"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Obb& basicForm() const { return *this; }
    [[nodiscard]] Form mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return asParallelepiped().corners(); }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(corners(), direction); }
    [[nodiscard]] WorkingSize workingSize() const { return {.length = largestComponent(halfSize), .highestPower = 2}; }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;

    [[nodiscard]] Parallelepiped asParallelepiped() const;
};

} // namespace vecscope
