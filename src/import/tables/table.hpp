#pragma once

#include "system/bulk.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

constexpr size_t mostTableRows = 20'000'000;

struct Table {
    size_t columns = 0;
    Doubles numbers = {};                   ///< By rows.
    std::vector<std::string> warnings = {}; ///< What was passed over or guessed, with its place.
};

/// What a row is read as, where no header names its coordinates.
enum class RowsAre {
    Vectors,   ///< All of its numbers.
    Positions, ///< Its first three numbers, with a warning if there are more.
    Xyz,       ///< Its first three numbers. In an XYZ file, a colour, a normal or an intensity often follows.
};

/// Reads the coordinates in a table as spreadsheets, NumPy and people save them. Throws FileError, naming `name` and
/// the line, for a cell that is not a number and for anything that could be read in two ways. `onProgress` is told the
/// share that is done, and may throw.
[[nodiscard]] Table parseTable(std::string_view text, const std::string& name, RowsAre use = RowsAre::Vectors,
                               const std::function<void(float)>& onProgress = {});

} // namespace vecscope
