#pragma once

#include "geometry/shapes/shapes.hpp"

#include <bitset>
#include <memory>

namespace vecscope {

/// Bit i stands for the plane of Frustum::faceNames[i].
using FrustumPlanes = std::bitset<Frustum::faceNames.size()>;

enum class Relation { Crossing, Overlapping, Parallel, Skew, Apart };

/// The one point, line, plane or circle that some lines, planes or spheres share.
using CommonPart = std::variant<glm::dvec3, Linear, Plane, Circle>;

/// All that a curve or a surface shares with another shape.
struct CurvedMeeting {
    std::vector<glm::dvec3> points; ///< In order along a ray, segment or line, and otherwise by x, y and z.
    std::string_view whyNoList;     ///< Empty if those are all the points.
    bool isPlanar = false;          ///< The curve lies in z = 0.
    bool isSection = false;         ///< A plane cuts a surface.
    std::optional<Shape> section;   ///< The curve, line or plane that they share.
};

/// What intersect() found. Which fields have a meaning depends on `kind`.
struct Intersection {
    enum class Kind {
        Flat,     ///< A ray, segment or line with a plane or another flat shape.
        Triangle, ///< A ray, segment or line with a triangle or a mesh, which also gives u and v.
        Solid,    ///< A ray, segment or line with a solid.
        Lines,    ///< Two rays, segments or lines.
        Overlap,  ///< Two shapes of which neither is a ray, segment or line.
        Curves,   ///< The same, where one of them is a curve or a surface: see `meeting`.
    };
    Kind kind = Kind::Flat;
    bool hit = false;
    bool boundary = false; ///< They only touch.
    std::string_view why;  ///< On a miss: the test that failed.
    double gap = 0;        ///< On a miss: the length by which it failed.

    double t = 0;        ///< The hit is at origin + t·direction.
    double distance = 0; ///< How far the hit is from the origin.
    glm::dvec3 point{};
    std::optional<glm::dvec3> normal; ///< Unit. None on a shape that is too small to have one.
    bool front = false;               ///< The path meets a flat shape from the side that its normal points to.
    std::optional<glm::dvec2> uv;     ///< The weights of a triangle's corners b and c.

    std::optional<glm::dvec2> interval; ///< Where the whole line enters and leaves a solid.
    bool inside = false;                ///< The path starts strictly within the solid.

    double s = 0; ///< The parameter of the hit on the second of two lines.
    Relation relation = Relation::Apart;

    std::optional<glm::dvec3> axis; ///< Unit, from the first shape to the second: it separates them, or overlaps least.
    std::optional<double> depth;    ///< The length of the shortest move that parts the two shapes.

    /// If one shape is a frustum: its planes that alone reject the other shape. Of two frusta, the first counts.
    std::optional<FrustumPlanes> outside;

    /// Which shapes met, if they are of the kinds whose common part has a name.
    enum class Section { None, OfLines, OfLineAndPlane, OfPlanes, OfSphere };
    Section section = Section::None;
    std::shared_ptr<const CommonPart> common; ///< Null on a miss, and for two spheres whose surfaces share no circle.

    std::shared_ptr<const CurvedMeeting> meeting; ///< Set if one of the shapes is a curve or a surface.

    std::optional<Linear> localRay; ///< The path in the own space of a shape that has a matrix.
    std::optional<size_t> index;    ///< The triangle of a mesh that was hit, or the item that nearest() chose.
};

/// Whether intersect() has a test for this pair. A ray, segment, line or frustum meets everything; other pairs must be
/// convex.
[[nodiscard]] bool canIntersect(const Shape& first, const Shape& second);

/// Touching is a hit. With `cull`, a triangle's back does not count. A ray or line must have a direction.
[[nodiscard]] Intersection intersect(const Shape& first, const Shape& second, bool cull = false,
                                     const Arithmetic& arithmetic = {});

} // namespace vecscope
