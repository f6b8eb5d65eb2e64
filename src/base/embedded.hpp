#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace vecscope {

/// A file that the build put into the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
    std::string_view folder; ///< The name of the one that it was in.
};

inline std::string_view embeddedBytes(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file.bytes;
    }
    throw std::logic_error("no file is embedded as " + std::string(name));
}

} // namespace vecscope
