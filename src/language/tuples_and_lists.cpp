// Items that commas part within brackets: (1, 2), ⟨1, 2⟩, [a, b], and the comprehension [2 * i for i in xs].
#include "language/expression_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace vecscope {
namespace {

/// The first operator that could also be the gap between two entries, as in [1 -2] and [0 pi].
std::optional<Span> gapIn(const Expr& item, std::string_view text) {
    if (item.kind != Expr::Kind::Chain) return std::nullopt;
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

Expr ExpressionParser::bracketed(std::string_view closing) {
    const Token opening = advance();
    Expr result = node(Expr::Kind::Tuple, opening.span);
    do {
        if (current_.kind == Token::Kind::End || (current_.is(closing) && result.children.size() > 1)) break;
        result.children.push_back(expression());
    } while (accept(","));
    close(opening, closing);
    if (result.children.size() == 1) {
        // Round brackets mostly group, so only plain numbers in them are in doubt.
        const auto isNumber = [](const Expr& term) { return term.kind == Expr::Kind::Number; };
        if (std::ranges::all_of(result.children[0].children, isNumber))
            refuseEntriesSideBySide(result.children[0], text_);
        return std::move(result.children[0]);
    }
    result.span.end = consumedEnd_;
    return result;
}

/// The vector ⟨1, 2, 3⟩ or <1, 2, 3>, or the inner product ⟨u, v⟩. The tuple's text tells it from a round one.
Expr ExpressionParser::angleBracketed() {
    const Token opening = advance();
    Expr result = node(Expr::Kind::Tuple, opening.span, "⟨");
    do result.children.push_back(chain(sumLevel));
    while (accept(","));
    if (result.children.size() == 1)
        throw Problem{opening.span, fmt::format("a value is missing before '{}'", opening.text),
                      "add one to compare, or write a vector such as (1, 2, 3)"};
    close(opening, opening.is("<") ? ">" : "⟩");
    result.span.end = consumedEnd_;
    return result;
}

Expr ExpressionParser::listOrComprehension() {
    const Token opening = advance();
    Expr result = node(Expr::Kind::List, opening.span);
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
    if (result.children.size() == 1 && current_.isWord("for")) result.kind = Expr::Kind::Comprehension;
    while (result.kind == Expr::Kind::Comprehension && (current_.isWord("for") || current_.isWord("if"))) {
        deeper.descend();
        const Token keyword = advance();
        Expr clause = node(keyword.text == "for" ? Expr::Kind::For : Expr::Kind::If, keyword.span);
        if (clause.kind == Expr::Kind::For) {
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
