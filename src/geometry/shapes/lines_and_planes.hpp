#pragma once

#include "geometry/shapes/form.hpp"

#include <array>
#include <cstdint>

namespace vecscope {

/// coefficients · (x, y, z) = constant. With no coefficient but 0, it stands for no equation.
struct LinearEquation {
    glm::dvec3 coefficients{};
    double constant = 0;
    /// The coordinate, from 0 to 2, that is written alone on the left, as y is in y = 2x + 1.
    std::optional<std::uint8_t> subject = {};

    [[nodiscard]] bool isSet() const { return coefficients != glm::dvec3(0); }
};

/// The points origin + t·direction, for t in [0, 1], [0, ∞) or all t.
struct Linear {
    enum class Kind { Segment, Ray, Line };
    Kind kind = Kind::Ray;
    glm::dvec3 origin{};
    glm::dvec3 direction{};
    glm::dvec3 end{}; ///< The second point of a segment or line, as given: origin + direction may round differently.
    LinearEquation givenEquation{}; ///< Of a line in z = 0 that was given by its equation.
    bool isSpatial = false;         ///< It is written with three coordinates even if it lies in z = 0.

    static Linear ray(const glm::dvec3& origin, const glm::dvec3& direction) {
        return {Kind::Ray, origin, direction, origin + direction};
    }
    static Linear between(const glm::dvec3& a, const glm::dvec3& b, Kind kind = Kind::Segment) {
        return {kind, a, b - a, b};
    }
    static Linear line(const glm::dvec3& origin, const glm::dvec3& direction) {
        return {Kind::Line, origin, direction, origin + direction};
    }

    static constexpr int dimension = 1;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Line;

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] bool isBounded() const { return kind == Kind::Segment; }
    [[nodiscard]] const Linear& basicForm() const { return *this; }
    [[nodiscard]] Linear mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const;
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& along) const { return farthestAlong(corners(), along); }
    [[nodiscard]] WorkingSize workingSize() const { return {.length = largestComponent(direction), .highestPower = 4}; }
    void writeFields(FieldWriter& fields) const;
};

struct Plane {
    glm::dvec3 point{};
    glm::dvec3 normal{0, 0, 1};                  ///< Has length 1.
    LinearEquation givenEquation{};              ///< In the user's own numbers, if there are any: see equationOf().
    std::array<glm::dvec3, 2> givenDirections{}; ///< Likewise for directionsIn(). Both are 0 if none were given.
    bool hasOwnPoint = true;                     ///< Otherwise `point` was chosen only for its simple numbers.

    static constexpr int dimension = 2;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Plane;

    [[nodiscard]] static std::string_view name() { return "plane"; }
    [[nodiscard]] static bool isBounded() { return false; }
    [[nodiscard]] const Plane& basicForm() const { return *this; }
    [[nodiscard]] Form mappedBy(const AffineMap& map) const;
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const;
    [[nodiscard]] static WorkingSize workingSize() { return {.length = 0}; }
    [[nodiscard]] static std::optional<double> area(const std::optional<glm::dmat4>&, const Arithmetic&) { return {}; }
    void writeFields(FieldWriter& fields) const;
};

/// A plane, or a ray, segment or line.
using LineOrPlane = std::variant<Linear, Plane>;

} // namespace vecscope
