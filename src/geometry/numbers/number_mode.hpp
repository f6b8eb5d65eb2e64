#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace vecscope {

enum class NumberMode { Float64, Float32, Fixed, Q16 };

/// In the order of NumberMode.
constexpr std::array<std::string_view, 4> numberModeNames{"float64", "float32", "fixed", "q16"};

constexpr std::string_view nameOf(NumberMode mode) { return numberModeNames.at(static_cast<size_t>(mode)); }

constexpr std::optional<NumberMode> numberModeNamed(std::string_view name) {
    const auto found = std::ranges::find(numberModeNames, name);
    return found != numberModeNames.end() ? std::optional(static_cast<NumberMode>(found - numberModeNames.begin()))
                                          : std::nullopt;
}

/// What the mode keeps of x. Throws ArithmeticFault where x does not fit.
[[nodiscard]] double stored(double x, NumberMode mode);

} // namespace vecscope
