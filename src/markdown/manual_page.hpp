// A page of vecscope's own manual, as blocks of text for the window to show. It reads the Markdown that the manual is
// written in: headings, paragraphs, lists, tables and fences, with code, bold and links. Pictures are left out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

/// Words that are set alike.
struct ManualRun {
    std::string text;
    bool isCode = false;
    bool isBold = false;
    std::string link = {}; ///< As it is written: "window.md#keys".
};

using ManualText = std::vector<ManualRun>;

struct ManualBlock {
    enum class Kind { Heading, Paragraph, Item, Code, Scene, Table };
    Kind kind = Kind::Paragraph;
    ManualText text = {}; ///< Code and a scene are one run. An item starts with its bullet or number.
    size_t level = 0;     ///< Of a heading, from 1.
    std::vector<std::vector<ManualText>> rows = {}; ///< Of a table. All are as long as the first, which is its head.
};

[[nodiscard]] std::vector<ManualBlock> readManualPage(std::string_view page);

[[nodiscard]] std::string plainTextOf(const ManualText& text);

/// What follows the # in a link to a heading.
[[nodiscard]] std::string anchorOf(const ManualText& heading);

} // namespace vecscope
