#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// All text in vecscope is UTF-8, but a path keeps its name as the system does. These two are the only ways between
/// them: on Windows, path::string() and the constructor from std::string would go through a legacy code page.
namespace vecscope {

[[nodiscard]] std::string utf8Of(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

} // namespace vecscope
