#pragma once

#include "cli/arguments.hpp"

#include <span>

namespace vecscope {

/// The window comes first in `commands`.
[[nodiscard]] std::string manPage(std::span<const CommandHelp> commands);
[[nodiscard]] std::string bashCompletion(std::span<const CommandHelp> commands);
[[nodiscard]] std::string zshCompletion(std::span<const CommandHelp> commands);
[[nodiscard]] std::string fishCompletion(std::span<const CommandHelp> commands);

} // namespace vecscope
