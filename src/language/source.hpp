#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace vecscope {

/// Bytes [begin, end) of a text.
struct Span {
    size_t begin = 0;
    size_t end = 0;

    [[nodiscard]] size_t size() const { return end - begin; }
    [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
    [[nodiscard]] Span shifted(size_t by) const { return {begin + by, end + by}; }
    bool operator==(const Span&) const = default;
};

struct Source {
    std::string name; ///< As messages call it.
    std::string text;
    std::filesystem::path folder; ///< What relative paths in the text start from.
};

} // namespace vecscope
