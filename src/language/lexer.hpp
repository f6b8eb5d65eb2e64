#pragma once

#include "language/source.hpp"

namespace vecscope {

struct Token {
    enum class Kind {
        Name,
        Number,
        Text,
        Symbol,
        Superscript, ///< A power in raised digits, as in x² and A⁻¹.
        Comment,
        LineEnd,
        FrameBreak, ///< "---" alone on its line.
        OpenText,   ///< A text whose line ends before its closing quote.
        Stray,      ///< A character that has no meaning.
        End,
    };
    Kind kind = Kind::End;
    Span span;
    std::string_view text; ///< Of a symbol, its usual spelling: "-" for "−".

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
    [[nodiscard]] bool isWord(std::string_view word) const { return kind == Kind::Name && text == word; }
    [[nodiscard]] bool opens() const { return is("(") || is("[") || is("{") || is("⟨"); }
    [[nodiscard]] bool closes() const { return is(")") || is("]") || is("}") || is("⟩"); }
};

/// Reads any bytes without failing. A copy is a bookmark.
class Lexer {
public:
    explicit Lexer(std::string_view text, size_t start = 0) : text_(text), at_(start) {}

    Token next();

private:
    [[nodiscard]] char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    [[nodiscard]] Token finish(Token::Kind kind, size_t begin) const {
        return {kind, {begin, at_}, text_.substr(begin, at_ - begin)};
    }
    [[nodiscard]] bool atFrameBreak() const;
    void skipBlanks();
    Token number();
    Token quoted();
    Token symbol();

    std::string_view text_;
    size_t at_;
};

[[nodiscard]] bool isKeyword(std::string_view word);

/// "-1" for "⁻¹".
[[nodiscard]] std::string loweredDigits(std::string_view superscript);

/// Of a Number token's text, whatever the locale.
[[nodiscard]] double numberValue(std::string_view digits);

} // namespace vecscope
