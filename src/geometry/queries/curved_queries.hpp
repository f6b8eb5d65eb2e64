#pragma once

#include "geometry/numbers/working.hpp"
#include "geometry/queries/intersection.hpp"

/// The queries on curves and surfaces. They compute in float64, and throw ArithmeticFault where a search gives no
/// answer that can be vouched for. Steps are recorded if `steps` is not null.
namespace vecscope {

/// A ray, segment or line meets any curve or surface. A curve also meets a plane, another curve, and the surface of an
/// equation. A plane cuts the surface of an equation.
[[nodiscard]] bool canIntersectCurved(const Shape& first, const Shape& second);
[[nodiscard]] Intersection intersectCurved(const Shape& first, const Shape& second, bool cull,
                                           std::vector<Step>* steps);

/// To within rounding.
[[nodiscard]] bool liesOn(const Curved& curved, const glm::dvec3& point, std::vector<Step>* steps = nullptr);

[[nodiscard]] glm::dvec3 nearestPointOn(const Curved& curved, const glm::dvec3& point);

/// False for x² + y² = −1 and its like.
[[nodiscard]] bool hasPoints(const Curved& curved);

/// What a hard query on it costs, in steps of about ten nanoseconds.
[[nodiscard]] double mostStepsOfAQuery(const Curved& curved);

} // namespace vecscope
