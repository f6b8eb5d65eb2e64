#pragma once

#include "eval/interpreter/binding.hpp"

namespace vecscope {

/// Throws a Problem that says how to rewrite a call whose arguments are those of GeoGebra's or MATLAB's function.
void refuseForeignCall(const Host& host, const Expr& call, std::span<const WrittenArgument> given);

} // namespace vecscope
