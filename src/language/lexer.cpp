#include "language/lexer.hpp"

#include "base/unicode.hpp"

#include <fast_float/fast_float.h>

#include <array>

namespace vecscope {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array spellings{
    Spelling{"<=", "<="},  Spelling{">=", ">="}, Spelling{"==", "=="}, Spelling{"!=", "!="}, Spelling{"::", "::"},
    Spelling{"&&", "and"}, Spelling{"||", "or"}, Spelling{"**", "^"},  Spelling{"!", "not"}, Spelling{"−", "-"},
    Spelling{"–", "-"},    Spelling{"·", "·"},   Spelling{"⋅", "·"},   Spelling{"×", "×"},   Spelling{"÷", "/"},
    Spelling{"°", "°"},    Spelling{"≤", "<="},  Spelling{"≥", ">="},  Spelling{"≠", "!="},  Spelling{"|", "|"},
    Spelling{"‖", "‖"},    Spelling{"∥", "‖"},   Spelling{"√", "√"},   Spelling{"⟨", "⟨"},   Spelling{"⟩", "⟩"},
    Spelling{"ᵀ", "ᵀ"},    Spelling{"⊤", "⊤"},   Spelling{"@", "*"},   Spelling{"∗", "*"},   Spelling{"•", "·"},
    Spelling{"∙", "·"},
};

bool isDigit(char c) { return c >= '0' && c <= '9'; }

constexpr std::u32string_view raisedCharacters = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

bool isRaised(char32_t c) { return c >= 0x80 && raisedCharacters.find(c) != std::u32string_view::npos; }

bool isBlank(char32_t c) {
    return c == ' ' || c == '\t' || c == '\r' || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F ||
           c == 0x3000 || c == 0xFEFF;
}

} // namespace

bool isKeyword(std::string_view word) {
    return word == "and" || word == "or" || word == "not" || word == "for" || word == "in" || word == "if";
}

std::string loweredDigits(std::string_view superscript) {
    std::string digits;
    for (size_t at = 0; at < superscript.size();)
        digits += std::string_view("0123456789-").at(raisedCharacters.find(nextCharacter(superscript, at)));
    return digits;
}

double numberValue(std::string_view digits) {
    double value = 0;
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

void Lexer::skipBlanks() {
    while (at_ < text_.size()) {
        const auto byte = static_cast<unsigned char>(text_[at_]);
        size_t after = at_ + 1;
        if (byte == '\r' && peek(1) != '\n' && after < text_.size()) return;
        if (byte >= 0x80) after = at_;
        if (!isBlank(byte < 0x80 ? byte : nextCharacter(text_, after))) return;
        at_ = after;
    }
}

bool Lexer::atFrameBreak() const {
    if (peek(1) != '-' || peek(2) != '-' ||
        (at_ > 0 && text_[at_ - 1] != '\n' && text_[at_ - 1] != '\r' && text_.substr(0, at_) != byteOrderMark))
        return false;
    const size_t rest = text_.find_first_not_of(" \t", text_.find_first_not_of('-', at_));
    return rest == std::string_view::npos || text_[rest] == '\n' || text_[rest] == '\r' || text_[rest] == '#' ||
           text_.substr(rest, 2) == "//";
}

Token Lexer::next() {
    skipBlanks();
    const size_t begin = at_;
    if (at_ >= text_.size()) return finish(Token::Kind::End, begin);
    const char first = peek();
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return number();
    if (first == '\n' || first == '\r') {
        ++at_;
        return finish(Token::Kind::LineEnd, begin);
    }
    if (first == '#' || (first == '/' && peek(1) == '/')) {
        while (at_ < text_.size() && peek() != '\n' && peek() != '\r') ++at_;
        return finish(Token::Kind::Comment, begin);
    }
    if (first == '-' && atFrameBreak()) {
        while (peek() == '-') ++at_;
        return finish(Token::Kind::FrameBreak, begin);
    }
    if (std::string_view("(),-[]{}+/%^.;").find(first) != std::string_view::npos) {
        ++at_;
        return finish(Token::Kind::Symbol, begin);
    }
    size_t after = at_;
    const char32_t character = nextCharacter(text_, after);
    if (character == '"' || character == U'“' || character == U'”' || character == U'„') return quoted();
    const bool isPower = isRaised(character);
    if (!isPower && (!startsName(character) || character == U'ᵀ')) return symbol();
    const auto goesOn = [&](char32_t c) { return isPower ? isRaised(c) : continuesName(c) && !isRaised(c); };
    at_ = after;
    while (at_ < text_.size() && goesOn(nextCharacter(text_, after))) at_ = after;
    return finish(isPower ? Token::Kind::Superscript : Token::Kind::Name, begin);
}

Token Lexer::number() {
    const size_t begin = at_;
    const auto digits = [&] {
        while (isDigit(peek())) ++at_;
    };
    digits();
    if (peek() == '.') ++at_;
    digits();
    const size_t exponentSign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && isDigit(peek(1 + exponentSign))) {
        at_ += 1 + exponentSign;
        digits();
    }
    return finish(Token::Kind::Number, begin);
}

Token Lexer::quoted() {
    const size_t begin = at_;
    const bool straight = nextCharacter(text_, at_) == '"';
    while (at_ < text_.size() && peek() != '\n' && peek() != '\r') {
        const char32_t c = nextCharacter(text_, at_);
        if (c == '\\' && peek() == '"') ++at_;
        else if (c == '"' || (!straight && (c == U'”' || c == U'“'))) return finish(Token::Kind::Text, begin);
    }
    return finish(Token::Kind::OpenText, begin);
}

Token Lexer::symbol() {
    const size_t begin = at_;
    for (const auto& [spelling, meaning] : spellings) {
        if (spelling[0] != peek() || !text_.substr(at_).starts_with(spelling)) continue;
        at_ += spelling.size();
        return {isKeyword(meaning) ? Token::Kind::Name : Token::Kind::Symbol, {begin, at_}, meaning};
    }
    const bool known = std::string_view("=*<>:").find(peek()) != std::string_view::npos;
    nextCharacter(text_, at_);
    return finish(known ? Token::Kind::Symbol : Token::Kind::Stray, begin);
}

} // namespace vecscope
