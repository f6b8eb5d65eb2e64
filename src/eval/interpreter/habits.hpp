#pragma once

#include "eval/interpreter/call.hpp"

namespace vecscope {

/// Warns of a call that has a meaning here, but another in MATLAB, GeoGebra or NumPy, or on paper. `function` is spelt
/// as it was typed, and the arguments are not yet converted.
void questionHabits(std::string_view function, const Expr& call, std::span<const WrittenArgument> given, Host& host);

} // namespace vecscope
