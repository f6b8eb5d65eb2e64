#include "import/table.hpp"

#include "import/files.hpp"
#include "language/unicode.hpp"

#include <csv.h>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>

namespace vecscope {
namespace {

struct Row {
    size_t line = 1;
    std::vector<std::string> cells; ///< Without the empty ones at its end.
};

std::optional<double> numberIn(std::string_view cell) {
    std::string plain(cell.starts_with('+') ? cell.substr(1) : cell);
    if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [end, error] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || end != plain.data() + plain.size() || cell.ends_with(',')) return std::nullopt;
    return value;
}

/// A line that starts with '#', unless that is a cell: a heading, or a spreadsheet's error such as "#N/A".
bool readsAsComment(std::string_view line, char separator) {
    if (!line.starts_with('#')) return false;
    const std::string_view cell = line.substr(1, line.find(separator) - 1);
    if (cell.empty()) return line.size() == 1;
    const bool isError = cell == "N/A" || cell == "NV" ||
                         (cell[0] >= 'A' && cell[0] <= 'Z' && cell.find(' ') == std::string_view::npos &&
                          (cell.ends_with('!') || cell.ends_with('?')));
    return !isError;
}

/// Calls `visit` for each row that has something in it and is not a comment.
void forEachRow(std::string_view text, char separator, const std::function<void(const Row&)>& visit,
                const std::function<void(size_t, std::string_view)>& onComment = {}) {
    struct Reading {
        char separator;
        Row row;
        bool complete = false;
    } reading{separator, {}};
    const auto onCell = [](void* bytes, size_t size, void* state) {
        auto& [between, row, complete] = *static_cast<Reading*>(state);
        if (size > 0 || between != ' ') row.cells.emplace_back(trimmed({static_cast<const char*>(bytes), size}));
    };
    const auto onRow = [](int, void* state) { static_cast<Reading*>(state)->complete = true; };
    const auto deliver = [&] {
        auto& cells = reading.row.cells;
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (!cells.empty()) visit(reading.row);
        cells.clear();
        reading.complete = false;
    };

    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    for (size_t at = 0; at < text.size(); ++reading.row.line) {
        const size_t lineEnd = std::min(text.find_first_of("\r\n", at), text.size());
        const size_t end = std::min(text.size(), lineEnd + (text.substr(lineEnd, 2) == "\r\n" ? 2 : 1));
        const bool isComment = reading.row.cells.empty() && readsAsComment(text.substr(at, lineEnd - at), separator);
        std::string line(text.substr(at, end - at));
        if (isComment && onComment) onComment(reading.row.line, line);
        // Columns that are lined up by eye may have tabs among their spaces.
        if (separator == ' ') std::ranges::replace(line, '\t', ' ');
        if (!isComment) csv_parse(&parser, line.data(), line.size(), onCell, onRow, &reading);
        if (end == text.size()) csv_fini(&parser, onCell, onRow, &reading);
        if (reading.complete) deliver();
        at = end;
    }
}

size_t numberCount(const Row& row) {
    return static_cast<size_t>(
        std::ranges::count_if(row.cells, [](const std::string& cell) { return numberIn(cell).has_value(); }));
}

/// The first rows, split by one separator, and how well they read as a table.
struct Sample {
    char separator = ',';
    std::vector<Row> rows;
    long score = 0;
};

Sample bestSample(std::string_view text) {
    constexpr size_t sampleBytes = 1U << 16U;
    const std::string_view start = text.substr(0, text.find('\n', sampleBytes));
    std::optional<Sample> best;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        Sample sample{separator, {}, 0};
        forEachRow(start, separator, [&](const Row& row) {
            const auto numbers = static_cast<long>(numberCount(row));
            if (numbers >= 2)
                sample.score += std::max(1L, 4 * numbers - 3 * (static_cast<long>(row.cells.size()) - numbers));
            sample.rows.push_back(row);
        });
        if (!best || sample.score > best->score) best = std::move(sample);
    }
    return *best;
}

/// "x" for " X (m)", "pos_x" and "Position.X".
std::string coordinateName(const std::string& heading) {
    std::string name = lowercase(trimmed(std::string_view(heading).substr(0, heading.find_first_of("(["))));
    const size_t joint = name.find_last_of("_. ");
    if (joint == std::string::npos) return name;
    return joint + 2 == name.size()         ? name.substr(joint + 1)
           : name.find_first_of("_. ") == 1 ? name.substr(0, 1)
                                            : name;
}

bool isIndexHeading(const std::string& heading) {
    constexpr std::array<std::string_view, 13> names{"",   "#",   "i",   "n",     "id",     "no",        "no.",
                                                     "nr", "idx", "row", "index", "number", "unnamed: 0"};
    return std::ranges::find(names, lowercase(heading)) != names.end();
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, …
bool countsUp(const std::vector<std::string>& cells) {
    const bool fromOne = !cells.empty() && cells[0] == "1";
    for (size_t i = 0; i < cells.size(); ++i) {
        if (cells[i] != std::to_string(i + (fromOne ? 1 : 0))) return false;
    }
    return true;
}

bool isDigits(const std::string& cell) { return cell.find_first_not_of("0123456789") == std::string::npos; }

/// A spreadsheet's row of sums is not a point.
bool isTotal(const Row& row) {
    constexpr std::array<std::string_view, 5> names{"total", "totals", "total:", "grand total", "sum"};
    return std::ranges::find(names, lowercase(row.cells[0])) != names.end();
}

class TableReader {
public:
    TableReader(std::string_view text, std::string name)
        : text_(text), name_(std::move(name)), sample_(bestSample(text)) {}

    Table read() {
        findData();
        chooseColumns();
        Table table{columns_.size(), {}};
        forEachRow(
            text_, sample_.separator,
            [&](const Row& row) {
                if (row.line >= data_.front().line && !isTotal(row)) append(row, table);
            },
            [&](size_t line, std::string_view comment) { checkComment(line, comment); });
        if (commaLine_ != 0 && pointLine_ != 0) {
            fail(std::max(commaLine_, pointLine_),
                 "some numbers have a decimal point and others a comma; use one, and no thousands separators");
        }
        if (commaLine_ != 0 && !commaIsDecimal_ && sample_.separator != ';') {
            fail(commaLine_, "the comma in a number such as 1,234 may mark decimals or thousands; save the numbers "
                             "with a decimal point");
        }
        return table;
    }

private:
    [[noreturn]] void fail(size_t line, std::string_view message) const {
        throw FileError(fmt::format("{}:{}: {}", name_, line, message));
    }

    /// Where the first column holds names, a row that is named "#1" looks like one that is commented out.
    void checkComment(size_t line, std::string_view comment) const {
        if (numberIn(data_.front().cells[0]) || comment.starts_with("# ")) return;
        forEachRow(comment.substr(1), sample_.separator, [&](const Row& row) {
            const auto isNumber = [&](size_t index) { return index < row.cells.size() && numberIn(row.cells[index]); };
            if (std::ranges::all_of(columns_, isNumber))
                fail(line, "this may be a row or a comment; put quotes round its name, or a space after the '#'");
        });
    }

    void findData() {
        const auto& rows = sample_.rows;
        const size_t needed = sample_.score > 0 ? 2 : 1;
        auto first = std::ranges::find_if(rows, [&](const Row& row) { return numberCount(row) >= needed; });
        if (first == rows.end()) throw FileError(fmt::format("'{}' has no rows of numbers", name_));
        // pandas heads unnamed columns with 0, 1, 2, … and its index with nothing.
        if (first->cells[0].empty() && first + 1 != rows.end() && !first[1].cells[0].empty() &&
            countsUp({first->cells.begin() + 1, first->cells.end()}))
            ++first;
        if (first != rows.begin()) header_ = *(first - 1);
        data_.assign(first, rows.end());
    }

    [[nodiscard]] std::vector<std::string> column(size_t index) const {
        std::vector<std::string> cells;
        for (const Row& row : data_) cells.push_back(index < row.cells.size() ? row.cells[index] : "");
        return cells;
    }

    void chooseColumns() {
        for (const std::string_view axis : {"x", "y", "z", "w"}) {
            const auto isAxis = [&](const std::string& heading) { return coordinateName(heading) == axis; };
            const auto isExact = [&](const std::string& heading) { return lowercase(heading) == axis; };
            const auto exact = std::ranges::find_if(header_.cells, isExact);
            const auto found = exact != header_.cells.end() ? exact : std::ranges::find_if(header_.cells, isAxis);
            if (found == header_.cells.end()) break;
            if (exact != header_.cells.end() ? std::ranges::count_if(header_.cells, isExact) > 1
                                             : std::ranges::count_if(header_.cells, isAxis) > 1) {
                fail(header_.line,
                     fmt::format("several columns could be {}; head only the one that is meant with '{}'", axis, axis));
            }
            columns_.push_back(static_cast<size_t>(found - header_.cells.begin()));
        }
        for (const Row& row : data_) width_ = std::max(width_, row.cells.size());
        if (columns_.size() >= 2) {
            width_ = header_.cells.size();
            return;
        }
        width_ = std::min(width_, std::max(data_.front().cells.size(), header_.cells.size()));
        columns_.clear();
        const bool hasHeader = header_.cells.size() == width_;
        for (size_t index = 0; index < width_; ++index) {
            const auto cells = column(index);
            if (numberCount({0, cells}) == 0) continue;
            if (index == 0 && width_ > 1 && hasHeader && isIndexHeading(header_.cells[0])) continue;
            if (index == 0 && width_ == 4 && cells.size() >= 3 && countsUp(cells)) {
                fail(data_.front().line, "the first column may be a row number or a coordinate; head the columns, such "
                                         "as id,x,y,z or x,y,z,w");
            }
            columns_.push_back(index);
        }
        if (columns_.empty()) throw FileError(fmt::format("'{}' has no columns of coordinates", name_));
        if (sample_.separator == ',' && width_ == 2 && header_.cells.size() == 1 &&
            coordinateName(header_.cells[0]).size() == 1 && std::ranges::all_of(column(1), isDigits)) {
            fail(data_.front().line, "this may be two columns, or one with decimal commas; head each column, or save "
                                     "the numbers with a decimal point");
        }
        // A first row with a slip in it must not pass for a header.
        if (hasHeader && numberCount(header_) > 0 && !header_.cells[0].empty()) {
            Table ignored;
            append(header_, ignored);
        }
    }

    void append(const Row& row, Table& table) {
        if (row.cells.size() > width_) {
            fail(row.line,
                 fmt::format("this row has {} cells, but the table has {} columns", row.cells.size(), width_));
        }
        for (const size_t index : columns_) {
            if (index >= row.cells.size() || row.cells[index].empty())
                fail(row.line, fmt::format("column {} is empty", index + 1));
            const std::string& cell = row.cells[index];
            const auto number = numberIn(cell);
            if (!number) {
                const bool isGrouped =
                    cell.find_first_not_of("+-0123456789.,' ") == std::string::npos && cell.size() > 4;
                fail(row.line, fmt::format("'{}' in column {} is not a number{}", shortened(cell, 30), index + 1,
                                           isGrouped ? "; save it without thousands separators" : ""));
            }
            if (const size_t comma = cell.find(','); comma != std::string::npos) {
                if (commaLine_ == 0) commaLine_ = row.line;
                commaIsDecimal_ =
                    commaIsDecimal_ || cell.size() - comma != 4 || std::abs(*number) < 1 || std::abs(*number) >= 1000;
            }
            if (pointLine_ == 0 && cell.find('.') != std::string::npos) pointLine_ = row.line;
            table.numbers.push_back(*number);
        }
    }

    std::string_view text_;
    std::string name_;
    Sample sample_;
    Row header_;
    std::vector<Row> data_;
    std::vector<size_t> columns_;
    size_t width_ = 0;
    size_t commaLine_ = 0;
    size_t pointLine_ = 0;
    bool commaIsDecimal_ = false;
};

} // namespace

Table parseTable(std::string_view text, const std::string& name) {
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    return TableReader(text, name).read();
}

} // namespace vecscope
