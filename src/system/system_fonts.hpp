#pragma once

#include <filesystem>
#include <optional>

namespace vecscope {

struct SystemFont {
    std::filesystem::path file;
    unsigned indexInFile = 0; ///< A collection holds several fonts.
};

/// The installed outline font that the system prefers for a character. None if no font has it.
[[nodiscard]] std::optional<SystemFont> systemFontFor(char32_t character);

} // namespace vecscope
