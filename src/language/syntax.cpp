#include "language/syntax.hpp"

#include "language/expression_parser.hpp"
#include "language/foreign_syntax.hpp"
#include "language/invariants.hpp"
#include "language/outline.hpp"
#include "language/rival_readings.hpp"
#include "language/special_calls.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

/// Finds the names that a statement takes from the scene, and the numbers that one of them would make ambiguous.
class NameCollector {
public:
    NameCollector(Statement& statement, std::vector<std::string> bound, std::vector<Reference>& references)
        : statement_(statement), bound_(std::move(bound)), references_(references) {}

    void collect(const Expr& expr) {
        if (expr.kind == Expr::Kind::Number) noteRival(expr);
        if (expr.kind == Expr::Kind::List || expr.kind == Expr::Kind::Tuple) noteMissingComma(expr);
        if (expr.kind == Expr::Kind::Name && !isBound(expr.text)) references_.push_back({expr.text, false, expr.span});
        if (expr.kind == Expr::Kind::Call)
            references_.push_back({expr.text, true, expr.textSpan, isBound(expr.text == "ᵀ" ? "T" : expr.text)});
        if (expr.kind == Expr::Kind::Call && drawsFromSeed(expr.text))
            references_.push_back({std::string(seedName), false, expr.textSpan});
        const size_t outer = bound_.size();
        if (expr.kind == Expr::Kind::Equation) bound_.insert(bound_.end(), {"x", "y", "z"});
        if (expr.bindsVariables) {
            const auto ranges = std::span(expr.children).subspan(1);
            for (const Expr& range : ranges) collect(range);
            for (const Expr& range : ranges) bound_.push_back(range.role);
            collect(expr.children[0]);
        } else if (expr.kind == Expr::Kind::Comprehension) {
            collectComprehension(expr);
        } else {
            for (const Expr& child : expr.children) collect(child);
        }
        bound_.resize(outer);
    }

private:
    void collectComprehension(const Expr& expr) {
        for (const Expr& clause : std::span(expr.children).subspan(1)) {
            collect(clause.children[0]);
            if (clause.kind == Expr::Kind::For) bound_.push_back(clause.text);
        }
        collect(expr.children[0]);
    }

    [[nodiscard]] bool isBound(const std::string& name) const {
        return std::ranges::find(bound_, name) != bound_.end();
    }

    void noteMissingComma(const Expr& items) {
        constexpr size_t mostWarnings = 10;
        if (statement_.rivalReadings.size() >= mostWarnings) return;
        if (auto rival = missingCommaIn(items, statement_.text)) statement_.rivalReadings.push_back(std::move(*rival));
    }

    void noteRival(const Expr& number) {
        auto rival = rivalReadingOf(number);
        if (!rival) return;
        // A name that the statement binds is always there, and a definition cannot use its own.
        if (isBound(rival->name)) rival->name.clear();
        else if (statement_.kind == StatementKind::Definition && rival->name == statement_.name) return;
        auto& known = statement_.rivalReadings;
        constexpr size_t mostNames = 1000;
        const auto isSame = [&](const RivalReading& other) {
            return other.name == rival->name && other.problem.severity == rival->problem.severity;
        };
        if (known.size() < mostNames && std::ranges::none_of(known, isSame)) known.push_back(std::move(*rival));
    }

    Statement& statement_;
    std::vector<std::string> bound_;
    std::vector<Reference>& references_;
};

bool markIdentity(Expr& expr) {
    expr.holdsIdentity = expr.kind == Expr::Kind::Name && expr.text == "I";
    for (Expr& child : expr.children) expr.holdsIdentity = markIdentity(child) || expr.holdsIdentity;
    return expr.holdsIdentity;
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

void readBody(Statement& statement, const Heading& heading, const SceneContext& context) {
    if (isKeyword(statement.name)) {
        throw Problem{statement.nameSpan,
                      fmt::format("'{}' is a word of the language, and cannot be a name", statement.name),
                      "choose another name"};
    }
    if (statement.kind == StatementKind::Function) readParameters(statement, heading.bodyBegin);
    const bool hasEquals = statement.kind == StatementKind::Definition || statement.kind == StatementKind::Function;
    ExpressionParser parser(statement.text, heading.bodyBegin - (hasEquals ? 1 : 0), 0, &context);
    if (hasEquals) parser.advance();
    const auto failUnlessAtEnd = [&] {
        if (parser.current().kind == Token::Kind::End) return;
        if (auto problem = problemWithHeading(statement.text, heading, parser.current())) throw std::move(*problem);
        parser.failAfterValue(parser.current().closes() ? "no bracket is open: remove it"
                                                        : "put an operator before it, or start a new line");
    };
    if (statement.kind != StatementKind::Figure && statement.kind != StatementKind::View) {
        Expr value = heading.isEquation ? parser.equation() : parser.expression();
        if (!parser.current().is("{")) failUnlessAtEnd();
        statement.value = std::move(value);
    }
    if (parser.current().is("{")) readStyle(parser, statement);
    failUnlessAtEnd();
}

} // namespace

size_t transposeMarkIn(std::string_view name) {
    return std::min({name.find('\''), name.find("′"), name.find("ᵀ"), name.size()});
}

bool isCoordinate(std::string_view name) { return name.size() == 1 && isMadeOfCoordinates(name); }

bool isMadeOfCoordinates(std::string_view name) {
    return !name.empty() && name.find_first_not_of("xyz") == std::string_view::npos;
}

bool takesFormula(std::string_view function) {
    return function == "curve" || function == "surface" || function == "Curve" || function == "Surface";
}

Statement parseStatement(std::string_view text, const SceneContext& context) {
    const Heading heading = context.isEquation ? Heading{.isEquation = true} : headingAt(text, 0);
    Statement statement;
    statement.text = text;
    statement.kind = heading.kind;
    statement.nameSpan = heading.name;
    statement.name = heading.name.in(text);
    try {
        readBody(statement, heading, context);
    } catch (const Problem& problem) {
        statement.problem = problem;
    }
    if (statement.value) {
        NameCollector(statement, statement.parameters, statement.valueReferences).collect(*statement.value);
        markInvariants(*statement.value, statement.parameters);
        markIdentity(*statement.value);
    }
    for (Expr& entry : statement.style) {
        NameCollector(statement, {}, statement.styleReferences).collect(entry);
        markInvariants(entry, {});
        markIdentity(entry);
    }
    return statement;
}

} // namespace vecscope
