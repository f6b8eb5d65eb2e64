#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace vecscope {

/// All text in vecscope is UTF-8, but a path keeps its name as the system does. These are the only ways between them:
/// on Windows, path::string() and the constructor from std::string would go through a legacy code page.
/// The text has a forward slash between folders on every system.
[[nodiscard]] std::string utf8Of(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

/// A scene moves between systems, so either kind of slash parts the folders of a name in it.
[[nodiscard]] inline std::filesystem::path pathInScene(std::string text) {
    for (char& c : text) c = c == '\\' ? '/' : c;
    return pathFromUtf8(text);
}

// These take the place of std::filesystem's functions, which with MinGW follow no link and lose a network share's name.
// The first two take an empty path for the working folder, and give an empty one where there is no answer.

[[nodiscard]] std::filesystem::path absolutePath(const std::filesystem::path& path);
/// Where a path leads once its links are followed. It need not exist.
[[nodiscard]] std::filesystem::path destinationOf(const std::filesystem::path& path);
/// Without `.` and `..`, judged by the text alone.
[[nodiscard]] std::filesystem::path normalPath(const std::filesystem::path& path);
[[nodiscard]] bool isLink(const std::filesystem::path& path);

} // namespace vecscope
