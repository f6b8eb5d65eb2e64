#pragma once

#include "geometry/algebra/row_operations.hpp"

#include <string>
#include <string_view>

/// Row operations in the notations that courses use: "R2 <- R2 - 3R1", "R2 - 3R1 -> R2", "R1 <-> R2", "R2 / 5".
namespace vecscope {

constexpr size_t longestOperationsText = 10'000;

/// Operations are parted by commas, semicolons or new lines. Throws CallError, with no argument named, for a text that
/// cannot be read, and for an operation that could not be undone.
[[nodiscard]] std::vector<RowOperation> rowOperationsIn(std::string_view text, size_t rows);

/// A text that reads back as the same operation.
[[nodiscard]] std::string textOfRowOperation(const RowOperation& operation);

} // namespace vecscope
