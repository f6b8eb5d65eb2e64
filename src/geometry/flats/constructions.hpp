#pragma once

#include "geometry/flats/angles.hpp"

/// Lines and planes from the things that fix them. A ray or segment stands for its whole line, and must have a
/// direction. In the working, the arguments are numbered in the order given here.
namespace vecscope {

/// A line or a plane, or else the reason that the things do not fix one.
using Constructed = std::variant<Linear, Plane, std::string_view>;

/// Its normal is along (b − a) × (c − a).
[[nodiscard]] Constructed planeThroughPoints(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                                             const Arithmetic& arithmetic = {});
[[nodiscard]] Constructed planeAlong(const glm::dvec3& point, const glm::dvec3& u, const glm::dvec3& v,
                                     const Arithmetic& arithmetic = {});
[[nodiscard]] Constructed planeThroughLine(const glm::dvec3& point, const Linear& linear,
                                           const Arithmetic& arithmetic = {});
[[nodiscard]] Constructed planeOfLines(const Linear& first, const Linear& second, const Arithmetic& arithmetic = {});

/// Records how a line is written, given its first point and either its second point or its direction.
void showLineThrough(const Linear& line, bool isOfTwoPoints, const Arithmetic& arithmetic);

/// The plane across a vector or a line.
[[nodiscard]] Plane perpendicularPlane(const glm::dvec3& point, const Arm& across, const Arithmetic& arithmetic = {});

/// A line for a vector or a line, and a plane for a plane.
[[nodiscard]] Constructed parallelThrough(const glm::dvec3& point, const Arm& model, const Arithmetic& arithmetic = {});

/// It meets the line or plane. A point on a line has such a line only within z = 0.
[[nodiscard]] Constructed perpendicularLine(const glm::dvec3& point, const LineOrPlane& flat,
                                            const Arithmetic& arithmetic = {});

/// The line that meets both at right angles.
[[nodiscard]] Constructed commonPerpendicular(const Linear& first, const Linear& second,
                                              const Arithmetic& arithmetic = {});

/// The points that are as far from a as from b: a plane, or with `isPlanar` a line of z = 0.
[[nodiscard]] Constructed bisectorOf(const glm::dvec3& a, const glm::dvec3& b, bool isPlanar,
                                     const Arithmetic& arithmetic = {});

[[nodiscard]] bool areCollinear(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                                const Arithmetic& arithmetic = {});
[[nodiscard]] bool areCoplanarPoints(const std::array<glm::dvec3, 4>& points, const Arithmetic& arithmetic = {});

} // namespace vecscope
