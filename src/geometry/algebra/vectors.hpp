#pragma once

#include "geometry/numbers/working.hpp"

#include <optional>

/// Products and angles of vectors. Two operands must be equally long. No value means that a vector whose
/// direction is needed has length 0.
namespace vecscope {

enum class Operation { Add, Subtract, Multiply, Divide };

[[nodiscard]] double apply(Operation operation, double a, double b, NumberMode mode);
[[nodiscard]] double squareRoot(double x, NumberMode mode);

[[nodiscard]] double dotProduct(const Vector& a, const Vector& b, const Arithmetic& arithmetic = {});
[[nodiscard]] glm::dvec3 crossProduct(const glm::dvec3& a, const glm::dvec3& b, const Arithmetic& arithmetic = {});
[[nodiscard]] double tripleProduct(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                                   const Arithmetic& arithmetic = {});

[[nodiscard]] double lengthOf(const Vector& a, const Arithmetic& arithmetic = {});
[[nodiscard]] double distanceBetween(const Vector& a, const Vector& b, const Arithmetic& arithmetic = {});
[[nodiscard]] std::optional<Vector> normalized(const Vector& a, const Arithmetic& arithmetic = {});
[[nodiscard]] Vector interpolate(const Vector& a, const Vector& b, double t, const Arithmetic& arithmetic = {});

/// In [0, π].
[[nodiscard]] std::optional<double> angleBetween(const Vector& a, const Vector& b, const Arithmetic& arithmetic = {});

/// In (−π, π]: the angle between a and b, negative where a × b points against the axis.
[[nodiscard]] std::optional<double> signedAngle(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& axis,
                                                const Arithmetic& arithmetic = {});

enum class Part { Along, Across, Mirrored };

/// The part of a along b, the part across b, or a mirrored in the plane whose normal is b.
[[nodiscard]] std::optional<Vector> partOf(const Vector& a, const Vector& b, Part part,
                                           const Arithmetic& arithmetic = {});

} // namespace vecscope
