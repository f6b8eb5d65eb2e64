#include "system/files.hpp"

#include "base/owner.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace vecscope {

namespace fs = std::filesystem;

size_t sizeOfOrdinaryFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    const auto fail = [&](std::string_view reason) {
        return FileError(fmt::format("cannot read '{}': {}", utf8Of(path), reason));
    };
    if (status.type() == fs::file_type::not_found) throw MissingFile(fail("there is no such file").what());
    if (error) throw fail(error.message());
    if (fs::is_directory(status)) throw fail("it is a folder");
    if (!fs::is_regular_file(status)) throw fail("it is a device or a pipe, not a file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (size > largestFileBytes) throw fail("it is larger than 1 GB, which is the limit");
    return static_cast<size_t>(size);
}

namespace {

void closeFile(std::FILE* file) { std::fclose(file); }

/// This uses stdio, since std::ifstream would add all of std::locale to every web page.
template <class Bytes> Bytes readAs(const fs::path& path, size_t mostBytes = largestFileBytes) {
    Bytes bytes;
    bytes.resize(std::min(sizeOfOrdinaryFile(path), mostBytes));
    const Owner<std::FILE, closeFile> file(std::fopen(path.c_str(), "rb"));
    if (!file)
        throw FileError(fmt::format("cannot read '{}': {}", utf8Of(path), std::generic_category().message(errno)));
    if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    return bytes;
}

} // namespace

std::string readFile(const fs::path& path) { return readAs<std::string>(path); }
std::string readStartOfFile(const fs::path& path, size_t mostBytes) { return readAs<std::string>(path, mostBytes); }
BulkBytes readLargeFile(const fs::path& path) { return readAs<BulkBytes>(path); }

void requireText(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw FileError(fmt::format("'{}' is UTF-16 text: save it with the encoding UTF-8", name));
    }
    if (bytes.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw FileError(fmt::format("'{}' is not UTF-8 text: it has zero bytes, as UTF-16 and binary files do", name));
    }
}

std::string readTextFile(const fs::path& path) {
    std::string bytes = readFile(path);
    requireText(bytes, utf8Of(path));
    return bytes;
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

FileStamp FileStamp::of(const fs::path& path) {
    std::error_code ignored;
    return {path, fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

} // namespace vecscope
