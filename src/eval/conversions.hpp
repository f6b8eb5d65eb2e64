#pragma once

#include "eval/builtin.hpp"

/// Square brackets serve for a vector or a matrix wherever one is wanted.
namespace vecscope {

/// Whether the value, which `type` does not accept as it is, would do as another kind: a list of numbers as a vector,
/// a list of such lists as a matrix, or a matrix as a list of points. What takes a number maps over a list instead.
[[nodiscard]] bool isConvertible(const Value& value, const ParameterType& type);

/// Whether a list beside this operand of a sum, a comparison or a bound means one vector or matrix, and not many
/// numbers. `type` is that of the list's parameter.
[[nodiscard]] bool isConvertibleBeside(const Value& value, const Value& other, const ParameterType& type);

/// Whether it is a list of vectors, points or shapes, on each of which a matrix in brackets acts.
[[nodiscard]] bool isListOfThingsToMove(const Value& value);

/// The value must be convertible. Throws CallError for rows of different lengths.
[[nodiscard]] Value converted(const Value& value);
[[nodiscard]] Cost costOfConverting(const Value& value);

/// The vector that a list of numbers stands for, and any other value as it is.
[[nodiscard]] Value listAsVector(const Value& value);

} // namespace vecscope
