/// The two ways in which files.cpp reaches a file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace vecscope {

struct FileFacts {
    std::filesystem::file_type type = std::filesystem::file_type::none;
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written = {}; ///< Only to be compared with another: its epoch is not known.
    std::error_code error = {};
};

/// Follows links.
[[nodiscard]] FileFacts factsOf(const std::filesystem::path& path);

/// Other programs may still write, rename and remove the file. Null on a failure, which sets errno.
[[nodiscard]] std::FILE* openToRead(const std::filesystem::path& path);

} // namespace vecscope
