// The numbers that are written out in a line, and so can be changed by a control.
#pragma once

#include "eval/evaluation.hpp"
#include "language/edits.hpp"

namespace vecscope {

struct LiteralNumber {
    Span span;        ///< In its statement, without a degree sign.
    double value = 0; ///< As it is written.
    bool inDegrees = false;
};

/// None unless the expression is one number, with or without a degree sign.
[[nodiscard]] std::optional<LiteralNumber> literalNumberIn(const Derivation& expression);

/// The numbers of a literal number, vector, point or quaternion. Any other expression has none.
[[nodiscard]] std::vector<LiteralNumber> literalNumbersIn(const Derivation& expression);

/// Whether the line is a small matrix with all its entries written out. Its rows are its derivation's operands.
[[nodiscard]] bool isLiteralMatrix(const Line& line);

/// Swaps the entries of a square literal matrix across its diagonal.
[[nodiscard]] std::vector<Edit> transposition(const Line& line);

} // namespace vecscope
