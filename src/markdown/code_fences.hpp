#pragma once

#include "language/source.hpp"
#include "markdown/site_generator.hpp"

#include <optional>
#include <span>

namespace vecscope {

struct PageLine {
    Span span;               ///< Without its line end.
    std::string_view ending; ///< Empty for a last line that has none.
};

[[nodiscard]] std::vector<PageLine> linesOfPage(std::string_view page);

/// A fenced block of code. Its lines are counted from 0.
struct CodeFence {
    enum class Standing {
        Fence,
        Indented,      ///< It only looks like one: it is part of an indented block of code.
        BacktickInInfo ///< It only looks like one: it is the start of a paragraph.
    };
    Standing standing = Standing::Fence;
    size_t opening = 0;
    std::optional<size_t> closing = {}; ///< None if the page, or what holds the fence, ends first.
    std::string_view prefix;            ///< The indentation, quote marks and list markers before the backticks.
    std::string_view info;              ///< The words after them.
    std::string code = {};
};

/// In lists, quotes and notes too, but not within another fence or a comment.
[[nodiscard]] std::vector<CodeFence> codeFencesOf(std::string_view page, std::span<const PageLine> lines,
                                                  SiteGenerator generator);

} // namespace vecscope
