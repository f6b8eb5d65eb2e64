#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace vecscope {

[[nodiscard]] bool errorsGoToTerminal();

/// What comes on standard input within this time, which may be nothing. None once the input has ended.
[[nodiscard]] std::optional<std::string> awaitInput(std::chrono::milliseconds patience);

} // namespace vecscope
