#pragma once

#include "language/syntax.hpp"

namespace vecscope {

/// Sets Expr::variablesNeeded on the largest parts of a comprehension or a function that do not use its innermost
/// variable, and so can be computed once.
void markInvariants(Expr& expr, std::span<const std::string> parameters);

} // namespace vecscope
