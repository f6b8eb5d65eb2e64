#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

struct Table {
    size_t columns = 0;
    std::vector<double> numbers; ///< By rows.
};

/// Reads the coordinates in a table as spreadsheets and people save them. Throws FileError, naming `name` and the
/// line, for a cell that is not a number and for anything that could be read in two ways.
[[nodiscard]] Table parseTable(std::string_view text, const std::string& name);

} // namespace vecscope
