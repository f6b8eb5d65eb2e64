#pragma once

#include "system/files.hpp"

#include <filesystem>
#include <string_view>

namespace vecscope {

/// Writes a temporary file, flushes it to the disk and renames it, so the old file stays whole whatever fails.
/// It keeps the old file's permissions, and writes through a symbolic link. Throws FileError.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// From now on, Ctrl+C and other requests to end the program wait for any such write, so that they leave no temporary
/// file behind. That concerns the whole process, so it is for main() to ask.
void finishWritesBeforeEnding();

} // namespace vecscope
