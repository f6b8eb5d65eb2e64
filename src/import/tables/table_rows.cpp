#include "import/tables/table_rows.hpp"

#include "base/unicode.hpp"

#include <csv.h>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <memory>

namespace vecscope {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

bool isSpreadsheetError(std::string_view cell) {
    return cell == "#N/A" || cell == "#NV" ||
           (cell.size() > 2 && cell[0] == '#' && cell[1] >= 'A' && cell[1] <= 'Z' &&
            cell.find(' ') == std::string_view::npos && (cell.ends_with('!') || cell.ends_with('?')));
}

/// A line that starts with '#', unless that is a cell: a heading, or a spreadsheet's error such as "#N/A".
bool readsAsComment(std::string_view line, char separator) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (!line.starts_with('#')) return false;
    const std::string_view cell = line.substr(0, line.find(separator));
    return cell == "#" ? separator == ' ' || line == "#" : !isSpreadsheetError(cell);
}

/// Feeds libcsv line by line, so that a row knows its line.
class RowSplitter {
public:
    RowSplitter(char separator, const std::function<void(const TableRow&)>& visit)
        : separator_(separator), visit_(visit) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    }
    RowSplitter(const RowSplitter&) = delete;
    RowSplitter& operator=(const RowSplitter&) = delete;
    ~RowSplitter() { csv_free(&parser_); }

    void split(std::string_view text) {
        std::string line;
        for (; row_.offset < text.size(); ++row_.line) {
            const std::string_view rest = text.substr(row_.offset);
            const auto length = static_cast<size_t>(
                std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin());
            line = rest.substr(0, length);
            // Columns that are lined up by eye may have tabs among their spaces.
            if (separator_ == ' ') std::ranges::replace(line, '\t', ' ');
            if (!isWithinQuotes_) row_.isComment = readsAsComment(line, separator_);
            line += '\n';
            const size_t end = row_.offset + length + (rest.substr(length, 2) == "\r\n" ? 2 : 1);
            csv_parse(&parser_, line.data(), line.size(), onCell, onRow, this);
            // A quote in a comment does not reach past its line.
            if (end >= text.size() || row_.isComment) csv_fini(&parser_, onCell, onRow, this);
            isWithinQuotes_ = !isComplete_ && !trimmed(line).empty();
            if (isComplete_) deliver();
            row_.offset = end;
        }
    }

private:
    static void onCell(void* bytes, size_t size, void* state) {
        auto& self = *static_cast<RowSplitter*>(state);
        if (size > 0 || self.separator_ != ' ')
            self.row_.cells.emplace_back(trimmed({static_cast<const char*>(bytes), size}));
    }
    static void onRow(int, void* state) { static_cast<RowSplitter*>(state)->isComplete_ = true; }

    void deliver() {
        auto& cells = row_.cells;
        if (separator_ == ' ' && !row_.isComment) {
            const auto remark = std::ranges::find(cells, "#");
            if (remark != cells.end() && remark != cells.begin() && numberInCell(remark[-1]))
                cells.erase(remark, cells.end());
        }
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (!cells.empty()) visit_(row_);
        cells.clear();
        isComplete_ = false;
    }

    char separator_;
    const std::function<void(const TableRow&)>& visit_;
    csv_parser parser_{};
    TableRow row_;
    bool isComplete_ = false;
    bool isWithinQuotes_ = false;
};

} // namespace

void forEachRow(std::string_view text, char separator, const std::function<void(const TableRow&)>& visit) {
    RowSplitter(separator, visit).split(text);
}

TableSample sampleOfTable(std::string_view text) {
    constexpr size_t sampleBytes = 1U << 16U;
    const std::string_view start = text.substr(0, text.find_first_of("\r\n", sampleBytes));
    TableSample best;
    std::pair<std::ptrdiff_t, std::ptrdiff_t> bestScore{-1, 0};
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        TableSample sample{separator};
        // Rows of numbers decide. Where there are none, the cells that were meant as numbers still tell the columns.
        std::pair<std::ptrdiff_t, std::ptrdiff_t> score{0, 0};
        forEachRow(start, separator, [&](const TableRow& row) {
            const auto numbers = static_cast<std::ptrdiff_t>(numberCount(row.cells));
            const auto others = static_cast<std::ptrdiff_t>(row.cells.size()) - numbers;
            const auto isMeant = [](const std::string& cell) {
                return numberInCell(cell) || resemblesNumber(cell) || marksMissingValue(cell) ||
                       coordinateName(cell).size() == 1;
            };
            if (numbers >= 2 && !row.isComment) score.first += std::max<std::ptrdiff_t>(1, 4 * numbers - 3 * others);
            else if (const auto meant = std::ranges::count_if(row.cells, isMeant);
                     meant >= 2 && (separator != ' ' || numbers >= 2))
                score.second += meant;
            (row.isComment ? sample.comments : sample.rows).push_back(row);
        });
        sample.hasColumns = score.first > 0;
        if (sample.hasColumns) score.second = 0;
        if (score > bestScore) std::tie(best, bestScore) = std::pair(std::move(sample), score);
    }
    return best;
}

std::optional<double> numberInCell(std::string_view cell) {
    constexpr std::string_view minusSign = "−";
    const bool hasMinusSign = cell.starts_with(minusSign);
    size_t signLength = cell.starts_with('+') ? 1 : 0;
    if (hasMinusSign) signLength = minusSign.size();
    cell.remove_prefix(signLength);
    if (cell.ends_with(',') || (signLength > 0 && cell.starts_with('-'))) return std::nullopt;
    for (const char mark : {'.', ','}) {
        double value = 0;
        const auto [end, error] =
            fast_float::from_chars_advanced(cell.data(), cell.data() + cell.size(), value,
                                            fast_float::parse_options(fast_float::chars_format::general, mark));
        if (error == std::errc() && end == cell.data() + cell.size()) return hasMinusSign ? -value : value;
    }
    return std::nullopt;
}

size_t numberCount(const std::vector<std::string>& cells) {
    return static_cast<size_t>(
        std::ranges::count_if(cells, [](const std::string& cell) { return numberInCell(cell).has_value(); }));
}

bool marksMissingValue(std::string_view cell) {
    constexpr std::array<std::string_view, 10> marks{"na",  "n/a",     "<na>", "null", "none",
                                                     "nil", "missing", "-",    "--",   "?"};
    return isSpreadsheetError(cell) || std::ranges::find(marks, lowercase(cell)) != marks.end();
}

bool resemblesNumber(std::string_view cell) {
    const size_t begin = cell.find_first_of(decimalDigits);
    if (begin == std::string_view::npos) return false;
    const size_t end = std::min(cell.find_first_not_of("0123456789.,' ", begin), cell.size());
    const std::string_view before = cell.substr(0, begin);
    const std::string_view digits = cell.substr(begin, end - begin);
    const std::string_view after = cell.substr(end);
    const bool isDottedDate = std::ranges::count(digits, '.') > 1 && digits.find(',') == std::string_view::npos;
    if (isDottedDate) return false;
    // "pos[0]" and "pos(1)" are headings.
    const bool isIndexed = before.size() > 1 && (after == "]" || after == ")") &&
                           digits.find_first_not_of(decimalDigits) == std::string_view::npos;
    if (isIndexed && lowercase(before)[0] >= 'a' && lowercase(before)[0] <= 'z') return false;
    if (before.ends_with('(') || before.ends_with("(-") || before.ends_with('[') || before.ends_with("[-"))
        return before.find(' ') == std::string_view::npos;
    if (before.find_first_not_of("+-−–.$€£ ") != std::string_view::npos) return false;
    if (after.starts_with('/')) return after.find_first_not_of(decimalDigits, 1) == std::string_view::npos;
    if (after.starts_with(':') || (after.starts_with('-') && after.size() > 1)) return false;
    // "1A" and "2nd" may be names. With a fraction or a sign, what follows the digits is a unit.
    const bool isWord = !after.empty() && lowercase(after)[0] >= 'a' && lowercase(after)[0] <= 'z';
    constexpr std::array<std::string_view, 8> units{"m", "cm", "mm", "km", "in", "ft", "px", "f"};
    return !isWord || std::ranges::find(units, after) != units.end() || !before.empty() ||
           digits.find_first_of(".,") != std::string_view::npos;
}

std::string coordinateName(std::string_view heading) {
    heading.remove_prefix(std::min(heading.find_first_not_of("/%# "), heading.size()));
    std::string name = lowercase(trimmed(heading.substr(0, heading.find_first_of("(["))));
    const size_t joint = name.find_last_of("_. ");
    if (joint == std::string::npos) return name;
    if (joint + 2 == name.size()) return name.substr(joint + 1);
    return name.find_first_of("_. ") == 1 ? name.substr(0, 1) : name;
}

} // namespace vecscope
