#pragma once

#include "geometry/flats/worksheet.hpp"
#include "geometry/queries/distance.hpp"

/// Feet of perpendiculars, mirror images and distances. A ray or segment stands for its whole line, and must have a
/// direction. In the working, the point or shape is argument 0 and the line or plane argument 1.
namespace vecscope {

enum class Image { Foot, Mirrored };

[[nodiscard]] glm::dvec3 imageOf(const glm::dvec3& point, const LineOrPlane& flat, Image image,
                                 const Arithmetic& arithmetic = {});

/// A line or plane that is seen end on has a point for its image.
[[nodiscard]] std::variant<glm::dvec3, Shape> imageOf(const Shape& shape, const LineOrPlane& flat, Image image,
                                                      const Arithmetic& arithmetic = {});

[[nodiscard]] double distanceFrom(const glm::dvec3& point, const LineOrPlane& flat, const Arithmetic& arithmetic = {});

/// Whether the point satisfies the plane's equation.
[[nodiscard]] bool liesIn(const glm::dvec3& point, const Plane& plane, const Arithmetic& arithmetic = {});

/// The steps of the distance, whose name is `name`, and of the foot, for workings that go on from there.
Traced letDistance(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                   const Worksheet::WorkedPlane& plane);
Worksheet::Named letFoot(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                         const Worksheet::WorkedPlane& plane);
Worksheet::Named letFoot(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                         const Worksheet::WorkedLine& line);

/// From a whole line or a plane to a plane.
[[nodiscard]] Shortest shortestToPlane(const LineOrPlane& flat, const Plane& plane, const Arithmetic& arithmetic = {});

} // namespace vecscope
