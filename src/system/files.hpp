#pragma once

#include "system/bulk.hpp"

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

namespace vecscope {

/// A file is missing, malformed or cannot be written. The message names it.
struct FileError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct MissingFile : FileError {
    using FileError::FileError;
};

constexpr size_t largestFileBytes = size_t{1} << 30U;

/// Throws unless the path is an ordinary file within the limit: a device or a pipe may never end.
size_t sizeOfOrdinaryFile(const std::filesystem::path& path);

[[nodiscard]] std::string readFile(const std::filesystem::path& path);
[[nodiscard]] std::string readStartOfFile(const std::filesystem::path& path, size_t mostBytes);

using BulkBytes = std::vector<char, BulkAllocator<char>>;
[[nodiscard]] BulkBytes readLargeFile(const std::filesystem::path& path);

/// The bytes themselves, unless they start with the mark of UTF-16: then their UTF-8, which `converted` keeps.
/// Throws where they are not text at all.
[[nodiscard]] std::string_view textIn(std::string_view bytes, const std::string& name, std::string& converted);
[[nodiscard]] std::string asText(std::string bytes, const std::string& name);

[[nodiscard]] std::string readTextFile(const std::filesystem::path& path);

[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Tells whether a file has changed, without reading it.
struct FileStamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::optional<std::uintmax_t> size =
        {}; ///< None in a stamp that was not taken from the disk, which is never current.

    static FileStamp of(const std::filesystem::path& path);
    [[nodiscard]] bool isCurrent() const { return *this == of(path); }
    bool operator==(const FileStamp&) const = default;
};

} // namespace vecscope
