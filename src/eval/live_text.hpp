#pragma once

#include "eval/value.hpp"
#include "language/syntax.hpp"

namespace vecscope {

/// What one child of a Template adds to its text. The role of a live value is "text" or "math", and then any format,
/// as in "math:.2f". Throws a Problem where a format is given for something that has no numbers.
[[nodiscard]] std::string templatePart(const Expr& child, const Value& value, NumberMode mode);

} // namespace vecscope
