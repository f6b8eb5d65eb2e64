#pragma once

#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/shapes.hpp"

#include <span>

/// The nearest point of each form, in the calculator's own numbers, for the queries that build on it.
/// In the working, the shape is argument 0 and the point must have been recorded as "P".
namespace vecscope {

template <class S> struct Nearest {
    Vec3<S> point;
    bool contained = false; ///< The query point belongs to the shape, and `point` is the query point.
};

template <class S> [[nodiscard]] Nearest<S> nearestOn(const Calculator<S>& calc, const Form& form, const Vec3<S>& p);

/// For a point in the plane of the corners. The boundary counts; the even–odd rule decides the rest.
template <class S>
[[nodiscard]] bool isWithinOutline(const Calculator<S>& calc, std::span<const glm::dvec3> corners, const Vec3<S>& p);

/// The three unit axes of an oriented box.
template <class S> [[nodiscard]] std::array<Vec3<S>, 3> axesOf(const Calculator<S>& calc, const Obb& box);

} // namespace vecscope
