// Matrices as MATLAB and paper write them: [1 2; 3 4], [u v w] and [A | b]. Spaces or commas part the entries, and
// semicolons or line ends the rows. As in MATLAB, a sign with a space before it and none after it starts an entry.
#include "language/bracket_contents.hpp"
#include "language/expression_parser.hpp"

#include <algorithm>

namespace vecscope {

bool ExpressionParser::atMatrixLiteral() const {
    const BracketContents contents = contentsOfBracket(lexer_, hasSemicolon_);
    return contents.hasSemicolon || (!contents.hasComma && !contents.hasFor && !lookAhead().is("]"));
}

bool ExpressionParser::atNextEntry() const {
    if (!enclosure_.isMatrixRow || !enclosure_.openBars.empty()) return false;
    // The bar of an augmented matrix is the one that has no partner.
    if (current_.is("|") && barsAhead() % 2 == 1) return true;
    if (!isAfterSpace()) return false;
    if (current_.is("-") || current_.is("+")) return !isBeforeSpace();
    return current_.kind == Token::Kind::Number || current_.opens() || current_.is("√") || current_.is("|") ||
           barOpensFactor() || (current_.kind == Token::Kind::Name && !isKeyword(current_.text));
}

Expr ExpressionParser::matrixRow() {
    Expr row = node(Expr::Kind::List, current_.span);
    for (bool followsBar = false;;) {
        row.children.emplace_back(expression()).followsBar = followsBar;
        row.span.end = consumedEnd_;
        if (current_.kind == Token::Kind::End || isOnNewLine()) return row;
        followsBar = current_.is("|") && barsAhead() % 2 == 1;
        if (followsBar || current_.is(",")) advance();
        else if (!atNextEntry()) return row;
    }
}

Expr ExpressionParser::matrixLiteral() {
    const Token opening = advance();
    Expr result = node(Expr::Kind::List, opening.span);
    enclosure_.isMatrixRow = true;
    do result.children.push_back(matrixRow());
    while ((accept(";") || isOnNewLine()) && !current_.closes() && current_.kind != Token::Kind::End);
    close(opening, "]");
    result.span.end = consumedEnd_;

    std::vector<Expr>& rows = result.children;
    const auto isOneRow = [](const Expr& entry) {
        return entry.kind == Expr::Kind::List && (!entry.isMatrixLiteral || entry.children.size() == 1);
    };
    if (rows.size() == 1 && rows[0].children.size() > 1 && std::ranges::all_of(rows[0].children, isOneRow)) {
        const size_t gap = rows[0].children[0].span.end;
        throw Problem{{gap, rows[0].children[1].span.begin},
                      "these could be the rows of a matrix, or the parts of one long row",
                      "put ';' between rows, or drop the inner brackets for one row"};
    }
    // [a] is a list of one item, and [1; 2; 3] is the vector (1, 2, 3).
    const auto isOneNumber = [](const Expr& row) {
        return row.children.size() == 1 && row.children[0].kind == Expr::Kind::Number;
    };
    const bool isList = rows.size() == 1 && rows[0].children.size() == 1;
    result.isMatrixLiteral = !isList && !std::ranges::all_of(rows, isOneNumber);
    if (result.isMatrixLiteral) return result;
    if (!isList) {
        result.kind = Expr::Kind::Tuple;
        result.text = "[";
    }
    for (Expr& row : rows) {
        Expr entry = std::move(row.children[0]);
        row = std::move(entry);
    }
    return result;
}

} // namespace vecscope
