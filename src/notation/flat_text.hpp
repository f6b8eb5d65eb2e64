#pragma once

#include "notation/format.hpp"
#include "notation/formula.hpp"
#include "value/records.hpp"

/// Lines and planes as a course writes them.
namespace vecscope {

/// "2x + y − z = 3", or with a subject "y = 2x + 1".
[[nodiscard]] Written writeEquation(const LinearEquation& equation, const Notation& notation);

/// "(1, 0, 2) + t (1, −1, 1)". The numbers are those of the point and then of one or two directions.
[[nodiscard]] Written writeParametric(std::span<const double> numbers, size_t dimensions, const Notation& notation);

/// The equations of a line in space are its symmetric ones: "(x − 1)/2 = y = 2 − z".
[[nodiscard]] Written writeFlat(const WrittenFlat& written, const Notation& notation);

/// Whether the functions here write it. They decide for themselves where exact numbers are called for.
[[nodiscard]] bool isWrittenAsFlat(const Value& value);

/// What a label shows of a whole line or plane, of its `equation` or `parametric`, or of an intersection that is one of
/// these or a point. None for any other value.
[[nodiscard]] std::optional<Written> writeAsFlat(const Value& value, const Notation& notation);

/// "a plane: 2x + y − z = 3, or (0, 3, 0) + s (1, −2, 0) + t (0, 1, 1)".
[[nodiscard]] std::string describeFlat(const LineOrPlane& flat, const Notation& notation);

/// Of an intersection whose `section` is set. None where the usual words for a hit or a miss are the best.
[[nodiscard]] std::optional<std::string> describeSection(const Intersection& result, const Notation& notation);

} // namespace vecscope
