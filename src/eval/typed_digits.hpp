#pragma once

#include "eval/builtin.hpp"
#include "picking/camera.hpp"

/// How exact a value is, as far as the digits in the scene's text say. What is computed counts as exact.
namespace vecscope {

/// Of the numbers written out in a matrix, a vector or a shape, through any names.
[[nodiscard]] Digits digitsOf(const Host& host, const Expr* expr);

struct TypedError {
    double absolute = 0; ///< How far the true number or vector can lie from the typed one.
    double relative = 0; ///< The same as a fraction of its length, which for a direction is an angle.
};

/// Of a number or a vector; if it is a list of them, of the item at `index`. It follows sums, differences and
/// normalize().
[[nodiscard]] TypedError typedErrorOf(const Host& host, const Expr* expr, size_t index);

/// The expressions of the origin and the direction of a ray, or of the ray at `index`. Null unless they are written
/// out.
[[nodiscard]] std::pair<const Expr*, const Expr*> partsOfRay(const Host& host, const Expr* expr, size_t index);

} // namespace vecscope
