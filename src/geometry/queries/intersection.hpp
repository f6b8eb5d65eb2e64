#pragma once

#include "geometry/shapes/shapes.hpp"

namespace vecscope {

enum class Relation { Crossing, Overlapping, Parallel, Skew, Apart };

/// What intersect() found. Which fields have a meaning depends on `kind`.
struct Intersection {
    enum class Kind {
        Flat,     ///< A ray, segment or line with a plane or another flat shape.
        Triangle, ///< The same with u and v.
        Solid,
        Lines,
        Overlap, ///< Two shapes of which neither is a ray, segment or line.
    };
    Kind kind = Kind::Flat;
    bool hit = false;
    bool boundary = false; ///< They only touch.
    std::string_view why;  ///< On a miss: the test that failed.
    double gap = 0;        ///< On a miss: the length by which it failed.

    double t = 0;
    double distance = 0;
    glm::dvec3 point{};
    std::optional<glm::dvec3> normal; ///< Unit. None on a shape that is too small to have one.
    bool front = false;
    std::optional<glm::dvec2> uv;

    std::optional<glm::dvec2> interval; ///< Where the whole line enters and leaves a solid.
    bool inside = false;

    double s = 0;
    Relation relation = Relation::Apart;

    std::optional<glm::dvec3> axis; ///< Unit, from the first shape to the second: it separates them, or overlaps least.
    std::optional<double> depth;

    std::optional<Linear> localRay;
    std::optional<size_t> index;
};

/// Whether intersect() has a test for this pair. A ray, segment or line meets everything; other pairs must be convex.
[[nodiscard]] bool canIntersect(const Shape& first, const Shape& second);

/// Touching is a hit. With `cull`, a triangle's back does not count. A ray or line must have a direction.
[[nodiscard]] Intersection intersect(const Shape& first, const Shape& second, bool cull = false,
                                     const Arithmetic& arithmetic = {});

} // namespace vecscope
