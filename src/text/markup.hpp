#pragma once

#include "text/color.hpp"

#include <optional>
#include <string>
#include <vector>

namespace vecscope {

/// TeX's math, as far as labels and the working need it.
struct MathNode {
    enum class Kind {
        Symbol,
        Words, ///< Upright text.
        Space,
        Row,
        Scripts, ///< Base, subscript, superscript.
        Fraction,
        Root,
        Accent, ///< `symbol` over the child; 0 for a bar.
        Fenced, ///< The child between `symbol` and `closing`, grown to fit; 0 for none.
        Table,  ///< The cells by rows.
    };
    /// What decides the space beside it.
    enum class Role { Ordinary, Function, Binary, Relation, Opening, Closing, Punctuation };

    Kind kind = Kind::Row;
    Role role = Role::Ordinary;
    char32_t symbol = 0;
    char32_t closing = 0;
    std::string text = {};
    double space = 0; ///< In ems.
    size_t columns = 0;
    std::optional<Color> color = {};
    std::vector<MathNode> children = {};
    bool isSmall = false; ///< A fraction that has to fit in a line.
};

struct ParsedMath {
    MathNode root;
    std::string problem; ///< The first thing that was not understood. It is then shown as it was typed.
};

[[nodiscard]] ParsedMath parseMath(std::string_view tex);

/// A stretch of a label: words, or what stood between dollar signs.
struct MarkupPiece {
    std::string text;
    bool isMath = false;
};

/// With `lettersAreMath`, a letter that stands alone counts as math, as in "a × b".
[[nodiscard]] std::vector<MarkupPiece> splitMarkup(std::string_view markup, bool lettersAreMath);

/// What is wrong with a label's math; empty if nothing is.
[[nodiscard]] std::string markupProblem(std::string_view markup);

/// The label as plain words, for a figure's title and description.
[[nodiscard]] std::string plainMarkup(std::string_view markup);

} // namespace vecscope
