#include "language/expression_parser.hpp"

#include "base/unicode.hpp"
#include "language/bracket_contents.hpp"
#include "language/foreign_syntax.hpp"
#include "language/glsl.hpp"
#include "language/special_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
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

bool isPrimeMark(const Token& token) {
    return token.kind == Token::Kind::Stray && (token.text == "'" || token.text == "′" || token.text == "’");
}

/// The first operator that could also be the gap between two entries, as in [1 -2] and [0 pi].
std::optional<Span> gapIn(const Expr& item, std::string_view text) {
    if (item.kind != ExprKind::Chain) return std::nullopt;
    for (const Expr& term : item.children) {
        if (!term.role.empty() && text[term.roleSpan.begin - 1] == ' ') {
            const bool isSign = (term.role == "-" || term.role == "+") && term.span.begin == term.roleSpan.end;
            if (isSign || term.roleSpan.begin == term.roleSpan.end) return term.roleSpan;
        }
        if (const auto inner = gapIn(term, text)) return inner;
    }
    return std::nullopt;
}

/// MATLAB and paper part entries by spaces. Round brackets would hold one sum or product.
void refuseEntriesSideBySide(const Expr& onlyItem, std::string_view text) {
    if (const auto gap = gapIn(onlyItem, text)) {
        throw Problem{*gap, "this could be one entry, or several side by side",
                      "put commas between entries; for one entry, write its operator with a space on both sides"};
    }
}

/// Whether the item of a list that begins here has a coordinate in it.
bool isEquationFrom(std::string_view text, size_t begin) {
    Lexer lexer(text, begin);
    size_t depth = 0;
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
        if (depth == 0 && (token.closes() || token.is(",") || token.isWord("for"))) break;
        if (token.kind == Token::Kind::Name && isMadeOfCoordinates(token.text)) return true;
        if (token.opens()) ++depth;
        if (token.closes()) --depth;
    }
    return false;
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

/// Counts how deep the tree grows, so that nothing that walks it can run out of stack.
class ExpressionParser::Deeper {
public:
    explicit Deeper(ExpressionParser& parser) : parser_(parser), before_(parser.depth_) {}
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;
    ~Deeper() { parser_.depth_ = before_; }

    void descend() {
        if (++parser_.depth_ <= deepestNesting) return;
        throw Problem{parser_.current_.span,
                      fmt::format("this is nested more than {} deep, which is the limit", deepestNesting),
                      "give the inner parts names of their own"};
    }

private:
    ExpressionParser& parser_;
    size_t before_;
};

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
    result.children.emplace_back(node(ExprKind::Number, superscript.span, digits)).number = numberValue(digits);
    return result;
}

/// Aᵀ, A' and A^T, and the last as TeX writes it. Where T has a value, A^T is left for the interpreter to decide.
bool ExpressionParser::acceptTranspose(Expr& operand) {
    const Token first = current_;
    const bool isPrime = isPrimeMark(first) && !isAfterSpace();
    size_t tokens = isPrime || first.is("ᵀ") ? 1 : 0;
    if (first.is("^") && operand.kind != ExprKind::Number) {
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

/// The vector ⟨1, 2, 3⟩ or <1, 2, 3>, or the inner product ⟨u, v⟩. The tuple's text tells it from a round one.
Expr ExpressionParser::angleBracketed() {
    const Token opening = advance();
    Expr result = node(ExprKind::Tuple, opening.span, "⟨");
    do result.children.push_back(chain(sumLevel));
    while (accept(","));
    if (result.children.size() == 1)
        throw Problem{opening.span, fmt::format("a value is missing before '{}'", opening.text),
                      "add one to compare, or write a vector such as (1, 2, 3)"};
    close(opening, opening.is("<") ? ">" : "⟩");
    result.span.end = consumedEnd_;
    return result;
}

/// Skips the np. or np.linalg. before a call, or before pi.
bool ExpressionParser::acceptLibraryPrefix() {
    if (!current_.isWord("np") && !current_.isWord("numpy") && !current_.isWord("math")) return false;
    Lexer ahead = lexer_;
    if (!ahead.next().is(".")) return false;
    Token name = ahead.next();
    const bool isInModule = name.isWord("linalg") && ahead.next().is(".");
    if (isInModule) name = ahead.next();
    if (name.kind != Token::Kind::Name || !(name.isWord("pi") || ahead.next().is("("))) return false;
    while (current_.span != name.span) advance();
    return true;
}

/// Whether a bracket follows that holds the arguments of a call, and not the second factor of a product.
bool ExpressionParser::atArgumentsOf(const std::string& name) const {
    if (!current_.is("(") || atNextEntry() || (inEquation_ && isCoordinate(name))) return false;
    if (context_ == nullptr || std::ranges::count(context_->factors, name) == 0) return true;
    if (isAfterSpace()) return false;
    // In MATLAB, v(1) and A(i, 2) are entries. They stay calls, and get an error that gives both readings.
    Lexer ahead = lexer_;
    for (;;) {
        const Token index = significant(ahead);
        const Token after = significant(ahead);
        if (index.kind != Token::Kind::Number && index.kind != Token::Kind::Name && !index.is(":"))
            return index.is(")");
        if (!after.is(",")) return after.is(")");
    }
}

Expr ExpressionParser::nameOrCall() {
    const size_t begin = current_.span.begin;
    const bool isPython = acceptLibraryPrefix();
    // The first letter of xy is a factor of its own, so that xy^2 squares only y.
    if (inEquation_ && isMadeOfCoordinates(current_.text)) splitCurrent(1);
    if (context_ != nullptr && std::ranges::count(context_->transposed, current_.text) > 0)
        splitCurrent(transposeMarkIn(current_.text));
    const Token first = advance();
    Expr result = node(ExprKind::Name, first.span, first.text);
    result.span.begin = begin;
    if ((first.text == "glm" || first.text == "std") && accept("::")) {
        if (current_.kind != Token::Kind::Name) failForValue();
        result.fromGlm = first.text == "glm";
        result.text = advance().text;
        result.span.end = result.textSpan.end = consumedEnd_;
        if (result.text == "pi" && accept("<")) { // glm::pi<float>()
            advance();
            if (!accept(">") || !accept("(") || !accept(")")) failAfterValue("write pi");
            result.span.end = consumedEnd_;
        }
    }
    if (!atArgumentsOf(result.text)) return result;
    result.kind = ExprKind::Call;
    argumentsInto(result);
    if (isPython && result.text == "array" && result.children.size() == 1) {
        Expr array = std::move(result.children[0]);
        const bool isFlat = array.kind == ExprKind::List && array.children.size() > 1 &&
                            std::ranges::count(array.children, ExprKind::Number, &Expr::kind) > 0;
        if (isFlat) array.kind = ExprKind::Tuple;
        return array;
    }
    result.bindsVariables = takesFormula(result.text) && result.children.size() > 1 &&
                            result.children[0].role.empty() &&
                            (context_ == nullptr || std::ranges::count(context_->ownFunctions, result.text) == 0);
    result.span.end = consumedEnd_;
    return result;
}

void ExpressionParser::argumentsInto(Expr& call) {
    Deeper deeper(*this);
    deeper.descend();
    const Token opening = advance();
    const bool wasInLabel = std::exchange(inLabel_, inLabel_ || showsItsTexts(call.text));
    const bool wasInConstructor = std::exchange(inConstructor_, call.fromGlm || !constructorName(call.text).empty());
    ++openBrackets_;
    Enclosure outer = std::exchange(enclosure_, {});
    while (!current_.is(")") && current_.kind != Token::Kind::End) {
        Token name;
        if (current_.kind == Token::Kind::Name && lookAhead().is(":")) {
            name = advance();
            advance();
        }
        Expr& argument = call.children.emplace_back(expression());
        argument.role = name.text;
        argument.roleSpan = name.span;
        if (!accept(",")) break;
    }
    --openBrackets_;
    enclosure_ = std::move(outer);
    inLabel_ = wasInLabel;
    inConstructor_ = wasInConstructor;
    close(opening, ")");
}

Expr ExpressionParser::bracketed(std::string_view closing) {
    const Token opening = advance();
    Expr result = node(ExprKind::Tuple, opening.span);
    do {
        if (current_.kind == Token::Kind::End || (current_.is(closing) && result.children.size() > 1)) break;
        result.children.push_back(expression());
    } while (accept(","));
    close(opening, closing);
    if (result.children.size() == 1) {
        // Round brackets mostly group, so only plain numbers in them are in doubt.
        const auto isNumber = [](const Expr& term) { return term.kind == ExprKind::Number; };
        if (std::ranges::all_of(result.children[0].children, isNumber))
            refuseEntriesSideBySide(result.children[0], text_);
        return std::move(result.children[0]);
    }
    result.span.end = consumedEnd_;
    return result;
}

Expr ExpressionParser::listOrComprehension() {
    const Token opening = advance();
    Expr result = node(ExprKind::List, opening.span);
    while (!current_.is("]") && current_.kind != Token::Kind::End) {
        const size_t begin = current_.span.begin;
        result.children.push_back(expression());
        if (current_.is("=") && !inEquation_ && isEquationFrom(text_, begin)) {
            // An equation is read by other rules from its start: xy is a product there.
            lexer_ = Lexer(text_, begin);
            advance();
            result.children.back() = equation();
        }
        if (!accept(",")) break;
    }
    Deeper deeper(*this);
    if (result.children.size() == 1 && current_.isWord("for")) result.kind = ExprKind::Comprehension;
    while (result.kind == ExprKind::Comprehension && (current_.isWord("for") || current_.isWord("if"))) {
        deeper.descend();
        const Token keyword = advance();
        Expr clause = node(keyword.text == "for" ? ExprKind::For : ExprKind::If, keyword.span);
        if (clause.kind == ExprKind::For) {
            if (current_.kind != Token::Kind::Name || !lookAhead().isWord("in")) {
                throw Problem{keyword.span, "'for' needs a name and 'in'", "write it like [2 * i for i in range(5)]"};
            }
            clause.text = advance().text;
            advance();
        }
        clause.children.push_back(expression());
        result.children.push_back(std::move(clause));
    }
    close(opening, "]");
    result.span.end = consumedEnd_;
    // [[1 2], [3 4]] lists rows, as [[1, 2], [3, 4]] does.
    const auto isOneRow = [](const Expr& item) { return item.isMatrixLiteral && item.children.size() == 1; };
    result.isMatrixLiteral = !result.children.empty() && std::ranges::all_of(result.children, isOneRow);
    for (Expr& row : result.isMatrixLiteral ? std::span(result.children) : std::span<Expr>()) {
        Expr entries = std::move(row.children[0]);
        row = std::move(entries);
    }
    return result;
}

} // namespace vecscope
