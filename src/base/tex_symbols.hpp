#pragma once

#include <span>
#include <string_view>

namespace vecscope {

/// A command of TeX, without its backslash, that stands for one character.
struct TexSymbol {
    std::string_view command;
    std::string_view character;
};

[[nodiscard]] std::span<const TexSymbol> texSymbols();

/// Those of the symbols that are Greek letters.
[[nodiscard]] std::span<const TexSymbol> greekLetters();

} // namespace vecscope
