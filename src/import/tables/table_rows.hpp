// Splits a table's text into rows and cells, and tells what a cell holds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

struct TableRow {
    size_t line = 1;
    std::vector<std::string> cells = {}; ///< Without the empty ones at its end.
    bool isComment = false;              ///< Its line starts with '#', which stays in the first cell.
    size_t offset = 0;                   ///< Of its last line in the text.
};

/// Calls `visit` for each row that has something in it. A space as the separator stands for any run of blanks.
void forEachRow(std::string_view text, char separator, const std::function<void(const TableRow&)>& visit);

/// The first rows of a table, split by the separator under which they read best.
struct TableSample {
    char separator = ',';
    std::vector<TableRow> rows = {};
    std::vector<TableRow> comments = {};
    bool hasColumns = false; ///< Some row has two numbers.
};
[[nodiscard]] TableSample sampleOfTable(std::string_view text);

/// With a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> numberInCell(std::string_view cell);
[[nodiscard]] size_t numberCount(const std::vector<std::string>& cells);

/// What programs write for a value that they do not have: "NA", "null", "#DIV/0!".
[[nodiscard]] bool marksMissingValue(std::string_view cell);

/// Whether a cell that is not a number was meant as one: "1,234.5", "(2", "3/4", "1.5 m", but no name, date or time.
[[nodiscard]] bool resemblesNumber(std::string_view cell);

/// "x" for " X (m)", "pos_x", "Position.X" and "//X".
[[nodiscard]] std::string coordinateName(std::string_view heading);

} // namespace vecscope
