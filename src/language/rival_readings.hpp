#pragma once

#include "language/syntax.hpp"

namespace vecscope {

/// A number such as 0.5f or 2e1 reads as a product too, if the scene has the name that it ends in.
[[nodiscard]] std::optional<RivalReading> rivalReadingOf(const Expr& number);

/// In [1, 2 -3], MATLAB reads three entries. `text` is the statement's.
[[nodiscard]] std::optional<RivalReading> missingCommaIn(const Expr& items, std::string_view text);

} // namespace vecscope
