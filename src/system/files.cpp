#include "system/files.hpp"

#include "base/owner.hpp"
#include "base/unicode.hpp"
#include "system/file_access.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace vecscope {

namespace fs = std::filesystem;

size_t sizeOfOrdinaryFile(const fs::path& path) {
    const FileFacts facts = factsOf(path);
    const auto fail = [&](std::string_view reason) {
        return FileError(fmt::format("cannot read '{}': {}", utf8Of(path), reason));
    };
    if (facts.type == fs::file_type::not_found) throw MissingFile(fail("there is no such file").what());
    if (facts.error) throw fail(facts.error.message());
    if (facts.type == fs::file_type::directory) throw fail("it is a folder");
    if (facts.type != fs::file_type::regular) throw fail("it is a device or a pipe, not a file");
    if (facts.size > largestFileBytes) throw fail("it is larger than 1 GB, which is the limit");
    return static_cast<size_t>(facts.size);
}

namespace {

void closeFile(std::FILE* file) { std::fclose(file); }

/// This uses stdio, since std::ifstream would add all of std::locale to every web page.
template <class Bytes> Bytes readAs(const fs::path& path, size_t mostBytes = largestFileBytes) {
    Bytes bytes;
    bytes.resize(std::min(sizeOfOrdinaryFile(path), mostBytes));
    const Owner<std::FILE, closeFile> file(openToRead(path));
    if (!file)
        throw FileError(fmt::format("cannot read '{}': {}", utf8Of(path), std::generic_category().message(errno)));
    if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    return bytes;
}

} // namespace

std::string readFile(const fs::path& path) { return readAs<std::string>(path); }
std::string readStartOfFile(const fs::path& path, size_t mostBytes) { return readAs<std::string>(path, mostBytes); }
BulkBytes readLargeFile(const fs::path& path) { return readAs<BulkBytes>(path); }

std::string_view textIn(std::string_view bytes, const std::string& name, std::string& converted) {
    if (hasUtf16Mark(bytes)) {
        std::string unread(bytes);
        converted = takeUtf16(unread);
        if (unread.size() > utf16MarkSize) converted += encoded(invalidCharacter);
        bytes = converted;
    }
    if (bytes.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw FileError(fmt::format("'{}' is not UTF-8 text: it has zero bytes, as UTF-16 and binary files do", name));
    }
    return bytes;
}

std::string asText(std::string bytes, const std::string& name) {
    std::string converted;
    if (textIn(bytes, name, converted).data() == bytes.data()) return bytes;
    return converted;
}

std::string readTextFile(const fs::path& path) { return asText(readFile(path), utf8Of(path)); }

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

FileStamp FileStamp::of(const fs::path& path) {
    const FileFacts facts = factsOf(path);
    return {path, facts.written, facts.size};
}

} // namespace vecscope
