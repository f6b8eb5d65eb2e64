#pragma once

#include "value/value.hpp"

#include <functional>

namespace vecscope {

[[nodiscard]] std::string jsonText(std::string_view text);

/// Hands over the value's JSON piece by piece, so that a long list is never held as text. Numbers read back exactly.
void writeJson(const Value& value, NumberMode mode, const std::function<void(std::string_view)>& write);

[[nodiscard]] std::string toJson(const Value& value, NumberMode mode);

} // namespace vecscope
