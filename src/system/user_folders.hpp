// Where this system keeps a user's things: on Linux, as the XDG base directory specification says.
#pragma once

#include <filesystem>

namespace vecscope {

[[nodiscard]] std::filesystem::path homeFolder();
/// These two are the program's own, and may not exist yet.
[[nodiscard]] std::filesystem::path settingsFolder();
[[nodiscard]] std::filesystem::path stateFolder();

} // namespace vecscope
