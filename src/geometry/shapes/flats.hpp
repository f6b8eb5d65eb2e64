#pragma once

#include "geometry/shapes/form.hpp"

#include <array>

namespace vecscope {

struct Triangle {
    glm::dvec3 a{}, b{}, c{};

    static constexpr int dimension = 2;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "triangle"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Triangle& basicForm() const { return *this; }
    [[nodiscard]] Triangle mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return {a, b, c}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const {
        return farthestAlong(std::array{a, b, c}, direction);
    }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(std::array{a, b, c}); }
    [[nodiscard]] double area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;
};

/// The area within at least three points in one plane, by the even–odd rule.
struct Polygon {
    std::vector<glm::dvec3> points;

    static constexpr int dimension = 2;
    static constexpr bool isConvex = false;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Outline;

    [[nodiscard]] static std::string_view name() { return "polygon"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Polygon& basicForm() const { return *this; }
    [[nodiscard]] Polygon mappedBy(const AffineMap& map) const { return {map.points(points)}; }
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return points; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(points, direction); }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(points); }
    [[nodiscard]] double area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;
};

/// What the edges a and b span from a corner.
struct Parallelogram {
    glm::dvec3 origin{}, a{}, b{};

    static constexpr int dimension = 2;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "parallelogram"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] Polygon basicForm() const { return {corners()}; }
    [[nodiscard]] Parallelogram mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return {origin, origin + a, origin + a + b, origin + b}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(corners(), direction); }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(std::array{a, b, glm::dvec3(0)}); }
    [[nodiscard]] double area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;
};

/// A circle is filled, like every other flat shape.
struct Circle {
    glm::dvec3 center{};
    double radius = 0;
    glm::dvec3 normal{0, 0, 1}; ///< Has length 1.

    static constexpr int dimension = 2;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = true;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "circle"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Circle& basicForm() const { return *this; }
    [[nodiscard]] std::optional<Circle> mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] WorkingSize workingSize() const { return {.length = radius, .highestPower = 2}; }
    [[nodiscard]] double area(const std::optional<glm::dmat4>& model, const Arithmetic& arithmetic) const;
    [[nodiscard]] SweptEllipsoid sweptEllipsoid() const;
    [[nodiscard]] Circle skeletonUnder(const AffineMap& map) const;
    void writeFields(FieldWriter& fields) const;
};

} // namespace vecscope
