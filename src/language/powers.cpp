// Powers, roots and transposes: x^2, x², √2, A^T and A'. A transpose is written as a power, so they are read together.
#include "language/expression_parser.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

bool isPrimeMark(const Token& token) {
    return token.kind == Token::Kind::Stray && (token.text == "'" || token.text == "′" || token.text == "’");
}

} // namespace

Expr ExpressionParser::power() {
    const size_t begin = current_.span.begin;
    Expr base = postfix();
    if (!current_.is("^")) return base;
    Deeper deeper(*this);
    deeper.descend();
    const Token operation = advance();
    Expr result = applied(operation, "^", std::move(base));
    if (atNumberBeforeTranspose()) {
        const size_t exponentBegin = current_.span.begin;
        const bool isNegative = accept("-");
        Expr& exponent = result.children.emplace_back(number());
        if (isNegative) exponent.number = -exponent.number;
        exponent.span.begin = exponentBegin;
        result.span = {begin, consumedEnd_};
        while (acceptTranspose(result)) deeper.descend();
        return result;
    }
    // TeX's A^{-1} has braces that start no style.
    const size_t outer = std::exchange(openBrackets_, openBrackets_ + (current_.is("{") ? 1 : 0));
    result.children.push_back(unary());
    openBrackets_ = outer;
    result.span = {begin, consumedEnd_};
    return result;
}

/// In A^-1' and A^2^T the mark transposes the power, since a number has no transpose.
bool ExpressionParser::atNumberBeforeTranspose() const {
    Lexer ahead = lexer_;
    if ((current_.is("-") ? ahead.next() : current_).kind != Token::Kind::Number) return false;
    const Token mark = ahead.next();
    if (!mark.is("^")) return isPrimeMark(mark) || mark.is("ᵀ");
    return ahead.next().isWord("T") && (context_ == nullptr || !context_->definesT);
}

Expr ExpressionParser::raised(Expr base) {
    const Token superscript = advance();
    const std::string digits = loweredDigits(superscript.text);
    if (digits.back() == '-' || digits.find('-', 1) != std::string::npos)
        throw Problem{superscript.span, "this power is not a number", "write it after '^'"};
    Expr result = applied(superscript, "^", std::move(base));
    result.children.emplace_back(node(Expr::Kind::Number, superscript.span, digits)).number = numberValue(digits);
    return result;
}

/// Aᵀ, A' and A^T, and the last as TeX writes it. Where T has a value, A^T is left for the interpreter to decide.
bool ExpressionParser::acceptTranspose(Expr& operand) {
    const Token first = current_;
    const bool isPrime = isPrimeMark(first) && !isAfterSpace();
    size_t tokens = isPrime || first.is("ᵀ") ? 1 : 0;
    if (first.is("^") && operand.kind != Expr::Kind::Number) {
        Lexer ahead = lexer_;
        const Token second = ahead.next();
        const Token letter = second.opens() ? ahead.next() : second;
        const Token after = ahead.next();
        const bool isMark = letter.is("⊤") || (letter.isWord("T") && (context_ == nullptr || !context_->definesT));
        if (isMark && second.opens() && after.closes()) tokens = 4;
        if (isMark && !second.opens() && !after.is(".") && !(after.is("[") && after.span.begin == letter.span.end))
            tokens = 2;
    }
    if (tokens == 0) return false;
    for (; tokens > 0; --tokens) advance();
    operand = applied(first, "ᵀ", std::move(operand));
    return true;
}

Expr ExpressionParser::squareRoot() {
    const Token sign = advance();
    const bool isBracketed = current_.opens() || !currentBar().empty();
    Expr radicand = isBracketed ? primary() : postfix();
    if (!isBracketed && current_.kind == Token::Kind::Name && !isAfterSpace()) {
        const std::string_view first = radicand.span.in(text_);
        throw Problem{{sign.span.begin, current_.span.end},
                      "the root could end before the last factor, or after it",
                      fmt::format("write √{0} {1}, or √({0} {1})", first, current_.text)};
    }
    return applied(sign, "sqrt", std::move(radicand));
}

} // namespace vecscope
