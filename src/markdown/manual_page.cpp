#include "markdown/manual_page.hpp"

#include "base/unicode.hpp"
#include "markdown/code_fences.hpp"

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

using BlockKind = ManualBlock::Kind;
constexpr size_t nowhere = std::string_view::npos;

void addWords(ManualText& runs, std::string_view words, const ManualRun& manner) {
    const auto isAlike = [&](const ManualRun& run) {
        return run.isCode == manner.isCode && run.isBold == manner.isBold && run.link == manner.link;
    };
    if (runs.empty() || !isAlike(runs.back())) runs.push_back(manner);
    runs.back().text += words;
}

/// Each of these reads one construct at the start of the text. It gives its length, or 0 if there is none.
size_t readCodeSpan(std::string_view text, ManualRun manner, ManualText& runs) {
    const size_t ticks = std::min(text.find_first_not_of('`'), text.size());
    for (size_t at = text.find('`', ticks); ticks > 0 && at != nowhere;) {
        const size_t end = std::min(text.find_first_not_of('`', at), text.size());
        manner.isCode = true;
        if (end - at == ticks) {
            addWords(runs, trimmed(text.substr(ticks, at - ticks)), manner);
            return end;
        }
        at = text.find('`', end);
    }
    return 0;
}

void readInline(std::string_view text, ManualRun manner, ManualText& runs);

size_t closingBracketIn(std::string_view text) {
    int depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[') ++depth;
        if (text[at] == ']' && --depth == 0) return at;
    }
    return nowhere;
}

size_t readLinkOrPicture(std::string_view text, ManualRun manner, ManualText& runs) {
    if (text.starts_with("<img ")) return std::min(text.find('>'), text.size() - 1) + 1;
    const bool isPicture = text.starts_with("![");
    const size_t middle = isPicture || text.starts_with('[') ? closingBracketIn(text) : nowhere;
    const size_t end = middle != nowhere && text.substr(middle).starts_with("](") ? text.find(')', middle) : nowhere;
    if (end == nowhere) return 0;
    manner.link = text.substr(middle + 2, end - middle - 2);
    if (!isPicture) readInline(text.substr(1, middle - 1), manner, runs);
    return end + 1;
}

void readInline(std::string_view text, ManualRun manner, ManualText& runs) {
    constexpr std::string_view escapable = "\\`*_{}[]()<>#|$";
    while (!text.empty()) {
        size_t length = readCodeSpan(text, manner, runs);
        if (length == 0) length = readLinkOrPicture(text, manner, runs);
        if (length == 0 && text.starts_with("**")) {
            manner.isBold = !manner.isBold;
            length = 2;
        }
        if (length == 0) {
            length = text.size() > 1 && text[0] == '\\' && escapable.find(text[1]) != nowhere ? 2 : 1;
            addWords(runs, text.substr(length - 1, 1), manner);
        }
        text.remove_prefix(length);
    }
}

ManualText runsOf(std::string_view text) {
    ManualText runs;
    readInline(trimmed(text), {}, runs);
    return runs;
}

std::vector<ManualText> cellsOfRow(std::string_view row) {
    std::vector<ManualText> cells;
    std::string cell;
    for (const char c : row.substr(1)) {
        if (c != '|') cell += c;
        else if (cell.ends_with('\\')) cell.back() = c;
        else cells.push_back(runsOf(std::exchange(cell, {})));
    }
    return cells;
}

/// A column that held only pictures has nothing left but its head.
void dropEmptyColumns(std::vector<std::vector<ManualText>>& rows) {
    for (size_t column = rows[0].size(); column-- > 0 && rows[0].size() > 1;) {
        if (std::any_of(rows.begin() + 1, rows.end(), [&](const auto& row) { return !row[column].empty(); })) continue;
        for (auto& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
}

bool startsListItem(std::string_view line) {
    const size_t digits = line.find_first_not_of("0123456789");
    return line.starts_with("- ") || (digits > 0 && digits != nowhere && line.substr(digits).starts_with(". "));
}

class ManualReader {
public:
    std::vector<ManualBlock> read(std::string_view page) {
        const std::vector<PageLine> lines = linesOfPage(page);
        const std::vector<CodeFence> fences = codeFencesOf(page, lines, SiteGenerator::GitHub);
        for (size_t index = 0; index < lines.size(); ++index) {
            const auto fence = std::ranges::find(fences, index, &CodeFence::opening);
            if (fence == fences.end() || fence->standing != CodeFence::Standing::Fence) {
                addLine(trimmed(lines[index].span.in(page)));
                continue;
            }
            endText();
            const bool isScene = fence->info.starts_with("scene") || fence->info.starts_with("vecscope");
            blocks_.push_back({isScene ? BlockKind::Scene : BlockKind::Code, {{.text = fence->code, .isCode = true}}});
            index = fence->closing.value_or(lines.size());
        }
        endText();
        for (ManualBlock& block : blocks_) {
            if (block.kind == BlockKind::Table) dropEmptyColumns(block.rows);
        }
        return std::move(blocks_);
    }

private:
    void endText() {
        const BlockKind kind = startsListItem(text_) ? BlockKind::Item : BlockKind::Paragraph;
        if (text_.starts_with("- ")) text_.replace(0, 1, "•");
        if (ManualText runs = runsOf(std::exchange(text_, {})); !runs.empty())
            blocks_.push_back({kind, std::move(runs)});
    }

    void addRow(std::string_view line) {
        if (!std::exchange(isInTable_, true)) blocks_.push_back({BlockKind::Table});
        if (line.find_first_not_of("|-: ") == nowhere && !blocks_.back().rows.empty()) return;
        auto& rows = blocks_.back().rows;
        rows.push_back(cellsOfRow(line));
        rows.back().resize(std::max<size_t>(rows[0].size(), 1));
    }

    void addLine(std::string_view line) {
        const size_t level = std::min(line.find_first_not_of('#'), line.size());
        const bool isHeading = level > 0 && line.substr(level).starts_with(' ');
        const bool isRow = line.starts_with('|');
        isInTable_ = isInTable_ && isRow;
        if (line.empty() || isHeading || isRow || line.starts_with('<') || startsListItem(line)) endText();
        if (isHeading) blocks_.push_back({BlockKind::Heading, runsOf(line.substr(level)), level});
        else if (isRow) addRow(line);
        else if (!line.empty() && !line.starts_with('<')) text_.append(line).append(" ");
    }

    std::vector<ManualBlock> blocks_;
    std::string text_; ///< Of the paragraph or item that is not yet ended.
    bool isInTable_ = false;
};

} // namespace

std::vector<ManualBlock> readManualPage(std::string_view page) { return ManualReader().read(page); }

std::string plainTextOf(const ManualText& text) {
    std::string plain;
    for (const ManualRun& run : text) plain += run.text;
    return plain;
}

std::string anchorOf(const ManualText& heading) {
    std::string anchor;
    for (const char c : lowercase(plainTextOf(heading))) {
        if (c == ' ' || c == '-') anchor += '-';
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_') anchor += c;
    }
    return anchor;
}

} // namespace vecscope
