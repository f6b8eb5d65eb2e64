#include "import/tables/table.hpp"

#include "base/unicode.hpp"
#include "import/tables/table_rows.hpp"
#include "system/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace vecscope {
namespace {

using Cells = std::vector<std::string>;

bool isIndexHeading(const std::string& heading) {
    constexpr std::array<std::string_view, 13> names{"",   "#",   "i",   "n",     "id",     "no",        "no.",
                                                     "nr", "idx", "row", "index", "number", "unnamed: 0"};
    return std::ranges::find(names, lowercase(heading)) != names.end();
}

/// Whether the cells are 0, 1, 2, … or 1, 2, 3, …, in any notation.
bool countsUp(const Cells& cells) {
    const bool fromOne = !cells.empty() && numberInCell(cells[0]) == 1;
    for (size_t i = 0; i < cells.size(); ++i) {
        if (numberInCell(cells[i]) != static_cast<double>(i + (fromOne ? 1 : 0))) return false;
    }
    return true;
}

bool isDigits(const std::string& cell) { return cell.find_first_not_of("0123456789") == std::string::npos; }

bool isBadNumber(const std::string& cell) {
    return !numberInCell(cell) && (resemblesNumber(cell) || marksMissingValue(cell));
}

/// A spreadsheet's row of sums is not a point.
bool isTotal(const TableRow& row) {
    constexpr std::array<std::string_view, 5> names{"total", "totals", "total:", "grand total", "sum"};
    return (row.cells[0].empty() || row.cells[0][0] > '9') &&
           std::ranges::find(names, lowercase(row.cells[0])) != names.end();
}

/// A row of statistics is not one either, though a point could have such a name.
bool isStatistic(const TableRow& row) {
    constexpr std::array<std::string_view, 9> names{"average", "averages", "avg",     "mean",    "median",
                                                    "std",     "stdev",    "std dev", "subtotal"};
    const std::string_view name = row.cells[0];
    return !name.empty() && name[0] > '9' &&
           std::ranges::find(names, lowercase(name.substr(0, name.find_last_not_of(":.") + 1))) != names.end();
}

/// MATLAB's "1.0e+03 *", which all the numbers below it share.
std::optional<double> commonFactorIn(const TableRow& row) {
    if (!row.cells.back().ends_with('*')) return std::nullopt;
    const std::string line = fmt::format("{}", fmt::join(row.cells, " "));
    return numberInCell(trimmed(std::string_view(line).substr(0, line.size() - 1)));
}

bool hasDecimalMark(const std::string& cell) {
    return numberInCell(cell) && cell.find_first_of(".,") != std::string::npos;
}

/// 0 for a heading that names x, 1 for y, 2 for z, and npos for any other.
size_t axisOfHeading(const std::string& heading) {
    const std::string name = coordinateName(heading);
    return name.size() == 1 ? std::string_view("xyz").find(name) : std::string_view::npos;
}

std::optional<size_t> columnOfAxis(const Cells& headings, std::string_view axis) {
    const auto found = std::ranges::find(headings, axis, coordinateName);
    return found != headings.end() ? std::optional<size_t>(found - headings.begin()) : std::nullopt;
}

bool namesAxes(const TableRow& row) { return columnOfAxis(row.cells, "x") && columnOfAxis(row.cells, "y"); }

/// Under a header: "m, m, m", "(mm)" or "float".
bool isRowOfUnits(const TableRow& row) {
    return numberCount(row.cells) == 0 && std::ranges::none_of(row.cells, [](const std::string& cell) {
               return resemblesNumber(cell) || (marksMissingValue(cell) && cell[0] != '-');
           });
}

/// Between blanks, the "(m)" of "x (m)" is a word of its own.
bool isUnitInBrackets(const std::string& word) { return word.starts_with('(') || word.starts_with('['); }

/// The words of "# columns: x (m), y (m)" that head a column.
Cells headingsInComment(const TableRow& comment, bool splitsAtBlanks) {
    std::string text = fmt::format("{}", fmt::join(comment.cells, splitsAtBlanks ? " " : "\t"));
    text.erase(0, text.find_first_not_of("# \t"));
    if (const size_t colon = text.find(": "); colon != std::string::npos) text.erase(0, colon + 2);
    if (splitsAtBlanks)
        std::ranges::replace_if(
            text, [](char c) { return c == ',' || c == ';'; }, ' ');
    Cells headings;
    forEachRow(text, splitsAtBlanks ? ' ' : '\t', [&](const TableRow& row) { headings = row.cells; });
    std::erase_if(headings, isUnitInBrackets);
    return headings;
}

class TableReader {
public:
    TableReader(std::string_view text, std::string name, RowsAre use)
        : text_(text), name_(std::move(name)), use_(use), sample_(sampleOfTable(text)) {}

    Table read(const std::function<void(float)>& onProgress) {
        findCommonFactor();
        findData();
        if (!namesAxes(header_)) findHeaderInComments();
        if (header_.cells.size() != data_.front().cells.size()) judgeColumnNumbers();
        for (const TableRow& row : data_) width_ = std::max(width_, row.cells.size());
        if (!chooseNamedColumns()) chooseColumnsOfNumbers();
        table_.columns = columns_.size() + (missingAxis_ ? 1 : 0);
        size_t rows = 0;
        forEachRow(text_, sample_.separator, [&](const TableRow& row) {
            if (onProgress && row.line % (1U << 16U) == 0)
                onProgress(static_cast<float>(row.offset) / static_cast<float>(text_.size()));
            if (row.isComment && (!namesStartWithHash_ || !isWholeRow(row))) return checkComment(row);
            if (row.line < data_.front().line || isTotal(row)) return;
            if (rows > 0 && isStatistic(row))
                return warn(row.line, fmt::format("the row '{}' is passed over; if it is data, give it another name",
                                                  row.cells[0]));
            if (++rows > mostTableRows) fail(row.line, "there are more than 20 million rows, which is the limit");
            append(row);
        });
        checkDecimalMarks();
        checkLoneNumbers(rows);
        return std::move(table_);
    }

private:
    [[noreturn]] void fail(size_t line, std::string_view message) const {
        throw FileError(fmt::format("{}:{}: {}", name_, line, message));
    }

    void warn(size_t line, std::string_view message) {
        constexpr size_t mostWarnings = 5;
        if (table_.warnings.size() < mostWarnings)
            table_.warnings.push_back(fmt::format("{}:{}: {}", name_, line, message));
    }

    /// Whether a line that starts with '#' would do as a row whose name starts so.
    [[nodiscard]] bool isWholeRow(const TableRow& row) const {
        return row.cells.size() <= width_ && std::ranges::all_of(columns_, [&](size_t index) {
                   return index < row.cells.size() &&
                          (numberInCell(row.cells[index]) || (namesStartWithHash_ && index > 0));
               });
    }

    /// A row that is named "#1" looks like one that is commented out.
    void checkComment(const TableRow& row) {
        if (!isWholeRow(row)) return;
        const std::string& name = row.cells[0];
        if (!numberInCell(data_.front().cells[0]) && name != "#" && !name.starts_with("# "))
            fail(row.line, "this may be a row or a comment; put quotes round its name, or a space after the '#'");
        warn(row.line, fmt::format("'{}' is passed over as a comment; if it names a row, put quotes round it",
                                   printable(shortened(name, 30))));
    }

    /// Whether a row is data, perhaps with bad cells, and not a title or a header.
    [[nodiscard]] bool looksLikeData(const TableRow& row) const {
        const size_t numbers = numberCount(row.cells);
        const auto bad = static_cast<size_t>(std::ranges::count_if(row.cells, isBadNumber));
        if (sample_.hasColumns && numbers >= 2) return true;
        if (!sample_.hasColumns && numbers >= 1) return true;
        // A title may hold a number, but a row has little else than numbers and its name.
        const auto empty = static_cast<size_t>(std::ranges::count(row.cells, ""));
        return numbers + bad + empty + 1 >= row.cells.size() &&
               (numbers + bad >= 2 ||
                (!sample_.hasColumns && bad == row.cells.size() && marksMissingValue(row.cells[0])));
    }

    void findCommonFactor() {
        auto& rows = sample_.rows;
        const auto first =
            std::ranges::find_if(rows, [&](const TableRow& row) { return commonFactorIn(row) || looksLikeData(row); });
        const auto factor = first != rows.end() ? commonFactorIn(*first) : std::nullopt;
        if (!factor) return;
        factor_ = *factor;
        rows.erase(first);
    }

    /// Without its index, pandas heads unnamed columns with 0, 1, 2, …, and writes each float with decimals.
    void judgeColumnNumbers() {
        const TableRow& first = data_.front();
        const auto below = std::span(data_).subspan(1);
        if (below.empty() || first.cells.size() < 2 || first.cells[0] != "0" || !countsUp(first.cells) ||
            !std::ranges::all_of(first.cells, isDigits) || !std::ranges::all_of(below, [](const TableRow& row) {
                return std::ranges::any_of(row.cells, hasDecimalMark);
            }))
            return;
        // Many a curve starts at (0, 1).
        const bool isHeader = first.cells.size() > 2 && std::ranges::all_of(below, [](const TableRow& row) {
                                  return std::ranges::all_of(row.cells, hasDecimalMark);
                              });
        warn(first.line,
             isHeader ? "this row is passed over as the numbers of the columns; if it is data, write 0.0 for its 0"
                      : "this row is read as data, but may only number the columns; remove it, or write 0.0 for its 0");
        if (isHeader) data_.erase(data_.begin());
    }

    void findData() {
        auto& rows = sample_.rows;
        for (TableRow& row : rows) {
            if (sample_.separator == ' ' && namesAxes(row)) std::erase_if(row.cells, isUnitInBrackets);
        }
        // Above a header, a row of as many words as numbers is a title: "run 7 of 12".
        const auto firstHeader = std::ranges::find_if(
            rows, [](const TableRow& row) { return namesAxes(row) && numberCount(row.cells) == 0; });
        auto first = std::ranges::find_if(rows, [&](const TableRow& row) {
            const bool isTitle = firstHeader != rows.end() && row.line < firstHeader->line &&
                                 2 * numberCount(row.cells) <= row.cells.size();
            return looksLikeData(row) && !namesAxes(row) && !isTitle;
        });
        if (first == rows.end() && !rows.empty() && takeCommentsAsRows()) return;
        // Under a header that names the axes, every row is data, whatever is in it.
        const auto header = std::find_if(std::make_reverse_iterator(first), rows.rend(), [&](const TableRow& row) {
            return namesAxes(row) &&
                   (first == rows.end() || sample_.separator != ' ' || row.cells.size() == first->cells.size());
        });
        if (header != rows.rend()) {
            header_ = *header;
            const auto next = header.base();
            first = next != first && isRowOfUnits(*next) && next + 1 != rows.end() ? next + 1 : next;
        }
        if (first == rows.end()) failWithoutData();
        // pandas heads unnamed columns with 0, 1, 2, … and its index with nothing.
        if (header == rows.rend() && first->cells[0].empty() && first + 1 != rows.end() && !first[1].cells[0].empty() &&
            countsUp({first->cells.begin() + 1, first->cells.end()}))
            ++first;
        if (header == rows.rend() && first != rows.begin()) header_ = first[-1];
        data_.assign(first, rows.end());
    }

    /// Where a header stands over nothing but lines such as "#1,4,1,1", those are its rows.
    bool takeCommentsAsRows() {
        header_ = sample_.rows.back();
        for (const TableRow& comment : sample_.comments) {
            if (comment.line > header_.line && comment.cells.size() == header_.cells.size() &&
                numberCount(comment.cells) > 0)
                data_.push_back(comment);
        }
        return namesStartWithHash_ = !data_.empty();
    }

    /// Blames the first cell that might have been a number.
    [[noreturn]] void failWithoutData() const {
        for (const TableRow& row : sample_.rows) {
            const auto bad = std::ranges::find_if(row.cells, isBadNumber);
            if (bad != row.cells.end()) failInCell(row, bad - row.cells.begin());
        }
        for (const TableRow& comment : sample_.comments) {
            if (numberCount(comment.cells) >= 2)
                fail(comment.line, "every line of numbers starts with '#', as a comment does; head the columns, or put "
                                   "quotes round the names");
        }
        if (sample_.rows.size() > 1) failInCell(sample_.rows[1], sample_.rows[1].cells.size() - 1);
        throw FileError(fmt::format("'{}' has no rows of numbers", name_));
    }

    /// NumPy's savetxt writes its header as a comment: "# x y z". It has a word for each column, unlike a remark.
    void findHeaderInComments() {
        for (const TableRow& comment : sample_.comments) {
            if (comment.line > data_.front().line) break;
            for (const bool splitsAtBlanks : {true, false}) {
                const Cells headings = headingsInComment(comment, splitsAtBlanks);
                const auto x = columnOfAxis(headings, "x");
                const auto y = columnOfAxis(headings, "y");
                if (headings.size() != data_.front().cells.size()) continue;
                // "# x and y" is a remark too.
                const bool hasAxes = x && y && (*x + 1 == *y || *y + 1 == *x || columnOfAxis(headings, "z"));
                const bool hasTwoAxes = headings.size() == 2 && columnOfAxis(headings, "z") && (x || y);
                if (hasAxes || hasTwoAxes) header_ = {comment.line, headings};
            }
        }
    }

    [[nodiscard]] Cells column(size_t index) const {
        Cells cells;
        for (const TableRow& row : data_) cells.push_back(index < row.cells.size() ? row.cells[index] : "");
        return cells;
    }

    bool chooseNamedColumns() {
        if (!namesAxes(header_)) return false;
        // R's write.table gives the column of row names no heading.
        if (header_.cells.size() + 1 == width_ && countsUp(column(0)) && text_.find("\"1\"") != std::string_view::npos)
            header_.cells.emplace(header_.cells.begin());
        const Cells& headings = header_.cells;
        for (const std::string_view axis : {"x", "y", "z", "w"}) {
            if (axis == "w" && use_ != RowsAre::Vectors) break;
            const auto exact = std::ranges::count(headings, axis, lowercase);
            const auto loose = columnOfAxis(headings, axis);
            if (!loose) break;
            if ((exact > 0 ? exact : std::ranges::count(headings, axis, coordinateName)) > 1)
                fail(header_.line,
                     fmt::format("several columns could be {0}; head only the one that is meant with '{0}'", axis));
            columns_.push_back(exact > 0 ? std::ranges::find(headings, axis, lowercase) - headings.begin() : *loose);
        }
        width_ = headings.size();
        for (size_t index = 0; use_ != RowsAre::Vectors && columns_.size() == 2 && index < width_; ++index) {
            if (std::ranges::count(columns_, index) > 0 || isIndexHeading(headings[index]) ||
                numberCount(column(index)) == 0)
                continue;
            warn(header_.line,
                 fmt::format("the points lie in z = 0; if '{}' is their third coordinate, head it with 'z'",
                             printable(shortened(headings[index], 30))));
            break;
        }
        return true;
    }

    void chooseColumnsOfNumbers() {
        width_ = std::min(width_, std::max(data_.front().cells.size(), header_.cells.size()));
        const bool hasHeader = header_.cells.size() == width_;
        for (size_t index = 0; index < width_; ++index) {
            const Cells cells = column(index);
            // A column of "1.5 m" is not left out as a column of names is.
            const bool isMeant = std::ranges::all_of(cells, [&](const std::string& cell) {
                return resemblesNumber(cell) || (!hasHeader && marksMissingValue(cell));
            });
            if (numberCount(cells) == 0 && !isMeant) continue;
            if (index == 0 && width_ > 1 && hasHeader && isIndexHeading(header_.cells[0])) continue;
            const bool mayCount =
                use_ == RowsAre::Vectors ? width_ == 4 && std::ranges::all_of(cells, isDigits) : width_ >= 4;
            if (index == 0 && mayCount && cells.size() >= 3 && countsUp(cells)) {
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
        if (use_ != RowsAre::Vectors) keepThreeColumns(hasHeader);
        if (use_ != RowsAre::Vectors && hasHeader) placeNamedAxes();
        // A first row with a slip in it must not pass for a header.
        if (hasHeader && numberCount(header_.cells) > 0 && !header_.cells[0].empty()) {
            append(header_);
            table_.numbers.clear();
        }
    }

    void keepThreeColumns(bool hasHeader) {
        if (columns_.size() <= 3) return;
        if (use_ == RowsAre::Positions || hasHeader) {
            warn(data_.front().line,
                 fmt::format(
                     "columns {}, {} and {} are taken as x, y and z; head the columns with those names to choose",
                     columns_[0] + 1, columns_[1] + 1, columns_[2] + 1));
        }
        columns_.resize(3);
    }

    /// Under "x,z" the points lie in y = 0.
    void placeNamedAxes() {
        const auto axisOf = [&](size_t index) { return axisOfHeading(header_.cells[index]); };
        if (columns_.size() == 2 && std::max(axisOf(columns_[0]), axisOf(columns_[1])) == 2 &&
            axisOf(columns_[0]) != axisOf(columns_[1])) {
            std::ranges::sort(columns_, {}, axisOf);
            missingAxis_ = 1 - axisOf(columns_[0]);
            return;
        }
        for (size_t place = 0; place < columns_.size(); ++place) {
            const size_t axis = axisOf(columns_[place]);
            // "x[0], x[1], x[2]" are the coordinates of one x.
            if (axis > 2 || axis == place || std::ranges::count(columns_, axis, axisOf) > 1) continue;
            return warn(header_.line,
                        fmt::format("the column '{}' is taken as {}; head the columns with x, y and z to choose",
                                    printable(shortened(header_.cells[columns_[place]], 30)), "xyz"[place]));
        }
    }

    [[noreturn]] void failInCell(const TableRow& row, size_t index) const {
        if (index >= row.cells.size() || row.cells[index].empty())
            fail(row.line, fmt::format("column {} is empty", index + 1));
        const std::string& cell = row.cells[index];
        const bool isGrouped = cell.find_first_not_of("+-0123456789.,' ") == std::string::npos && cell.size() > 4;
        fail(row.line, fmt::format("'{}' in column {} is not a number{}", onOneLine(shortened(cell, 30)), index + 1,
                                   isGrouped ? "; save it without thousands separators" : ""));
    }

    void append(const TableRow& row) {
        if (row.cells.size() > width_)
            fail(row.line,
                 fmt::format("this row has {} cells, but the table has {} columns", row.cells.size(), width_));
        // Between blanks, a cell that is missing would let the next one take its place.
        if (sample_.separator == ' ' && row.cells.size() < data_.front().cells.size() &&
            row.cells.size() > std::ranges::max(columns_) && numberInCell(data_.front().cells.back()))
            fail(row.line, fmt::format("this row has {} cells, but the first has {}", row.cells.size(),
                                       data_.front().cells.size()));
        for (const size_t index : columns_) {
            if (missingAxis_ && index == columns_[*missingAxis_]) table_.numbers.push_back(0);
            const auto number = index < row.cells.size() ? numberInCell(row.cells[index]) : std::nullopt;
            if (!number) failInCell(row, index);
            const std::string& cell = row.cells[index];
            if (const size_t comma = cell.find(','); comma != std::string::npos) {
                if (commaLine_ == 0) commaLine_ = row.line;
                commaIsDecimal_ =
                    commaIsDecimal_ || cell.size() - comma != 4 || std::abs(*number) < 1 || std::abs(*number) >= 1000;
            }
            if (pointLine_ == 0 && cell.find('.') != std::string::npos) pointLine_ = row.line;
            table_.numbers.push_back(*number * factor_);
        }
    }

    void checkDecimalMarks() const {
        if (commaLine_ != 0 && pointLine_ != 0) {
            fail(std::max(commaLine_, pointLine_),
                 "some numbers have a decimal point and others a comma; use one, and no thousands separators");
        }
        if (commaLine_ != 0 && !commaIsDecimal_ && sample_.separator != ';') {
            fail(commaLine_, "the comma in a number such as 1,234 may mark decimals or thousands; save the numbers "
                             "with a decimal point");
        }
    }

    /// Some XYZ files begin with their number of points. Any other number above the table may be a row cut short.
    void checkLoneNumbers(size_t rows) {
        for (const TableRow& row : sample_.rows) {
            if (row.line >= data_.front().line) break;
            const auto filled = row.cells.size() - std::ranges::count(row.cells, "");
            const auto number = filled == 1 ? numberInCell(row.cells.back()) : std::nullopt;
            if (number && *number != static_cast<double>(rows))
                warn(row.line,
                     fmt::format("the lone number {} is passed over; it is not the count of the {} rows below",
                                 row.cells.back(), rows));
        }
    }

    std::string_view text_;
    std::string name_;
    RowsAre use_;
    TableSample sample_;
    TableRow header_;
    std::vector<TableRow> data_; ///< The rows of the sample, from the first one of data on.
    bool namesStartWithHash_ = false;
    std::vector<size_t> columns_;
    std::optional<size_t> missingAxis_; ///< The x or the y that the header leaves out of a point.
    double factor_ = 1;
    size_t width_ = 0;
    size_t commaLine_ = 0;
    size_t pointLine_ = 0;
    bool commaIsDecimal_ = false;
    Table table_;
};

} // namespace

Table parseTable(std::string_view text, const std::string& name, RowsAre use,
                 const std::function<void(float)>& onProgress) {
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    return TableReader(text, name, use).read(onProgress);
}

} // namespace vecscope
