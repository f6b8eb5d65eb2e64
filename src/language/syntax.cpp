#include "language/syntax.hpp"

#include "language/expression_parser.hpp"
#include "language/outline.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

void collectReferences(const Expr& expr, std::vector<std::string>& bound, std::vector<Reference>& references) {
    if (expr.kind == Expr::Kind::Name && std::ranges::find(bound, expr.text) == bound.end())
        references.push_back({expr.text, false, expr.span});
    if (expr.kind == Expr::Kind::Call) references.push_back({expr.text, true, expr.textSpan});
    if (expr.kind != Expr::Kind::Comprehension) {
        for (const Expr& child : expr.children) collectReferences(child, bound, references);
        return;
    }
    const size_t outer = bound.size();
    for (const Expr& clause : std::span(expr.children).subspan(1)) {
        collectReferences(clause.children[0], bound, references);
        if (clause.kind == Expr::Kind::For) bound.push_back(clause.text);
    }
    collectReferences(expr.children[0], bound, references);
    bound.resize(outer);
}

void readParameters(Statement& statement, size_t bodyBegin) {
    Lexer lexer(statement.text, statement.nameSpan.end);
    for (Token token = lexer.next(); token.span.end < bodyBegin; token = lexer.next()) {
        if (token.kind != Token::Kind::Name) continue;
        if (std::ranges::find(statement.parameters, token.text) != statement.parameters.end()) {
            throw Problem{token.span, fmt::format("two parameters are called '{}'", token.text), "rename one of them"};
        }
        statement.parameters.emplace_back(token.text);
    }
}

void readStyle(ExpressionParser& parser, Statement& statement) {
    const Token opening = parser.advance();
    std::vector<Expr> entries;
    while (!parser.current().is("}") && parser.current().kind != Token::Kind::End) {
        entries.push_back(parser.styleEntry());
        const bool onNewLine = statement.text.find('\n', parser.consumedEnd()) < parser.current().span.begin;
        if (!parser.accept(",") && !onNewLine) break;
    }
    parser.close(opening, "}");
    statement.style = std::move(entries);
    statement.styleSpan = {opening.span.begin, parser.consumedEnd()};
}

void readBody(Statement& statement, const Heading& heading) {
    if (isKeyword(statement.name)) {
        throw Problem{statement.nameSpan,
                      fmt::format("'{}' is a word of the language, and cannot be a name", statement.name),
                      "choose another name"};
    }
    if (statement.kind == StatementKind::Function) readParameters(statement, heading.bodyBegin);
    const bool hasEquals = statement.kind == StatementKind::Definition || statement.kind == StatementKind::Function;
    ExpressionParser parser(statement.text, heading.bodyBegin - (hasEquals ? 1 : 0));
    if (hasEquals) parser.advance();
    const auto failUnlessAtEnd = [&] {
        if (parser.current().kind == Token::Kind::End) return;
        parser.failAfterValue(parser.current().closes() ? "no bracket is open: remove it"
                                                        : "put an operator before it, or start a new line");
    };
    if (statement.kind != StatementKind::Figure && statement.kind != StatementKind::View) {
        Expr value = parser.expression();
        if (!parser.current().is("{")) failUnlessAtEnd();
        statement.value = std::move(value);
    }
    if (parser.current().is("{")) readStyle(parser, statement);
    failUnlessAtEnd();
}

} // namespace

Statement parseStatement(std::string_view text) {
    const Heading heading = headingAt(text, 0);
    Statement statement;
    statement.text = text;
    statement.kind = heading.kind;
    statement.nameSpan = heading.name;
    statement.name = heading.name.in(text);
    try {
        readBody(statement, heading);
    } catch (const Problem& problem) {
        statement.problem = problem;
    }
    std::vector<std::string> bound = statement.parameters;
    if (statement.value) collectReferences(*statement.value, bound, statement.valueReferences);
    bound.clear();
    for (const Expr& entry : statement.style) collectReferences(entry, bound, statement.styleReferences);
    return statement;
}

} // namespace vecscope
