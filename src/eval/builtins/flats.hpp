#pragma once

#include "eval/builtins/groups.hpp"
#include "value/flat_values.hpp"

/// What the built-ins that take a line or a plane share.
namespace vecscope {

constexpr ParameterType lineOrPlane{"a line or a plane",
                                    [](const Value& value) { return lineOrPlaneIn(value).has_value(); }};

/// Throws Undefined for a segment of length 0.
[[nodiscard]] LineOrPlane flatArgument(const Args& args, size_t i);

/// Whether it is a vector that was written with three components.
[[nodiscard]] bool isSpatialVector(const Value& value);

} // namespace vecscope
