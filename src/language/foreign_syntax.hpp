#pragma once

#include "language/outline.hpp"

/// Syntax errors that are right in GeoGebra, MATLAB, NumPy or a book. Each hint says what to write in place of the text
/// that its problem marks. The functions give nothing for an error that they do not recognise.
namespace vecscope {

[[nodiscard]] std::optional<std::string_view> spellingOfStray(std::string_view character);

/// `current` stands after a whole value, where the statement should have ended.
[[nodiscard]] std::optional<Problem> problemWithHeading(std::string_view text, const Heading& heading,
                                                        const Token& current);

/// `current` cannot follow the value that ends with `previous`.
[[nodiscard]] std::optional<Problem> problemAfterValue(std::string_view text, const Token& previous,
                                                       const Token& current);

/// `current` stands where a value should.
[[nodiscard]] std::optional<Problem> problemBeforeValue(std::string_view text, const Token& previous,
                                                        const Token& current);

/// `current` follows the dot after the value at `owner`.
[[nodiscard]] std::optional<Problem> problemAfterDot(std::string_view text, Span owner, const Token& current);

} // namespace vecscope
