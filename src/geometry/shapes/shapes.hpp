#pragma once

#include "geometry/algebra/rotations.hpp"
#include "geometry/mesh/mesh.hpp"

#include <glm/mat4x4.hpp>

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace vecscope {

/// The points origin + t·direction, for t in [0, 1], [0, ∞) or all t.
struct Linear {
    enum class Kind { Segment, Ray, Line };
    Kind kind = Kind::Ray;
    glm::dvec3 origin{};
    glm::dvec3 direction{};
    glm::dvec3 end{}; ///< Of a segment or line, as given: origin + direction may round differently.

    static Linear ray(const glm::dvec3& origin, const glm::dvec3& direction) {
        return {Kind::Ray, origin, direction, origin + direction};
    }
    static Linear between(const glm::dvec3& a, const glm::dvec3& b, Kind kind = Kind::Segment) {
        return {kind, a, b - a, b};
    }
};

struct Plane {
    glm::dvec3 point{};
    glm::dvec3 normal{0, 0, 1}; ///< Unit.
};

struct Triangle {
    glm::dvec3 a{}, b{}, c{};
};

struct Aabb {
    glm::dvec3 min{}, max{};
};

struct Obb {
    glm::dvec3 center{}, halfSize{};
    Quaternion rotation;
};

struct Sphere {
    glm::dvec3 center{};
    double radius = 0;
};

struct Cylinder {
    glm::dvec3 a{}, b{};
    double radius = 0;
};

struct Capsule {
    glm::dvec3 a{}, b{};
    double radius = 0;
};

struct Cone {
    glm::dvec3 apex{}, base{};
    double radius = 0;
};

/// Filled, like every other flat shape.
struct Circle {
    glm::dvec3 center{};
    double radius = 0;
    glm::dvec3 normal{0, 0, 1}; ///< Unit.
};

/// At least three points in one plane.
struct Polygon {
    std::vector<glm::dvec3> points;
};

struct Polyline {
    std::vector<glm::dvec3> points;
};

struct Parallelogram {
    glm::dvec3 origin{}, a{}, b{};
};

struct Parallelepiped {
    glm::dvec3 origin{}, a{}, b{}, c{};
};

struct Mesh {
    std::shared_ptr<const TriangleMesh> data;

    [[nodiscard]] Triangle triangle(size_t index) const {
        const auto [a, b, c] = data->corners(index);
        return {a, b, c};
    }
};

using Form = std::variant<Linear, Plane, Triangle, Aabb, Obb, Sphere, Cylinder, Capsule, Cone, Circle, Polygon,
                          Polyline, Parallelogram, Parallelepiped, Mesh>;

/// A form in its own space, and the affine matrix, if any, that takes it into the world.
struct Shape {
    Form form;
    std::optional<glm::dmat4> model = std::nullopt;
};

/// As in the language: "ray", "aabb", …
[[nodiscard]] std::string_view nameOf(const Form& form);

/// Whether it has an inside.
[[nodiscard]] bool isSolid(const Form& form);

/// The corners of a triangle, polygon, polyline, parallelogram or segment in order, or of a box with bit i of the
/// index choosing the side along edge i. Empty for other forms.
[[nodiscard]] std::vector<glm::dvec3> cornersOf(const Form& form);

/// Any of the three kinds of box, as a corner and three edges.
[[nodiscard]] std::optional<Parallelepiped> asBox(const Form& form);

/// A cylinder or cone of no length has no direction either, and is its one point; such a capsule is a sphere.
[[nodiscard]] Form withoutEmptyAxis(const Form& form);

[[nodiscard]] glm::dvec3 transformPoint(const glm::dmat4& m, const glm::dvec3& p);
[[nodiscard]] glm::dvec3 transformVector(const glm::dmat4& m, const glm::dvec3& v);
[[nodiscard]] Shape transformed(const glm::dmat4& m, const Shape& shape);

/// The same points as one plain form. None for a round shape that its matrix distorts, and for a moved mesh.
[[nodiscard]] std::optional<Form> worldForm(const Shape& shape);

/// None where the matrix flattens space.
[[nodiscard]] std::optional<glm::dmat4> inverseOfAffine(const glm::dmat4& m);

} // namespace vecscope
