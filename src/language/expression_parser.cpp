// The parser's place among the tokens, and the operators from the loosest to the tightest, down to a single value.
#include "language/expression_parser.hpp"

#include "base/unicode.hpp"
#include "language/bracket_contents.hpp"
#include "language/foreign_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

constexpr size_t negationLevel = 2;
constexpr size_t levelCount = 5;

bool isOperatorAt(size_t level, const Token& t) {
    switch (level) {
    case 0: return t.isWord("or");
    case 1: return t.isWord("and");
    case 2: return t.is("<") || t.is("<=") || t.is(">") || t.is(">=") || t.is("==") || t.is("!=");
    case 3: return t.is("+") || t.is("-");
    default: return t.is("*") || t.is("/") || t.is("%") || t.is("·") || t.is("×") || t.text == "\\";
    }
}

void failIfStray(const Token& token) {
    if (token.kind == Token::Kind::OpenText)
        throw Problem{token.span, "this text has no closing quote", "end it with \""};
    if (token.kind != Token::Kind::Stray) return;
    if (!isValidUtf8(token.text) || token.text[0] == '\0') {
        throw Problem{token.span, "this is not UTF-8 text", "save the file with the encoding UTF-8"};
    }
    Problem problem{token.span, fmt::format("'{}' has no meaning here", token.text), "remove it, or put it in quotes"};
    if (token.text == "'") problem.suggestion = "text goes in double quotes";
    if (const auto spelling = spellingOfStray(token.text)) problem.suggestion = "write " + std::string(*spelling);
    throw problem;
}

} // namespace

Expr ExpressionParser::node(ExprKind kind, Span span, std::string_view text) {
    Expr result;
    result.kind = kind;
    result.span = result.textSpan = span;
    result.text = text;
    return result;
}

Token ExpressionParser::significant(Lexer& lexer) {
    Token token = lexer.next();
    while (token.kind == Token::Kind::Comment || token.kind == Token::Kind::LineEnd) token = lexer.next();
    return token;
}

void ExpressionParser::Deeper::descend() {
    if (++parser_.depth_ <= deepestNesting) return;
    throw Problem{parser_.current_.span,
                  fmt::format("this is nested more than {} deep, which is the limit", deepestNesting),
                  "give the inner parts names of their own"};
}

ExpressionParser::ExpressionParser(std::string_view text, size_t start, size_t depth, const SceneContext* context)
    : text_(text), context_(context), lexer_(text, start), current_(significant(lexer_)), consumedEnd_(start),
      depth_(depth), hasSemicolon_(text.find(';', start) != std::string_view::npos) {}

Token ExpressionParser::lookAhead() const {
    Lexer bookmark = lexer_;
    return significant(bookmark);
}

Token ExpressionParser::advance() {
    consumedEnd_ = current_.span.end;
    previous_ = std::exchange(current_, significant(lexer_));
    return previous_;
}

bool ExpressionParser::accept(std::string_view symbol) {
    if (!current_.is(symbol)) return false;
    advance();
    return true;
}

void ExpressionParser::close(const Token& opening, std::string_view closing) {
    if (accept(closing)) return;
    if (current_.kind == Token::Kind::End) {
        throw Problem{opening.span, fmt::format("this '{}' is never closed", opening.text),
                      fmt::format("add '{}' where it should end", closing)};
    }
    failAfterValue(fmt::format("put ',' or '{}' here", closing));
}

void ExpressionParser::failAfterValue(const std::string& suggestion) const {
    failIfStray(current_);
    if (auto problem = problemAfterValue(text_, previous_, current_)) throw std::move(*problem);
    Problem problem{current_.span, fmt::format("'{}' was not expected here", shortened(current_.span.in(text_), 24)),
                    suggestion};
    if (current_.is("="))
        problem.suggestion = "write == to compare; '=' defines one name, or makes an equation in x, y and z; an "
                             "argument is named with ':'";
    throw problem;
}

void ExpressionParser::failForValue() const {
    failIfStray(current_);
    if (current_.kind == Token::Kind::End) {
        throw Problem{previous_.span, fmt::format("a value is missing after '{}'", previous_.span.in(text_)),
                      "add a number, a name or a vector such as (1, 2, 3)"};
    }
    if (auto problem = problemBeforeValue(text_, previous_, current_)) throw std::move(*problem);
    throw Problem{current_.span, fmt::format("a value is missing before '{}'", current_.span.in(text_)),
                  isKeyword(current_.text)
                      ? fmt::format("'{}' is a word of the language, and cannot be a name", current_.text)
                      : "add a number, a name or a vector such as (1, 2, 3)"};
}

Expr ExpressionParser::expression() { return chain(0); }

Expr ExpressionParser::equation() {
    inEquation_ = true;
    Expr result = node(ExprKind::Equation, current_.span);
    result.children.push_back(expression());
    result.textSpan = current_.span;
    if (!accept("=")) failAfterValue("put an operator before it");
    result.children.push_back(expression());
    if (current_.is("="))
        throw Problem{current_.span, "an equation has one '='", "write each equation on its own line"};
    result.span.end = consumedEnd_;
    inEquation_ = false;
    return result;
}

Expr ExpressionParser::styleEntry() {
    if (current_.kind != Token::Kind::Name || !lookAhead().is(":")) {
        failIfStray(current_);
        throw Problem{current_.span, "a style is made of 'key: value' pairs", "write it like {color: red, width: 2}"};
    }
    const Token key = advance();
    advance();
    inLabel_ = key.text == "label" || key.text == "title" || key.text == "note" || key.text == "readout";
    // The word 2d starts like a number.
    const bool isFlat = key.text == "projection" && current_.text == "2" && lookAhead().isWord("d");
    Expr value = isFlat ? node(ExprKind::Text, {advance().span.begin, advance().span.end}, "2d") : expression();
    inLabel_ = false;
    value.role = key.text;
    value.roleSpan = key.span;
    return value;
}

/// Whether a name or a bracket follows a value on its line, as in 2u, 3(u + v) and A v.
bool ExpressionParser::atUnwrittenProduct() const {
    if (previous_.kind == Token::Kind::Text) return false;
    const bool isName = current_.kind == Token::Kind::Name && !isKeyword(current_.text) && !lookAhead().is(":");
    const bool isFactor =
        isName || current_.is("(") || current_.is("[") || current_.is("⟨") || current_.is("√") || barOpensFactor();
    return isFactor && !isOnNewLine();
}

bool ExpressionParser::isOnNewLine() const {
    return Span{consumedEnd_, current_.span.begin}.in(text_).find_first_of("\r\n") != std::string_view::npos;
}

/// Cuts the current token short, and reads on from there.
void ExpressionParser::splitCurrent(size_t length) {
    current_.span.end = current_.span.begin + length;
    current_.text = current_.span.in(text_);
    lexer_ = Lexer(text_, current_.span.end);
}

Expr ExpressionParser::chain(size_t level) {
    const auto operand = [&] {
        if (level + 1 == negationLevel) return negation();
        return level + 1 == levelCount ? unary() : chain(level + 1);
    };
    const size_t begin = current_.span.begin;
    Expr first = operand();
    const auto goesOn = [&] {
        // Between bars, || is two of them.
        if (atNextEntry() || (level == 0 && !enclosure_.openBars.empty() && !currentBar().empty())) return false;
        return isOperatorAt(level, current_) || (level + 1 == levelCount && atUnwrittenProduct());
    };
    if (!goesOn()) return first;
    Expr result = node(ExprKind::Chain, {begin, begin});
    result.children.push_back(std::move(first));
    while (goesOn()) {
        const Token operation = isOperatorAt(level, current_)
                                    ? advance()
                                    : Token{Token::Kind::Symbol, {current_.span.begin, current_.span.begin}, "*"};
        if (level == negationLevel && result.children.size() == 2) {
            throw Problem{operation.span, "comparisons cannot be chained", "write a < b and b < c"};
        }
        Expr& next = result.children.emplace_back(operand());
        next.role = operation.text;
        next.roleSpan = operation.span;
    }
    result.span.end = consumedEnd_;
    return result;
}

Expr ExpressionParser::applied(const Token& operation, std::string name, Expr operand) const {
    Expr result = node(ExprKind::Call, {std::min(operation.span.begin, operand.span.begin), consumedEnd_});
    result.text = std::move(name);
    result.textSpan = operation.span;
    result.children.push_back(std::move(operand));
    return result;
}

Expr ExpressionParser::negation() {
    if (!current_.isWord("not")) return chain(negationLevel);
    Deeper deeper(*this);
    deeper.descend();
    const Token operation = advance();
    return applied(operation, "not", negation());
}

Expr ExpressionParser::unary() {
    if (!current_.is("-") && !current_.is("+")) return power();
    Deeper deeper(*this);
    const Token sign = advance();
    const bool beforeDigits = current_.kind == Token::Kind::Number;
    if (!beforeDigits) deeper.descend();
    Expr operand = unary();
    if (sign.is("+")) return operand;
    // A negative number is one literal, so that a drag can rewrite it across 0.
    Expr* literal = operand.kind == ExprKind::Call && operand.text == "°" ? operand.children.data() : &operand;
    if (!beforeDigits || literal->kind != ExprKind::Number) return applied(sign, "-", std::move(operand));
    literal->number = -literal->number;
    literal->span.begin = operand.span.begin = sign.span.begin;
    return operand;
}

/// In A [1; 2] and A [1, 2] the bracket holds a factor.
bool ExpressionParser::atIndex() const {
    if (!current_.is("[") || atNextEntry() || previous_.kind == Token::Kind::Number) return false;
    const BracketContents contents = contentsOfBracket(lexer_, true);
    return !contents.hasSemicolon && !((contents.hasComma || contents.hasGap) && isAfterSpace());
}

Expr ExpressionParser::postfix() {
    Deeper deeper(*this);
    const size_t begin = current_.span.begin;
    Expr result = primary();
    for (;; deeper.descend()) {
        const bool isPower = current_.kind == Token::Kind::Superscript;
        if (isPower) result = raised(std::move(result));
        if (isPower || acceptTranspose(result)) {
            result.span.begin = begin;
            continue;
        }
        if (!current_.is(".") && !atIndex() && !current_.is("°") && !current_.isWord("deg")) break;
        const Token operation = advance();
        result = applied(operation, "°", std::move(result));
        if (operation.is(".")) {
            if (auto problem = problemAfterDot(text_, result.children[0].span, current_)) throw std::move(*problem);
            if (current_.kind != Token::Kind::Name)
                throw Problem{operation.span, "a field's name is missing after '.'", "write it like v.x or h.point"};
            result.kind = ExprKind::Field;
            if (const size_t mark = transposeMarkIn(current_.text); mark < current_.text.size()) splitCurrent(mark);
            result.textSpan = current_.span;
            result.text = advance().text;
        } else if (operation.is("[")) {
            result.kind = ExprKind::Index;
            Enclosure outer = std::exchange(enclosure_, {});
            result.children.push_back(expression());
            enclosure_ = std::move(outer);
            if (current_.is(",") && lookAhead().is(":")) {
                advance();
                failForValue();
            }
            if (current_.is(","))
                throw Problem{current_.span, "each index has its own brackets, and counts from 0", "write ]["};
            close(operation, "]");
        }
        result.span = {begin, consumedEnd_};
    }
    return result;
}

Expr ExpressionParser::number() {
    Expr result = node(ExprKind::Number, current_.span, current_.text);
    result.number = numberValue(advance().text);
    const bool isNonzero = result.text.find_first_of("123456789") < result.text.find_first_of("eE");
    if (std::isinf(result.number) || (result.number == 0 && isNonzero)) {
        throw Problem{result.span,
                      fmt::format("this number is too {} for float64", result.number == 0 ? "small" : "large"),
                      "sizes run from 1e-308 to 1e308; beyond them write 0 or inf"};
    }
    const bool isLetterAfter =
        current_.kind == Token::Kind::Name && current_.span.begin == consumedEnd_ && current_.text.size() == 1;
    if (!isLetterAfter || lookAhead().is("(")) return result;
    const char letter = current_.text[0];
    const bool isDecimal = result.text.find_first_of(".eE") != std::string::npos;
    if (inConstructor_ ? std::string_view("fFuU").find(letter) != std::string_view::npos : letter == 'f' && isDecimal) {
        result.suffix = letter;
        result.inConstructor = inConstructor_;
        result.span.end = result.textSpan.end = advance().span.end;
    }
    return result;
}

Expr ExpressionParser::primary() {
    if (current_.kind == Token::Kind::Number) return number();
    if (current_.kind == Token::Kind::Text) return textLiteral();
    if (current_.kind == Token::Kind::Name &&
        (!isKeyword(current_.text) || (current_.text == "if" && lookAhead().is("("))))
        return nameOrCall();
    Deeper deeper(*this);
    deeper.descend();
    if (current_.is("√")) return squareRoot();
    if (!currentBar().empty()) return barred();
    if ((!current_.opens() && !current_.is("<")) || (current_.is("{") && openBrackets_ == 0)) failForValue();
    ++openBrackets_;
    Enclosure outer = std::exchange(enclosure_, {});
    Expr result;
    if (current_.is("[")) result = atMatrixLiteral() ? matrixLiteral() : listOrComprehension();
    else if (current_.is("<") || current_.is("⟨")) result = angleBracketed();
    else result = bracketed(current_.is("(") ? ")" : "}");
    enclosure_ = std::move(outer);
    --openBrackets_;
    return result;
}

} // namespace vecscope
