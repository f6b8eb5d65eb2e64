#pragma once

#include "value/records.hpp"

namespace vecscope {

/// All that `.name` can ask of a shape, result, quaternion or record, in the order in which it is shown.
[[nodiscard]] std::vector<Field> fieldsOf(const Value& value, NumberMode mode);

/// Also knows the components and swizzles of vectors and points.
[[nodiscard]] std::optional<Value> fieldOf(const Value& value, std::string_view name, NumberMode mode);

/// The names to offer for a value.
[[nodiscard]] std::vector<std::string_view> fieldNamesOf(const Value& value);

} // namespace vecscope
