#pragma once

#include "import/printed/tokens.hpp"

#include <optional>
#include <span>

namespace vecscope::printed {

/// One entry of a vector or a matrix: a number with its sign, or exact arithmetic such as -sqrt(3)/2.
struct Scalar {
    std::string expression; ///< As a scene writes it. It holds every number of the tokens that it was read from.
    double value = 0;
    bool isLiteral = true; ///< A plain number.
};

/// Reads the longest scalar that starts at tokens[at], and moves `at` past it.
[[nodiscard]] std::optional<Scalar> readScalar(std::span<const PrintedToken> tokens, size_t& at);

} // namespace vecscope::printed
