#pragma once

#include "eval/interpreter/binding.hpp"

namespace vecscope {

/// Throws a Problem that says how to rewrite a call whose arguments are those of GeoGebra's or MATLAB's function.
void refuseForeignCall(const Host& host, const Expr& call, std::span<const WrittenArgument> given);

/// Throws a Problem for a * or ** that NumPy applies entry by entry, and that is a product of matrices here. `typed` is
/// the operator as it was typed, at `place`.
void refuseEntrywiseOperator(const Host& host, std::string_view typed, Span place,
                             std::span<const WrittenArgument> given);

} // namespace vecscope
