#include "workspace/building/naming.hpp"

#include "base/unicode.hpp"
#include "eval/scene_context.hpp"

#include <fmt/format.h>

#include <set>

namespace vecscope {
namespace {

/// Where a statement uses a value of this name.
std::vector<Span> usesOfName(const Statement& statement, std::string_view name) {
    std::vector<Span> uses;
    for (const auto* references : {&statement.valueReferences, &statement.styleReferences}) {
        for (const Reference& reference : *references) {
            if (reference.name == name && !reference.isCall) uses.push_back(reference.span);
        }
    }
    return uses;
}

/// A caption that says "drag $a$" is about the same thing.
void addRenamingInMath(const Statement& statement, const std::string& old, const std::string& name,
                       std::vector<Edit>& edits) {
    if (!statement.styleSpan) return;
    const std::string formula = "$" + old + "$";
    for (size_t at = statement.text.find(formula, statement.styleSpan->begin); at != std::string::npos;
         at = statement.text.find(formula, at + formula.size()))
        edits.push_back({{at + 1, at + 1 + old.size()}, name});
}

void refuseName(std::string message, std::string suggestion) {
    throw Problem{{}, std::move(message), std::move(suggestion)};
}

void requireFreeName(const Snapshot& snapshot, const std::string& name) {
    const Token token = Lexer(name).next();
    if (token.kind != Token::Kind::Name || token.span.size() != name.size() || isKeyword(name) ||
        headingAt(name + " = 1", 0).kind != Statement::Kind::Definition)
        refuseName(fmt::format("'{}' cannot be a name", shortened(name, 40)),
                   "write one word that starts with a letter");
    for (const Line& line : snapshot.evaluation.lines) {
        if (line.statement->name == name || !usesOfName(*line.statement, name).empty())
            refuseName(fmt::format("line {} already uses the name '{}'", line.line, name), "choose another");
    }
}

} // namespace

std::string freshName(std::string_view text, std::string_view letters) {
    std::set<std::string_view> used;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
        if (token.kind == Token::Kind::Name && letters.find(token.text[0]) != std::string_view::npos)
            used.insert(token.text);
    }
    for (size_t round = 0;; ++round) {
        for (const char letter : letters) {
            std::string name = round == 0 ? std::string(1, letter) : fmt::format("{}{}", letter, round);
            if (!used.contains(name)) return name;
        }
    }
}

std::string_view lettersFor(const Value& value) {
    const Shape* shape = shapeIn(value);
    if (shape != nullptr && std::holds_alternative<Linear>(shape->form)) return lineLetters;
    if (shape != nullptr && std::holds_alternative<Plane>(shape->form)) return planeLetters;
    if (shape != nullptr) return "SUVW";
    if (subspaceIn(value) != nullptr) return "WUV";
    switch (typeOf(value)) {
    case Type::Point: return pointLetters;
    case Type::Vector: return vectorLetters;
    case Type::Matrix: return "ABCDMN";
    case Type::Number: return "dkmn";
    default: return "rsgh";
    }
}

Edit naming(const Line& line, std::string_view name) {
    const bool isEquation = line.statement->value && line.statement->value->kind == Expr::Kind::Equation;
    return {{line.offset, line.offset}, fmt::format("{}{} ", name, isEquation ? ":" : " =")};
}

std::vector<Edit> renaming(const Snapshot& snapshot, size_t line, const std::string& name) {
    const Line& renamed = snapshot.evaluation.lines[line];
    const std::string& old = renamed.statement->name;
    if (name == old) return {};
    if (snapshot.evaluation.frameCount > 1)
        refuseName("a recording has its names in every frame", "rename it in the program that writes it");
    requireFreeName(snapshot, name);
    if (old.empty()) return {naming(renamed, name)};

    std::vector<Edit> edits;
    for (size_t index = 0; index < snapshot.evaluation.lines.size(); ++index) {
        const Line& user = snapshot.evaluation.lines[index];
        const std::string& text = user.statement->text;
        std::vector<Edit> own;
        for (const Span use : usesOfName(*user.statement, old)) {
            if (!isTransposeMark({old, false, use}, *user.statement, snapshot.evaluation)) own.push_back({use, name});
        }
        const size_t useCount = own.size();
        if (index == line) own.push_back({user.statement->nameSpan, name});
        if (snapshot.isEditable(index)) addRenamingInMath(*user.statement, old, name, own);
        if (own.empty()) continue;
        if (!snapshot.isEditable(index))
            refuseName(fmt::format("{} uses '{}' too", user.source->name, old), "rename it there first");
        // The new name may be a variable of that line, or join with a number before it, as e1 does in 2e1.
        const SceneContext context{.transposed = {name + "'", name + "ᵀ"}, .factors = {name}};
        if (usesOfName(parseStatement(applied(text, own), context), name).size() < useCount)
            refuseName(fmt::format("'{}' would mean something else on line {}", name, user.line), "choose another");
        for (const Edit& edit : own) edits.push_back({edit.span.shifted(user.offset), edit.replacement});
    }
    return edits;
}

} // namespace vecscope
