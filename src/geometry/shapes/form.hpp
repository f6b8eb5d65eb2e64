#pragma once

#include "geometry/algebra/rotations.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

/// What a kind of shape must say about itself. Each kind is a struct that meets the concept ShapeForm, below.
namespace vecscope {

struct Aabb;
struct Capsule;
struct Circle;
struct Cone;
struct Curved;
struct Cylinder;
struct Frustum;
struct Linear;
struct Mesh;
struct Obb;
struct Parallelepiped;
struct Parallelogram;
struct Plane;
struct Polygon;
struct Polyhedron;
struct Polyline;
struct Sphere;
struct Triangle;

/// Every kind of shape.
using Form = std::variant<Linear, Plane, Triangle, Aabb, Obb, Sphere, Cylinder, Capsule, Cone, Circle, Polygon,
                          Polyline, Parallelogram, Parallelepiped, Mesh, Polyhedron, Frustum, Curved>;

/// The basic forms are those that have a ray cast, a nearest point, separating axes and a picture of their own. Every
/// shape stands as one of them. The code for those four has a case for each basic form and no default, so the compiler
/// names the cases that a new basic form needs.
using SolidForm = std::variant<Aabb, Obb, Parallelepiped, Sphere, Cylinder, Capsule, Cone, Polyhedron>;
using FlatForm = std::variant<Plane, Triangle, Circle, Polygon, Polyline>;
using BasicForm = std::variant<Linear, FlatForm, SolidForm, Mesh, Curved>;

/// How shortestBetween() takes a shape apart. Of two shapes, the one whose method is listed first is taken apart first.
enum class DistanceMethod {
    None,      ///< It has only a nearest point to a point.
    Pieces,    ///< It is the union of `pieceCount()` convex shapes, which `piece(i)` gives.
    Outline,   ///< It is the flat area within `corners()`, and may be concave.
    Plane,     ///< It is a whole plane.
    Core,      ///< It is all the points within `radius` of `core()`, which is a point or a segment.
    Line,      ///< It is a ray, segment or line.
    Iteration, ///< It is bounded and convex, so GJK applies.
};

/// The length that decides whether float64 can hold the products that queries form.
struct WorkingSize {
    double length = 0;    ///< 0 for a shape that can never be too large or too small.
    int highestPower = 2; ///< Queries raise the length to this power: 2 or 4.
};

/// A convex shape as GJK sees it: an ellipsoid that is swept over the convex hull of some corners.
struct SweptEllipsoid {
    std::vector<glm::dvec3> corners;
    glm::dmat3 fromUnitBall{0}; ///< Takes the unit ball to the ellipsoid, which may be a disc or a point.
    bool tapers = false;        ///< The ellipsoid shrinks to a point at the first of two corners, as in a cone.
};

/// An affine matrix, as shapes apply it to themselves.
class AffineMap {
public:
    /// Far above the rounding that a product of many matrices gathers, and far below a distortion that was meant.
    static constexpr double tolerance = 1e-13;

    explicit AffineMap(const glm::dmat4& matrix);

    [[nodiscard]] glm::dmat3 linearPart() const { return {matrix_}; }
    [[nodiscard]] glm::dvec3 point(const glm::dvec3& p) const;
    [[nodiscard]] glm::dvec3 vector(const glm::dvec3& v) const;
    [[nodiscard]] std::vector<glm::dvec3> points(std::vector<glm::dvec3> all) const;

    /// The factor by which it scales every length, if there is one.
    [[nodiscard]] std::optional<double> uniformScale() const;

private:
    glm::dmat4 matrix_;
};

/// Receives the fields that a scene can ask of a shape, in the order in which they are shown. The area or the volume,
/// and the matrix, are added for every shape. A field that overflows the number mode becomes undefined.
class FieldWriter {
public:
    virtual ~FieldWriter() = default;

    /// These are written as they are.
    virtual void point(std::string_view name, const glm::dvec3& position) = 0;
    virtual void points(std::string_view name, std::span<const glm::dvec3> positions) = 0;
    virtual void vector(std::string_view name, const glm::dvec3& v) = 0;
    virtual void rotation(std::string_view name, const Quaternion& q) = 0;
    virtual void count(std::string_view name, size_t n) = 0;
    virtual void vectors(std::string_view name, std::span<const glm::dvec3> all) = 0;
    virtual void numbers(std::string_view name, std::span<const double> all) = 0;
    virtual void text(std::string_view name, std::string_view words) = 0;
    virtual void undefined(std::string_view name, std::string_view reason) = 0;

    /// These are rounded to the number mode.
    virtual void computedPoint(std::string_view name, const glm::dvec3& position) = 0;
    virtual void computedVector(std::string_view name, const glm::dvec3& v) = 0;
    virtual void computedNumber(std::string_view name, double x) = 0;

    /// Writes `radius`, which is undefined if a matrix distorts the shape.
    virtual void radius(double r) = 0;
    /// Writes `length`, the distance between two points.
    virtual void length(const glm::dvec3& a, const glm::dvec3& b) = 0;
    /// Writes `normal`, about which the corners run anticlockwise.
    virtual void normal(std::span<const glm::dvec3> corners) = 0;
    /// Writes `axis`, `angle` and `model`, which turn +z onto b − a.
    virtual void placement(const glm::dvec3& a, const glm::dvec3& b) = 0;
};

/// A solid has a volume. `stretch` is the factor by which its matrix changes volumes.
template <class T>
concept HasVolume = requires(const T shape, double stretch, const Arithmetic arithmetic) {
    { shape.volume(stretch, arithmetic) } -> std::same_as<double>;
};

/// A surface may have an area, which is measured in the world.
template <class T>
concept HasArea = requires(const T shape, const std::optional<glm::dmat4> model, const Arithmetic arithmetic) {
    { shape.area(model, arithmetic) } -> std::convertible_to<std::optional<double>>;
};

/// A matrix can distort a round shape into one that has no name and no formulas.
template <class T>
concept CanBeDistorted = requires(const T shape, const AffineMap map) {
    // The iterations that take the place of the formulas work on this.
    { shape.sweptEllipsoid() } -> std::same_as<SweptEllipsoid>;
    // The shape with its points mapped and a radius of 0, which gives the fields of a distorted one.
    { shape.skeletonUnder(map) } -> std::same_as<T>;
};

template <class T>
concept ShapeForm = requires(const T shape, const AffineMap map, const glm::dvec3 direction, FieldWriter& fields) {
    // 1 for a line or curve, 2 for a surface and 3 for a solid, even if this one has collapsed to fewer.
    { T::dimension } -> std::convertible_to<int>;
    { T::isConvex } -> std::convertible_to<bool>;
    { T::isRound } -> std::convertible_to<bool>;
    { T::distanceMethod } -> std::convertible_to<DistanceMethod>;
    // Messages call it by this name, which is also that of any built-in that makes it.
    { shape.name() } -> std::same_as<std::string_view>;
    { shape.isBounded() } -> std::same_as<bool>;
    { shape.basicForm() } -> std::convertible_to<BasicForm>;
    // The image under a matrix, if a plain form can hold it.
    { shape.mappedBy(map) } -> std::convertible_to<std::optional<Form>>;
    // An outline has its corners in order. A round shape, an unbounded one and a mesh have none.
    { shape.corners() } -> std::same_as<std::vector<glm::dvec3>>;
    // A point that lies farthest along the direction. The shape's bounds come from this.
    { shape.support(direction) } -> std::same_as<glm::dvec3>;
    { shape.workingSize() } -> std::same_as<WorkingSize>;
    shape.writeFields(fields);
}
&&(T::dimension != 3 || HasVolume<T>)&&(T::dimension != 2 || HasArea<T>)&&(!T::isRound || CanBeDistorted<T>);

/// The first of some points that lies farthest along a direction. There must be a point.
[[nodiscard]] glm::dvec3 farthestAlong(std::span<const glm::dvec3> points, const glm::dvec3& direction);

/// The largest of the three magnitudes.
[[nodiscard]] double largestComponent(const glm::dvec3& v);

/// For a shape whose queries multiply cross products of the edges between these points.
[[nodiscard]] WorkingSize workingSizeOf(std::span<const glm::dvec3> corners);

} // namespace vecscope
