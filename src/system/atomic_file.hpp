#pragma once

#include <filesystem>
#include <string_view>

namespace vecscope {

/// Writes a temporary file, flushes it to the disk and renames it, so the old file stays whole whatever fails.
/// It keeps the old file's permissions, and writes through a symbolic link. Throws FileError.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace vecscope
