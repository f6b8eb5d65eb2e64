#pragma once

#include "geometry/numbers/working.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <optional>
#include <string_view>

namespace vecscope {

/// A quaternion that remembers the axis it was made about, which a turn by 0 would otherwise lose.
struct Quaternion {
    double w = 1;
    glm::dvec3 xyz{};
    glm::dvec3 restingAxis{0, 0, 1};
};

/// w, x, y and z.
[[nodiscard]] inline Vector partsOf(const Quaternion& q) { return {q.w, q.xyz.x, q.xyz.y, q.xyz.z}; }

struct AxisAngle {
    glm::dvec3 axis{0, 0, 1}; ///< Unit.
    double angle = 0;
};

/// The angle is in [0, 2π].
[[nodiscard]] AxisAngle axisAngleOf(const Quaternion& q);

/// None where the axis has length 0.
[[nodiscard]] std::optional<Quaternion> rotationAbout(const glm::dvec3& axis, double angle,
                                                      const Arithmetic& arithmetic = {});

/// The shortest rotation between two directions; none where either has length 0. For parallel and opposite
/// directions the axis is some perpendicular of `from`.
[[nodiscard]] std::optional<Quaternion> align(const glm::dvec3& from, const glm::dvec3& to,
                                              const Arithmetic& arithmetic = {});

/// How a model that lies along +z is set between two points.
struct Placement {
    AxisAngle turn;
    Matrix model; ///< translate(a) · the turn.
};

/// None where a and b coincide.
[[nodiscard]] std::optional<Placement> placeAlong(const glm::dvec3& a, const glm::dvec3& b,
                                                  const Arithmetic& arithmetic = {});

[[nodiscard]] Quaternion multiply(const Quaternion& p, const Quaternion& q, const Arithmetic& arithmetic = {});

/// These take any nonzero quaternion as the rotation that it stands for.
[[nodiscard]] glm::dvec3 rotate(const Quaternion& q, const glm::dvec3& v, const Arithmetic& arithmetic = {});
[[nodiscard]] Matrix rotationMatrix(const Quaternion& q, const Arithmetic& arithmetic = {});
[[nodiscard]] Quaternion slerp(const Quaternion& p, const Quaternion& q, double t, const Arithmetic& arithmetic = {});

/// From the upper left 3×3; none where that is not a rotation to within the digits that engines print.
[[nodiscard]] std::optional<Quaternion> quaternionOf(const Matrix& m);

/// `order` is three of the letters X, Y and Z; toEuler needs them all different.
[[nodiscard]] Quaternion fromEuler(const glm::dvec3& angles, std::string_view order, const Arithmetic& arithmetic = {});
[[nodiscard]] glm::dvec3 toEuler(const Quaternion& q, std::string_view order);

/// Some unit vector at right angles to a nonzero v.
[[nodiscard]] glm::dvec3 perpendicularTo(const glm::dvec3& v);

} // namespace vecscope
