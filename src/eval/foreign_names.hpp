#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vecscope {

/// How to write here what MATLAB, NumPy, GeoGebra or a blackboard call by this name, which is not defined.
[[nodiscard]] std::optional<std::string> hintForForeignName(std::string_view name, bool isCall);

} // namespace vecscope
