#pragma once

#include <array>
#include <string_view>

namespace vecscope {

enum class NumberMode { Float64, Float32, Fixed, Q16 };

/// In the order of NumberMode.
constexpr std::array<std::string_view, 4> numberModeNames{"float64", "float32", "fixed", "q16"};

constexpr std::string_view nameOf(NumberMode mode) { return numberModeNames.at(static_cast<size_t>(mode)); }

/// What the mode keeps of x. Throws ArithmeticFault where x does not fit.
[[nodiscard]] double stored(double x, NumberMode mode);

} // namespace vecscope
