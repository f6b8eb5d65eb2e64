/// Where this system keeps a user's things.
#pragma once

#include <filesystem>

namespace vecscope {

/// Empty where the user has none.
[[nodiscard]] std::filesystem::path homeFolder();
/// These two are the program's own, and may not exist yet.
[[nodiscard]] std::filesystem::path settingsFolder();
[[nodiscard]] std::filesystem::path stateFolder();

} // namespace vecscope
