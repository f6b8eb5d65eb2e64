#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// The problem with a name that the scene lacks, where it is clear what was meant: Av for A v, sin x for sin(x), or a
/// function that GeoGebra, MATLAB or NumPy has. Its hint says what to write in place of the text that it marks.
[[nodiscard]] std::optional<Problem> problemWithForeignName(const Reference& reference, const Statement& statement,
                                                            const Evaluation& evaluation);

/// What else an undefined name may have meant, where no name is spelled nearly like it.
[[nodiscard]] std::optional<std::string> hintForUndefinedName(std::string_view name, const Statement& statement);

} // namespace vecscope
