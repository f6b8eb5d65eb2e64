#pragma once

#include "notation/format.hpp"
#include "notation/formula.hpp"

namespace vecscope {

/// The equation, or the formula with its ranges. The scene's numbers and functions are written out in it. A curve that
/// lies in a plane of its own also gets that plane's equation.
[[nodiscard]] Written writeCurved(const Curved& curved, const Notation& notation);

/// The same of a value that is a curve or a surface, or the `equation` of one. None for any other.
[[nodiscard]] std::optional<Written> writeAsCurved(const Value& value, const Notation& notation);

/// Of an intersection whose `meeting` is set. None where the usual words for a hit or a miss are the best.
[[nodiscard]] std::optional<std::string> describeMeeting(const Intersection& result, const Notation& notation);

/// The equation after its kind: "an ellipse: x²/4 + y² = 1".
[[nodiscard]] std::string describeCurved(const Curved& curved, const Notation& notation);

} // namespace vecscope
