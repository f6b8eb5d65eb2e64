#pragma once

#include "import/printed.hpp"

#include <optional>

namespace vecscope {

/// A number, or brackets with what was in them.
struct PrintedGroup {
    std::string label; ///< What stood before its ':' or '=', in lower case.
    std::string type;  ///< The word before its brackets.
    std::string number;
    std::vector<PrintedGroup> parts;
    bool hasStrayWords = false; ///< As prose has: "(1 of 3)".
};

using Grid = std::vector<std::vector<std::string>>;

/// What a group stands for, from its labels, its type and its shape. `name` settles whether four bare numbers are a
/// rotation.
[[nodiscard]] std::optional<PrintedValue> interpret(const PrintedGroup& group, std::string_view name);

/// Bare rows of numbers: a vector if there is one row or one column, and otherwise rows, unless only the transpose is
/// affine.
[[nodiscard]] std::optional<PrintedValue> interpret(const Grid& grid, std::string_view name);

[[nodiscard]] PrintedValue matrixValue(const Grid& rows, std::string remark);
[[nodiscard]] PrintedValue quaternionValue(const std::string& w, const std::string& x, const std::string& y,
                                           const std::string& z);

} // namespace vecscope
