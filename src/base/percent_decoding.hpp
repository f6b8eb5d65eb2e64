#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace vecscope {

/// With each %XX as its byte. Nothing if a % is not followed by two hexadecimal digits.
[[nodiscard]] inline std::optional<std::string> percentDecoded(std::string_view text) {
    std::string bytes;
    for (size_t at = 0; at < text.size(); at += text[at] == '%' ? 3 : 1) {
        auto byte = static_cast<unsigned char>(text[at]);
        const std::string_view digits = text.substr(at + 1, 2);
        if (byte == '%' &&
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() != 2)
            return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

} // namespace vecscope
