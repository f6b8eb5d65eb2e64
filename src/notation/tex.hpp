#pragma once

#include "notation/format.hpp"

/// Values and names as TeX math, for labels, for the typeset working and for pasting into LaTeX.
namespace vecscope {

/// "theta" is θ, "a1" and "a₁" are a₁, and a longer word is set upright.
[[nodiscard]] std::string texName(std::string_view name);

/// Anything at all, as \text{…}.
[[nodiscard]] std::string texText(std::string_view text);

[[nodiscard]] std::string texNumeral(const Numeral& numeral);
[[nodiscard]] std::vector<std::string> texNumbers(std::span<const double> numbers, const Notation& notation);

/// The cells run by rows.
[[nodiscard]] std::string texMatrix(std::span<const std::string> cells, size_t columns, std::string_view environment);

/// In square brackets, with a bar after that many columns unless they are 0. Row i has a box in the column pivots[i].
[[nodiscard]] std::string texBracketedMatrix(std::vector<std::string> cells, size_t columns, size_t columnsBeforeBar,
                                             std::span<const size_t> pivots = {});

[[nodiscard]] std::string texValue(const Value& value, const Notation& notation);

/// The TeX of formatResult().
[[nodiscard]] std::string texResult(const Value& value, Notation notation);

/// Plain text and TeX together. An operand gets brackets unless it is bare.
[[nodiscard]] Written writeNumber(double x, const Notation& notation, bool isOperand = false);
[[nodiscard]] Written writeNumeral(const Numeral& numeral, bool isOperand = false);

/// What "{x}" in a label's text, or \val{x} in its math, becomes. An angle shows in degrees.
[[nodiscard]] std::string liveValueText(const Value& value, NumberMode mode, bool inMath);

/// Takes out the \textcolor commands that inColor() puts in.
[[nodiscard]] std::string withoutColors(std::string tex);

/// With commands in place of the characters that LaTeX does not read.
[[nodiscard]] std::string portableTex(std::string_view tex);

} // namespace vecscope
