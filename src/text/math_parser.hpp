#pragma once

#include "base/color.hpp"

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
        Root,   ///< The radicand, and then any index.
        Accent, ///< `symbol` over the child; 0 for a bar.
        Fenced, ///< The child between `symbol` and `closing`, grown to fit; 0 for none.
        Boxed,  ///< The child in a frame.
        Arrow,  ///< A long arrow to the right, with the child over it.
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
    bool isWide = false;  ///< An accent that grows to cover its child.
    /// A table's columns, as TeX's array has them: l, c or r for each, and | for a rule. A & joins two columns closely.
    /// Columns past its end are centred.
    std::string alignment = {};
};

/// Something that cannot be set as it was written.
struct MarkupProblem {
    std::string message;
    std::string suggestion = {};
    std::string culprit = {}; ///< The characters at fault, where some can be named.
};

struct ParsedMath {
    MathNode root;
    std::optional<MarkupProblem> problem; ///< The first thing that was not understood.
};

[[nodiscard]] ParsedMath parseMath(std::string_view tex);

/// The characters that a formula can show without holding them, as \sqrt shows a radical. Those of texSymbols() and of
/// the alphabets are not repeated here. A font that is cut down for a page must keep them all.
constexpr std::u32string_view impliedMathCharacters = U" −∗⋅′√()[]{}⟨⟩|‖…\u20D7\u0302\u0303\u0307\u0308";

/// "₁" is the subscript "1", and "²" the superscript "2"; 0 for anything else.
[[nodiscard]] char32_t lowered(char32_t c);
[[nodiscard]] char32_t raised(char32_t c);

/// Whether a list such as " sin cos " has the word.
[[nodiscard]] bool isWordIn(std::string_view word, std::string_view spacedWords);

} // namespace vecscope
