#pragma once

#include "import/printed/scalar.hpp"

namespace vecscope::printed {

/// One item of a text or of a pair of brackets. Every token but separators and noise belongs to an item.
struct Item {
    enum class Kind : uint8_t {
        Number,
        Group,   ///< Brackets that hold a number somewhere.
        Heading, ///< A label whose value does not follow at once.
        Words,   ///< A word, or brackets with no number in them.
        Mark,
    };
    Kind kind = Kind::Mark;

    // What parts it from the item before. An item with none of these touches that item.
    bool afterBlank = false;
    bool afterComma = false;
    bool afterSemicolon = false;
    bool afterBar = false;
    uint8_t lineEndsBefore = 0; ///< Counted up to 2, which is an empty line.

    bool isAssigned = false;    ///< Its label ends in '='.
    bool isConstructed = false; ///< Its type stands before its brackets, as in source code.
    bool mayBeCount = false;    ///< It is the 3 of "[0.0; 3]", and nothing says whether that is Rust or MATLAB.

    uint32_t first = 0;     ///< The index of the first token of its number, its brackets or its word.
    uint32_t end = 0;       ///< The index of the token after it.
    uint32_t line = 1;      ///< Where it begins, with its label.
    uint32_t column = 0;    ///< Likewise.
    uint32_t endColumn = 0; ///< Where its last token ends.

    std::string_view label = {}; ///< What stood before its ':' or '='.
    std::string_view type = {};  ///< Of a group: the word before its brackets, or a debugger's "(type)".
    std::string_view note = {};  ///< Words in parentheses beside the label or the type: "(xyzw)".
    std::string_view text = {};  ///< The mark, the word or the opening bracket.
    Scalar scalar = {};
    std::vector<Item> parts = {};

    [[nodiscard]] bool isNumber() const { return kind == Kind::Number; }
    [[nodiscard]] bool isGroup() const { return kind == Kind::Group; }
    [[nodiscard]] bool is(std::string_view mark) const { return kind == Kind::Mark && text == mark; }
    [[nodiscard]] bool startsLine() const { return lineEndsBefore > 0; }
    [[nodiscard]] bool touches() const {
        return !afterBlank && !afterComma && !afterSemicolon && !afterBar && !startsLine();
    }
};

/// The items of a text. The tokens must have been made from that text.
[[nodiscard]] std::vector<Item> itemsOf(std::span<const PrintedToken> tokens, std::string_view text);

} // namespace vecscope::printed
