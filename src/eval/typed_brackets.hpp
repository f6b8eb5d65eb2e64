#pragma once

#include "eval/args.hpp"

namespace vecscope {

/// How a value's square brackets were typed. One who types rows and columns as MATLAB does means their shapes.
enum class TypedBrackets {
    None,
    CommaList, ///< [1, 2]
    Column,    ///< [1; 2] or [1 2]'
    Rows,      ///< [1 2] or [1 2; 3 4]
};

/// Looks through names to their definitions. `expr` may be null.
[[nodiscard]] TypedBrackets bracketsOf(const Host& host, const Expr* expr);

} // namespace vecscope
