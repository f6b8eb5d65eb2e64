#pragma once

#include "value/value.hpp"

namespace vecscope {

/// The value as the number mode would hold it. Throws ArithmeticFault.
[[nodiscard]] Value storedValue(Value value, NumberMode mode);

} // namespace vecscope
