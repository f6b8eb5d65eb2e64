#pragma once

#include "eval/evaluation.hpp"

#include <functional>

namespace vecscope {

/// The problem with a name that the scene lacks, where it is clear what was meant: Av for A v, sin x for sin(x), or a
/// function that GeoGebra, MATLAB or NumPy has. Its hint says what to write in place of the text that it marks.
[[nodiscard]] std::optional<Problem> problemWithForeignName(const Reference& reference, const Statement& statement,
                                                            const Evaluation& evaluation);

/// A pattern with a call's arguments put in. $1 is the first, and #1 the same as an operand.
[[nodiscard]] std::string rewrittenCall(std::string_view pattern, const Expr& call,
                                        const std::function<std::string(const Expr&)>& sourceOf);

/// What else an undefined name may have meant, where no name is spelled nearly like it.
[[nodiscard]] std::optional<std::string> hintForUndefinedName(std::string_view name, const Statement& statement);

} // namespace vecscope
