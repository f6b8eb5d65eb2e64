// |u|, ‖u‖ and ||u||. A bar looks the same at both ends, so its place decides: where a value is due it opens, and after
// a value it closes. The exceptions are a second factor, as in |u| |v| and |2|x| - 1|, and C's || for "or".
#include "language/expression_parser.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

bool isDoubleBar(const Token& token, std::string_view text) {
    return token.isWord("or") && token.span.in(text) == "||";
}

} // namespace

/// "|" or "‖", or empty if the token is no bar. || counts as the first of two.
std::string_view ExpressionParser::currentBar() const {
    if (current_.is("|") || current_.is("‖")) return current_.text;
    return isDoubleBar(current_, text_) ? "|" : "";
}

/// How many bars like the current one, itself included, are left in this item, or in this row of a matrix.
size_t ExpressionParser::barsAhead() const {
    constexpr size_t mostTokens = 500;
    const std::string_view bar = currentBar();
    Lexer ahead = lexer_;
    size_t bars = 0;
    size_t depth = 0;
    Token token = current_;
    for (size_t count = 0; count < mostTokens && token.kind != Token::Kind::End; ++count, token = ahead.next()) {
        const bool endsItem = token.closes() || token.is(";") || token.kind == Token::Kind::LineEnd ||
                              (token.is(",") && !enclosure_.isMatrixRow);
        if (depth == 0 && endsItem) break;
        if (token.opens()) ++depth;
        if (token.closes()) --depth;
        if (depth == 0 && token.is(bar)) ++bars;
        if (depth == 0 && bar == "|" && isDoubleBar(token, text_)) bars += 2;
    }
    return bars;
}

/// For a bar that follows a value.
bool ExpressionParser::barOpensFactor() const {
    const std::string_view bar = currentBar();
    if (bar.empty()) return false;
    const auto& open = enclosure_.openBars;
    const bool isDouble = isDoubleBar(current_, text_);
    if (!open.empty() && open.back() == bar) {
        const Token next = lookAhead();
        const bool hugsValue = !isBeforeSpace() && (next.kind == Token::Kind::Name || next.opens());
        return hugsValue && (isAfterSpace() || (previous_.kind == Token::Kind::Number && !isDouble)) &&
               barsAhead() >= open.size() + 2;
    }
    if (!isDouble) return barsAhead() > 1;
    // The bars of 2||u|| hug what they hold, and no value follows them. Those of a || b and a||b||c do otherwise.
    const std::string_view rest = text_.substr(current_.span.end, 500);
    const size_t partner = rest.find("||");
    if (isBeforeSpace() || partner == std::string_view::npos || partner == 0 || rest[partner - 1] == ' ' ||
        rest.substr(0, partner).find_first_of("<>=&\n") != std::string_view::npos)
        return false;
    const Token after = Lexer(rest, partner + 2).next();
    return after.span.begin > partner + 2 || after.kind == Token::Kind::End || isDoubleBar(after, rest) ||
           (after.kind != Token::Kind::Name && !after.opens());
}

Expr ExpressionParser::barred() {
    const std::string_view bar = currentBar();
    const auto takeBar = [&] {
        if (isDoubleBar(current_, text_)) {
            splitCurrent(1);
            current_.kind = Token::Kind::Symbol;
        }
        return advance();
    };
    const Token opening = takeBar();
    enclosure_.openBars.push_back(bar);
    Expr inside = chain(sumLevel);
    enclosure_.openBars.pop_back();
    if (currentBar() != bar) {
        throw Problem{opening.span, fmt::format("this '{}' is never closed", bar),
                      fmt::format("add '{}' where it should end", bar)};
    }
    const Token closing = takeBar();
    const bool isDoubled = bar == "|" && inside.kind == Expr::Kind::Call && inside.text == "|…|" &&
                           inside.span == Span{opening.span.end, closing.span.begin};
    if (isDoubled) return applied(opening, "‖…‖", std::move(inside.children[0]));
    return applied(opening, bar == "|" ? "|…|" : "‖…‖", std::move(inside));
}

} // namespace vecscope
