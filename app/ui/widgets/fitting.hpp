// Text for a space that may be too narrow. A number that lost its end would read as another, so none is ever cut.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace vecscope {

using FitsTest = std::function<bool(std::string_view)>;

/// The number with as many of its first six digits as fit, followed by `unit`; "…" if not even one does.
/// A number that was rounded keeps its trailing zeros, so that 1.0000001 is not taken for 1.
[[nodiscard]] std::string fittedNumber(double x, std::string_view unit, const FitsTest& fits);

/// The text, or as much of its start as fits with "…" after it.
[[nodiscard]] std::string fittedText(std::string_view text, const FitsTest& fits);

/// The fewest significant digits that write x exactly.
[[nodiscard]] int exactDigitsOf(double x);

} // namespace vecscope
