#include "import/printed/table.hpp"

#include "import/printed/fields.hpp"
#include "import/printed/text.hpp"
#include "import/tables/table_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope::printed {
namespace {

constexpr std::string_view usualAxes = "xyzw";
constexpr char otherColumn = '?';

struct ColumnHeader {
    std::string axes; ///< For each column its axis, or else otherColumn. Empty if there is no header.
    bool mayBeProse = false;
};

ColumnHeader headerAbove(const Item& first, const Origin& origin) {
    constexpr size_t reach = 400;
    const PrintedToken& token = origin.tokens[first.first];
    if (!first.label.empty() || token.column > reach) return {};
    const size_t lineStart = token.offset - token.column;
    std::string_view line = origin.text.substr(0, lineStart).substr(lineStart - std::min(lineStart, reach));
    // A rule may lie between a header and its rows.
    line = line.substr(0, line.find_last_not_of("\r\n\t -+|:") + 1);
    line.remove_prefix(line.find_last_of("\r\n") + 1);
    line.remove_prefix(pastAll(line, 0, "#%/| \t"));
    const size_t mark = line.find_first_of("\t,;|");
    const char separator = mark == std::string_view::npos || line[mark] == '\t' ? ' ' : line[mark];
    ColumnHeader header;
    bool hasData = holds(line, "=");
    forEachRow(line, separator, [&](const TableRow& row) {
        hasData = hasData || numberCount(row.cells) > 0;
        for (const std::string& cell : row.cells) {
            if (separator == ' ' && (cell.starts_with('(') || cell.starts_with('['))) continue;
            std::string name = coordinateName(cell);
            if (name.starts_with('q')) name.erase(0, 1);
            header.axes += isAxis(name) ? name[0] : otherColumn;
        }
    });
    const auto others = static_cast<size_t>(std::ranges::count(header.axes, otherColumn));
    const auto named = std::ranges::count_if(usualAxes, [&](char axis) { return holds(header.axes, {&axis, 1}); });
    header.mayBeProse = others > 0 && (mark == std::string_view::npos || line.substr(mark).starts_with(", "));
    return hasData || named < 2 ? ColumnHeader{} : header;
}

/// The blanks and separators before a number, within its line.
std::string_view gapBefore(const Item& number, const Origin& origin) {
    const std::string_view before = origin.text.substr(0, origin.tokens[number.first].offset);
    return before.substr(before.find_last_not_of(" \t,;\"") + 1);
}

/// Where each number of a line starts, on a screen with these tab stops. With none, how many tabs come before it.
std::vector<size_t> placesOf(const Cells& line, size_t tabWidth, const Origin& origin) {
    std::vector<size_t> places;
    size_t place = 0;
    for (const Item* number : line) {
        for (const char c : gapBefore(*number, origin)) {
            if (tabWidth == 0) place += c == '\t' ? 1 : 0;
            else place += c == '\t' ? tabWidth - place % tabWidth : 1;
        }
        places.push_back(place);
        if (tabWidth > 0) place += number->endColumn - number->column;
    }
    return places;
}

/// Whether all lines have their numbers in the same places.
bool linesUp(const Grid& lines, size_t tabWidth, const Origin& origin) {
    // Beside a name, the first line is indented in another way than the rest.
    const bool followsName = !lines[0][0]->label.empty() || !lines[0][0]->startsLine();
    const auto places = [&](const Cells& line) {
        std::vector<size_t> all = placesOf(line, tabWidth, origin);
        const size_t indent = followsName ? all[0] : 0;
        for (size_t& place : all) place -= indent;
        return all;
    };
    const std::vector<size_t> first = places(lines[0]);
    return std::ranges::all_of(lines, [&](const Cells& line) { return places(line) == first; });
}

bool mayHaveEmptyCells(const Grid& lines, const Origin& origin) {
    bool hasTabs = false;
    for (const Cells& line : lines) {
        for (const Item* number : line) {
            const std::string_view gap = gapBefore(*number, origin);
            const auto marks = std::ranges::count(gap, ',') + std::ranges::count(gap, ';');
            if (marks > (number->startsLine() ? 0 : 1)) return true;
            hasTabs = hasTabs || (number != line[0] && holds(gap, "\t"));
        }
    }
    if (!hasTabs) return false;
    if (lines.size() > 1) {
        // Cells may line up by chance, but a program that pads with tabs ends all its lines alike.
        const auto endsInTab = [&](const Cells& line) {
            return origin.text[origin.tokens[line.back()->end].offset - 1] == '\t';
        };
        const bool endAlike = std::ranges::all_of(lines, endsInTab) || std::ranges::none_of(lines, endsInTab);
        return !linesUp(lines, 0, origin) && !(endAlike && (linesUp(lines, 8, origin) || linesUp(lines, 4, origin)));
    }
    // One line has nothing to line up with, but a program puts as many tabs after each number.
    const std::vector<size_t> tabs = placesOf(lines[0], 0, origin);
    const size_t step = tabs.size() > 2 ? tabs[1] - tabs[0] : 1;
    const auto isUneven = [&](size_t a, size_t b) { return b - a != step && std::max(b - a, step) > 1; };
    return std::ranges::adjacent_find(tabs, isUneven) != tabs.end();
}

} // namespace

MaybeReading readByHeader(const Grid& lines, const Clues& clues, const Origin& origin) {
    const std::string axes = headerAbove(*lines[0][0], origin).axes;
    const std::string_view wanted = usualAxes.substr(0, lines[0].size());
    if (axes.size() != lines[0].size() || axes == wanted || !std::ranges::is_permutation(axes, wanted))
        return std::nullopt;
    Grid rows;
    for (const Cells& line : lines) {
        Cells& row = rows.emplace_back();
        for (const char axis : wanted) row.push_back(line[axes.find(axis)]);
    }
    Reading reading = rows.size() == 1 && wanted == usualAxes ? readFourComponents(rows[0], clues) : matrixOf(rows);
    if (reading.kind != ValueKind::Quaternion)
        reading.remark = fmt::format("put in the order {} by its header", fmt::join(wanted, ", "));
    return reading;
}

void doubtColumns(Reading& reading, const Grid& lines, bool followsHeader, const Origin& origin) {
    const ColumnHeader header = headerAbove(*lines[0][0], origin);
    const size_t width = lines[0].size();
    std::string axes = header.axes;
    // The names of the rows have a heading too.
    if (!lines[0][0]->startsLine() && axes.size() > width && axes[0] == otherColumn) axes.erase(0, 1);
    const bool isShort = axes.size() > width && !header.mayBeProse && isAxis(axes.substr(width, 1));
    if (isShort || (axes.size() != width && mayHaveEmptyCells(lines, origin)))
        reading.doubt("may have empty cells, so its numbers may be in the wrong columns");
    if (followsHeader || (header.mayBeProse && axes.size() != width)) return;
    for (size_t i = 0; i < std::min(axes.size(), usualAxes.size()); ++i) {
        // The w of "x y w h" is a width, and a point of the plane has its w third.
        if (axes[i] != otherColumn && axes[i] != usualAxes[i] && !axes.starts_with("xyw"))
            return reading.doubt(fmt::format("was read in the order printed, but its header has {} in column {}",
                                             axes[i], i + 1 + header.axes.size() - axes.size()));
    }
}

} // namespace vecscope::printed
