#pragma once

#include "value/records.hpp"

/// Lines, planes, subspaces and what shapes have in common are one family: each can stand in for the others.
namespace vecscope {

/// Of a ray, segment, line or plane, with its matrix applied.
[[nodiscard]] std::optional<LineOrPlane> lineOrPlaneIn(const Value& value);

/// The same, but not of a ray or a segment.
[[nodiscard]] std::optional<LineOrPlane> wholeFlatIn(const Value& value);

[[nodiscard]] Value valueOf(const CommonPart& part);

/// The point, line or plane that a subspace of 2D or 3D space is. None for all of 3D space, and in any other space.
[[nodiscard]] std::optional<CommonPart> flatOf(const Subspace& space);

/// None unless it passes through the origin. A line of z = 0 gives a subspace of 2D space.
[[nodiscard]] std::optional<Subspace> subspaceOf(const LineOrPlane& flat);

/// The point, line, plane or circle that a subspace or an intersection is. It is Undefined where this one happens to be
/// no such thing, as a miss is, and none where no value of its kind could be.
[[nodiscard]] std::optional<Value> standInFor(const Value& value);

/// `equation` and `parametric`, and for a plane `coefficients` and `constant`.
[[nodiscard]] std::vector<Field> equationFields(const LineOrPlane& flat);

/// The fields of an intersection that name the common part.
[[nodiscard]] std::vector<Field> commonPartFields(const Intersection& result);

} // namespace vecscope
