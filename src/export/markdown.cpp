#include "export/markdown.hpp"

#include "export/svg.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

constexpr auto npos = std::string_view::npos;

struct PageLine {
    Span span;                ///< With its line end.
    std::string_view prefix;  ///< Indentation, quote marks and list markers.
    std::string_view content; ///< Trimmed.
    std::string_view ending;

    [[nodiscard]] size_t quotes() const { return static_cast<size_t>(std::ranges::count(prefix, '>')); }
    [[nodiscard]] bool startsItem() const { return prefix.find_first_not_of(" \t>") != npos; }

    /// Columns since the last quote mark.
    [[nodiscard]] size_t indent() const {
        const std::string_view own = prefix.substr(prefix.rfind('>') + 1);
        return own.size() + 3 * static_cast<size_t>(std::ranges::count(own, '\t')) -
               (quotes() > 0 && !own.empty() ? 1 : 0);
    }
};

std::vector<PageLine> linesOf(std::string_view page) {
    std::vector<PageLine> lines;
    for (size_t begin = page.starts_with(byteOrderMark) ? byteOrderMark.size() : 0; begin < page.size();) {
        const size_t end = std::min(page.find('\n', begin), page.size() - 1) + 1;
        const std::string_view whole = page.substr(begin, end - begin);
        size_t length = 0;
        for (size_t marker = 0; marker != npos;) {
            length = std::min(whole.find_first_not_of(" \t>", marker), whole.size());
            const size_t digits = std::min(whole.find_first_not_of("0123456789", length), whole.size());
            const std::string_view next = whole.substr(digits, 2);
            marker = (digits > length ? next == ". " || next == ") " : next == "- " || next == "* " || next == "+ ")
                         ? digits + 2
                         : npos;
        }
        lines.push_back({{begin, end},
                         whole.substr(0, length),
                         trimmed(whole.substr(length)),
                         whole.ends_with("\r\n") ? "\r\n"
                         : whole.ends_with('\n') ? "\n"
                                                 : ""});
        begin = end;
    }
    return lines;
}

/// The length of the run of backticks or tildes that the content starts with, if it is a fence's.
size_t fenceLength(std::string_view content) {
    const size_t length = content.starts_with("```") || content.starts_with("~~~")
                              ? std::min(content.find_first_not_of(content[0]), content.size())
                              : 0;
    return length > 0 && content[0] == '`' && content.find('`', length) != npos ? 0 : length;
}

void readAttributes(std::string_view info, FigureBlock& block) {
    for (info = trimmed(info); !info.empty(); info = trimmed(info)) {
        const size_t equals = info.find('=');
        const std::string_view key = info.substr(0, std::min(equals, info.find(' ')));
        if ((key != "name" && key != "alt") || equals != key.size())
            throw PageError{block.line, fmt::format("a vecscope fence takes name=NAME and alt=\"…\", not '{}'",
                                                    shortened(key, 30))};
        info.remove_prefix(equals + 1);
        std::string& value = key == "name" ? block.name : block.alt;
        const char closing = info.starts_with('"') || info.starts_with('\'') ? info[0] : ' ';
        size_t at = closing == ' ' ? 0 : 1;
        for (value.clear(); at < info.size() && info[at] != closing; ++at)
            value += info[info.substr(at, 2) == std::string{'\\', closing} ? ++at : at];
        if (at == info.size() && closing != ' ')
            throw PageError{block.line, fmt::format("the quotes of {} are never closed", key)};
        info.remove_prefix(std::min(at + 1, info.size()));
    }
    const auto isSafe = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_' ||
               c == '.' || (c & 0x80) != 0;
    };
    if (block.name.empty() || block.name[0] == '.' || !std::ranges::all_of(block.name, isSafe) ||
        !isValidUtf8(block.name)) {
        throw PageError{
            block.line,
            fmt::format(
                "'{}' cannot name a figure: use letters, digits, '-' and '_', so that it stays in the folder figures",
                shortened(printable(block.name), 40))};
    }
}

class PageReader {
public:
    explicit PageReader(std::string_view page) : page_(page), lines_(linesOf(page)) {}

    std::vector<FigureBlock> read() {
        std::vector<FigureBlock> blocks;
        size_t itemIndent = 0;
        for (size_t i = 0; i < lines_.size(); ++i) {
            const PageLine& line = lines_[i];
            if (line.startsItem()) itemIndent = line.indent();
            else if (!line.content.empty()) itemIndent = std::min(itemIndent, line.indent());
            if (line.content.starts_with("<!--")) {
                while (i + 1 < lines_.size() && lines_[i].span.in(page_).find("-->") == npos) ++i;
            }
            // Four columns beyond its list item, a fence is itself just indented code.
            if (fenceLength(line.content) == 0 || line.indent() >= itemIndent + 4) continue;
            const size_t opening = std::exchange(i, closingOf(i, itemIndent));
            const std::string_view info = trimmed(line.content.substr(fenceLength(line.content)));
            if (info.starts_with("vecscope ") || info.starts_with("vecscope\t"))
                blocks.push_back(blockBetween(opening, i, info.substr(8)));
        }
        return blocks;
    }

private:
    [[nodiscard]] size_t closingOf(size_t opening, size_t itemIndent) const {
        const PageLine& fence = lines_[opening];
        size_t i = opening + 1;
        for (; i < lines_.size(); ++i) {
            const PageLine& line = lines_[i];
            const bool isBare = line.content.find_first_not_of(fence.content[0]) == npos && !line.startsItem() &&
                                line.quotes() == fence.quotes();
            if (isBare && line.content.size() >= fenceLength(fence.content) && line.indent() < itemIndent + 4) break;
        }
        return i;
    }

    [[nodiscard]] FigureBlock blockBetween(size_t opening, size_t closing, std::string_view info) const {
        FigureBlock block{{}, {}, {}, opening + 1, {}};
        readAttributes(info, block);
        if (closing == lines_.size()) throw PageError{block.line, "this fence is never closed"};
        std::string prefix(lines_[opening].prefix);
        std::ranges::replace_if(
            prefix, [](char c) { return c != '>' && c != '\t'; }, ' ');
        for (size_t i = opening + 1; i < closing; ++i) {
            const std::string_view whole = lines_[i].span.in(page_);
            block.scene += whole.substr(std::min(prefix.size(), whole.find_first_not_of(prefix + " ")));
        }
        block.picture = pictureEdit(block, closing, prefix);
        return block;
    }

    [[nodiscard]] Edit pictureEdit(const FigureBlock& block, size_t closing, const std::string& prefix) const {
        const std::string_view ending = lines_[block.line - 1].ending;
        const std::string picture =
            fmt::format("{0}<picture>{1}"
                        "{0}  <source media=\"(prefers-color-scheme: dark)\" srcset=\"figures/{2}.dark.svg\">{1}"
                        "{0}  <img alt=\"{3}\" src=\"figures/{2}.light.svg\">{1}"
                        "{0}</picture>",
                        prefix, ending, block.name, escapedMarkup(block.alt));
        size_t first = closing + 1;
        while (first < lines_.size() && lines_[first].content.empty()) ++first;
        // Only a picture just like ours is replaced; any other is the author's.
        const auto has = [&](size_t i, std::string_view start, std::string_view end) {
            return i < lines_.size() && lines_[i].content.starts_with(start) && lines_[i].content.ends_with(end);
        };
        if (has(first, "<picture>", "<picture>") && has(first + 1, "<source ", ".dark.svg\">") &&
            has(first + 2, "<img alt=", ".light.svg\">") && has(first + 3, "</picture>", "</picture>")) {
            return {{lines_[first].span.begin, lines_[first + 3].span.end - lines_[first + 3].ending.size()}, picture};
        }
        const size_t end = lines_[closing].span.end - lines_[closing].ending.size();
        const std::string blank = prefix.substr(0, prefix.rfind('>') + 1);
        const bool needsBlankAfter = closing + 1 < lines_.size() && !lines_[closing + 1].content.empty();
        return {
            {end, end},
            fmt::format("{0}{1}{0}{2}{3}", ending, blank, picture, needsBlankAfter ? std::string(ending) + blank : "")};
    }

    std::string_view page_;
    std::vector<PageLine> lines_;
};

} // namespace

std::vector<FigureBlock> figureBlocksOf(std::string_view page) { return PageReader(page).read(); }

} // namespace vecscope
