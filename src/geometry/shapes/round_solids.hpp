#pragma once

#include "geometry/shapes/form.hpp"

namespace vecscope {

struct Sphere {
    glm::dvec3 center{};
    double radius = 0;

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = true;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Core;

    [[nodiscard]] static std::string_view name() { return "sphere"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Sphere& basicForm() const { return *this; }
    [[nodiscard]] std::optional<Sphere> mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] WorkingSize workingSize() const { return {.length = radius, .highestPower = 2}; }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    [[nodiscard]] SweptEllipsoid sweptEllipsoid() const;
    [[nodiscard]] Sphere skeletonUnder(const AffineMap& map) const;
    void writeFields(FieldWriter& fields) const;
    [[nodiscard]] glm::dvec3 core() const { return center; }
};

/// A cylinder whose two ends coincide has no direction, and stands as that one point.
struct Cylinder {
    glm::dvec3 a{}, b{};
    double radius = 0;

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = true;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "cylinder"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] SolidForm basicForm() const;
    [[nodiscard]] std::optional<Cylinder> mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] WorkingSize workingSize() const { return {.length = radius, .highestPower = 2}; }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    [[nodiscard]] SweptEllipsoid sweptEllipsoid() const;
    [[nodiscard]] Cylinder skeletonUnder(const AffineMap& map) const;
    void writeFields(FieldWriter& fields) const;
};

/// The points within the radius of a segment. If the two ends coincide, it stands as a sphere.
struct Capsule {
    glm::dvec3 a{}, b{};
    double radius = 0;

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = true;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Core;

    [[nodiscard]] static std::string_view name() { return "capsule"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] SolidForm basicForm() const;
    [[nodiscard]] std::optional<Capsule> mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] WorkingSize workingSize() const { return {.length = radius, .highestPower = 2}; }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    [[nodiscard]] SweptEllipsoid sweptEllipsoid() const;
    [[nodiscard]] Capsule skeletonUnder(const AffineMap& map) const;
    void writeFields(FieldWriter& fields) const;
    [[nodiscard]] Linear core() const;
};

/// `base` is the centre of the flat end. A cone of no height has no direction, and stands as its apex.
struct Cone {
    glm::dvec3 apex{}, base{};
    double radius = 0;

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = true;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "cone"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] SolidForm basicForm() const;
    [[nodiscard]] std::optional<Cone> mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] WorkingSize workingSize() const {
        return {.length = largestComponent(base - apex), .highestPower = 4};
    }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    [[nodiscard]] SweptEllipsoid sweptEllipsoid() const;
    [[nodiscard]] Cone skeletonUnder(const AffineMap& map) const;
    void writeFields(FieldWriter& fields) const;
};

} // namespace vecscope
