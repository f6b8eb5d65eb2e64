#include "language/foreign_syntax.hpp"

#include "base/unicode.hpp"
#include "language/bracket_contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace vecscope {
namespace {

/// A hint quotes no more than this of the user's text.
constexpr size_t longestQuote = 200;

Span bracketAt(std::string_view text, const Token& opening) {
    return {opening.span.begin, contentsOfBracket(Lexer(text, opening.span.end), true).end};
}

/// MATLAB's A(:, 1) and A(1, :), and the same in NumPy's square brackets, which count from 0.
std::optional<Problem> problemWithSlice(std::string_view text, const Token& colon) {
    const size_t opening = text.find_last_of("([", colon.span.begin);
    if (opening == std::string_view::npos) return std::nullopt;
    size_t begin = opening;
    while (begin > 0 && (static_cast<unsigned char>(text[begin - 1]) >= 0x80 ||
                         continuesName(static_cast<unsigned char>(text[begin - 1]))))
        --begin;
    Lexer lexer(text, opening + 1);
    const std::array parts{lexer.next(), lexer.next(), lexer.next(), lexer.next()};
    const Token& index = parts[0].is(":") ? parts[2] : parts[0];
    if (begin == opening || !parts[1].is(",") || !parts[3].closes() || index.is(":")) return std::nullopt;
    std::string position(index.text);
    if (text[opening] == '(')
        position = index.kind == Token::Kind::Number ? fmt::format("{}", numberValue(position) - 1) : position + " - 1";
    return Problem{
        {begin, parts[3].span.end},
        "a function takes a row or a column, and counts from 0",
        fmt::format("write {}({}, {})", parts[0].is(":") ? "column" : "row", Span{begin, opening}.in(text), position)};
}

/// R: x^2 + y^2 < 1, from after the colon.
std::optional<Problem> problemWithInequality(std::string_view text, size_t start) {
    Lexer lexer(text, start);
    std::optional<Span> sign;
    bool hasCoordinate = false;
    size_t depth = 0;
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
        if (token.opens()) ++depth;
        if (token.closes()) --depth;
        hasCoordinate = hasCoordinate || (token.kind == Token::Kind::Name && isMadeOfCoordinates(token.text));
        if (depth == 0 && (token.is("<") || token.is("<=") || token.is(">") || token.is(">="))) sign = token.span;
    }
    if (!sign || !hasCoordinate) return std::nullopt;
    return Problem{*sign, "a region cannot be shaded, but an equation draws its boundary", "write ="};
}

} // namespace

std::optional<std::string_view> spellingOfStray(std::string_view character) {
    using Pair = std::pair<std::string_view, std::string_view>;
    constexpr std::array pairs{Pair{"½", "(1/2)"}, Pair{"⅓", "(1/3)"}, Pair{"¼", "(1/4)"}, Pair{"¾", "(3/4)"},
                               Pair{"—", "-"},     Pair{"∧", "and"},   Pair{"∨", "or"},    Pair{"¬", "not"},
                               Pair{"&", "and"},   Pair{"⨯", "×"},     Pair{"≟", "=="}};
    const auto found = std::ranges::find(pairs, character, &Pair::first);
    return found != pairs.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Problem> problemWithHeading(std::string_view text, const Heading& heading, const Token& current) {
    const Token first = Lexer(text).next();
    const Token second = Lexer(text, first.span.end).next();
    if (first.is("[") && current.is("="))
        return Problem{{0, current.span.begin},
                       "a line defines one name, whose fields hold the parts, as in F.values or F.l",
                       "write F"};
    if (first.kind != Token::Kind::Name) return std::nullopt;
    if (current.is(":") && current.span == second.span) {
        const Token next = Lexer(text, current.span.end).next();
        if (auto problem = problemWithInequality(text, current.span.end)) return problem;
        if (const Token equals = Lexer(text, next.span.end).next(); next.kind == Token::Kind::Name && equals.is("=")) {
            const auto has = [&](std::string_view part) {
                return text.find(part, equals.span.end) != std::string_view::npos;
            };
            if (next.isWord("r") && (has("θ") || has("theta") || has("cos") || has("sin"))) {
                return Problem{next.span, "an equation must be in x, y and z",
                               "a polar graph is a curve, as in curve(2cos(θ) * (cos(θ), sin(θ)), θ: (0, 2pi))"};
            }
            return Problem{
                {current.span.begin, equals.span.end}, "':' names only an equation in x, y and z", "write ="};
        }
        return Problem{{current.span.begin, next.is("=") ? next.span.end : current.span.end},
                       "':' names only an equation in x, y and z",
                       "write ="};
    }
    if (current.is("=") && heading.kind == Statement::Kind::Definition && second.is("=") &&
        headingAt(fmt::format("P:{}", text.substr(second.span.end)), 0).isEquation)
        return Problem{second.span, "an equation takes its name before a colon", "write :"};
    return std::nullopt;
}

std::optional<Problem> problemAfterValue(std::string_view text, const Token& previous, const Token& current) {
    if (current.kind != Token::Kind::Number || previous.kind != Token::Kind::Name) return std::nullopt;
    const Token next = Lexer(text, current.span.end).next();
    // The argument of sin 2θ takes in the name that touches the number.
    const bool goesOn = next.is("°") || (next.kind == Token::Kind::Name && next.span.begin == current.span.end);
    const Span argument{current.span.begin, goesOn ? next.span.end : current.span.end};
    // The parser does not know the functions, but theirs are the longer names.
    const std::string product = fmt::format("{} * {}", previous.text, argument.in(text));
    const std::string call = fmt::format("{}({})", previous.text, argument.in(text));
    const bool isWord = characterCount(previous.text) > 2 || previous.text == "ln";
    return Problem{{previous.span.begin, argument.end},
                   "a number cannot follow a name",
                   isWord ? fmt::format("write {} for a function, or {} for a product", call, product)
                          : fmt::format("write {} for a product, or put a comma between two values", product)};
}

std::optional<Problem> problemBeforeValue(std::string_view text, const Token& previous, const Token& current) {
    if (current.is(":")) return problemWithSlice(text, current);
    if (current.is("%") && current.span.begin == 0) return Problem{current.span, "'%' starts no comment", "write #"};
    if (current.is("{")) {
        const Span list = bracketAt(text, current);
        std::string rewritten(list.in(text));
        if (list.size() > longestQuote || rewritten.find(':') != std::string::npos) return std::nullopt;
        std::ranges::replace(rewritten, '{', '[');
        std::ranges::replace(rewritten, '}', ']');
        return Problem{list, "braces hold a style, and square brackets a list or a matrix", "write " + rewritten};
    }
    if (current.is("=") && (previous.is("<") || previous.is(">") || previous.isWord("not")))
        return Problem{{previous.span.begin, current.span.end},
                       "this comparison has a space in it",
                       fmt::format("write {}=", previous.span.in(text))};
    return std::nullopt;
}

std::optional<Problem> problemAfterDot(std::string_view text, Span owner, const Token& current) {
    if (owner.size() > longestQuote) return std::nullopt;
    if (current.text == "'") return Problem{{owner.end, current.span.end}, "the transpose has no dot", "write ^T"};
    if (current.is("*") || current.is("/") || current.is("^")) {
        return Problem{{owner.end, current.span.end},
                       "no operator works entry by entry on matrices",
                       fmt::format("write {} for a number or a list, whose items it takes one by one", current.text)};
    }
    if (current.kind != Token::Kind::Name) return std::nullopt;
    if (current.span.begin > owner.end + 1 && text[owner.end] == ' ' && text[current.span.begin - 1] == ' ' &&
        !isMadeOfCoordinates(current.text) && current.text.size() == 1)
        return Problem{{current.span.begin - 2, current.span.begin - 1},
                       "a full stop takes a field",
                       "write · for the dot product"};
    const Token opening = Lexer(text, current.span.end).next();
    if (!opening.is("(") || opening.span.begin > current.span.end || current.text.size() < 3) return std::nullopt;
    const Span bracket = bracketAt(text, opening);
    if (bracket.size() < 2 || bracket.size() > longestQuote) return std::nullopt;
    const std::string_view arguments = trimmed(Span{bracket.begin + 1, bracket.end - 1}.in(text));
    return Problem{
        {owner.begin, bracket.end},
        "a function is not called after a dot",
        fmt::format("write {}({}{}{})", current.text, owner.in(text), arguments.empty() ? "" : ", ", arguments)};
}

} // namespace vecscope
