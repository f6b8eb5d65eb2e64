#pragma once

#include "import/readable_files.hpp"

#include <string>
#include <string_view>

/// A data file may hold much that its scene never reads: other columns, comments, names, textures. A page gets just the
/// numbers that the scene does read, written anew.
namespace vecscope {

struct DataReader {
    std::string_view builtin; ///< The function of the scene language that reads the file.
    std::string_view ending;  ///< Of the file that is written anew.

    /// Whether the function reads files with such a name.
    bool (*reads)(const std::filesystem::path& file);

    /// Gives a file from which that function, in the player, reads the same value under the name `newName`. Throws
    /// FileError.
    std::string (*rewrite)(const std::filesystem::path& file, const std::filesystem::path& newName,
                           const ReadableFiles* readable);
};

/// Null unless the built-in reads a file.
[[nodiscard]] const DataReader* dataReaderNamed(std::string_view builtin);

} // namespace vecscope
