#pragma once

#include "text/math_parser.hpp"

/// The text of a label: words, with math between dollar signs.
namespace vecscope {

/// A stretch of a label. In words, a line feed stands where the label asks for a new line.
struct MarkupPiece {
    std::string text;
    bool isMath = false;
};

/// With `lettersAreMath`, a letter that stands alone counts as math, as in "a × b".
[[nodiscard]] std::vector<MarkupPiece> splitMarkup(std::string_view markup, bool lettersAreMath);

/// The first thing in a label that would not be set as it was written.
[[nodiscard]] std::optional<MarkupProblem> markupProblem(std::string_view markup);

/// The label as plain words on one line, for a figure's title and description.
[[nodiscard]] std::string plainMarkup(std::string_view markup);

} // namespace vecscope
