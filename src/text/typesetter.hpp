#pragma once

#include "text/text_block.hpp"

#include <unordered_map>

namespace vecscope {

struct TextStyle {
    enum class Reading {
        Literal, ///< Every character is itself.
        Markup,  ///< Words with $…$ math.
        Label,   ///< The same, and a lone letter is math.
        Math,    ///< All of it is math.
    };
    Reading reading = Reading::Literal;
    double size = 16;
    Font font = Font::Roman;
    double widest = 0; ///< Lines break to fit this; 0 for never.
    bool centered = false;
};

/// Sets labels, captions and formulas, and remembers the recent ones. For one thread.
class Typesetter {
public:
    explicit Typesetter(const std::vector<FontFile>& fonts = builtInFonts()) : fonts_(fonts) {}

    std::shared_ptr<const TextBlock> set(std::string_view text, const TextStyle& style);

    Fonts& fonts() { return fonts_; }

private:
    using Cache = std::unordered_map<std::string, std::shared_ptr<const TextBlock>>;

    Fonts fonts_;
    Cache recent_;
    Cache older_;
};

} // namespace vecscope
