#pragma once

#include "language/syntax.hpp"
#include "value/value.hpp"

namespace vecscope {

/// What one child of a Template adds to its text. Throws a Problem where a format is given for something that has no
/// numbers.
[[nodiscard]] std::string templatePart(const Expr& child, const Value& value, NumberMode mode);

/// Whether a live number would join with what stands beside it into something else: −3 before ², or 3 after 2.
[[nodiscard]] bool needsBrackets(const Expr& whole, const Expr& child, const Value& value);

} // namespace vecscope
