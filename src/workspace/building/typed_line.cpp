#include "workspace/building/typed_line.hpp"

#include "base/unicode.hpp"
#include "eval/dependents.hpp"
#include "workspace/building/naming.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// All the edits that one typed line leads to are one undo step.
constexpr std::string_view entering = "entering";

std::string sentenceOf(const Problem& problem) {
    return problem.message + (problem.suggestion.empty() ? "" : "; " + problem.suggestion);
}

/// Whether "A = (1, 2)" means a point: a point stays one, and a new name says so by being a capital letter.
bool meansPoint(const Statement& statement, const Line* old) {
    const Expr& value = *statement.value;
    if (value.kind != Expr::Kind::Tuple || value.children.size() > 3) return false;
    if (old != nullptr && old->value() != nullptr) return typeOf(*old->value()) == Type::Point;
    const std::string& name = statement.name;
    return name[0] >= 'A' && name[0] <= 'Z' && name.find_first_not_of("0123456789_'", 1) == std::string::npos;
}

/// The last line of the document's own text that is written so.
std::optional<size_t> lineWritten(const Snapshot& snapshot, std::string_view text) {
    for (size_t index = snapshot.evaluation.lines.size(); index-- > 0;) {
        if (snapshot.isEditable(index) && snapshot.evaluation.lines[index].statement->text == text) return index;
    }
    return std::nullopt;
}

/// Writes a line that has no syntax error, and leaves its gesture open. Gives its index if it is a new line, and the
/// scene is quick enough to tell.
std::optional<size_t> writeTyped(Workspace& workspace, std::string text) {
    SceneEditor& editor = workspace.editor();
    const Statement statement = parseStatement(text);
    const Line* old = workspace.latest().evaluation.named(statement.name);
    const bool isNew = old == nullptr || statement.kind != Statement::Kind::Definition;
    // y = 2x + 1 may be an equation, and must not take the place of another that starts alike.
    const bool defines =
        statement.kind == Statement::Kind::Definition && statement.value && !(isNew && isCoordinate(statement.name));
    if (defines && meansPoint(statement, old)) text.insert(statement.value->span.begin, "point");
    if (defines && !statement.styleSpan)
        editor.define(statement.name, trimmed(std::string_view(text).substr(headingAt(text, 0).bodyBegin)), entering);
    else editor.addLines(text, entering);
    workspace.settle();
    if (!isNew) workspace.bringIntoView(statement.name);
    if (!editor.isCurrent() || !isNew) return std::nullopt;
    if (defines) return workspace.latest().lineOf(statement.name);
    return lineWritten(workspace.latest(), statement.text);
}

/// Whether the line is such as z = 0, and nothing uses its name. In the language, that defines a number.
bool setsCoordinate(const Evaluation& evaluation, size_t index) {
    const Line& line = evaluation.lines[index];
    return isCoordinate(line.statement->name) && line.value() != nullptr && typeOf(*line.value()) == Type::Number &&
           !line.statement->styleSpan && std::ranges::count(dependentsOf(evaluation, {&index, 1}), true) == 1;
}

/// A line that is made of others is best labelled by its own text, so only an equation or one that stands alone is
/// named.
bool wantsName(const Evaluation& evaluation, const Line& line) {
    const auto isLine = [&](const Reference& used) { return evaluation.named(used.name) != nullptr; };
    return line.statement->name.empty() && line.value() != nullptr &&
           isOneOf<Type::Vector, Type::Point, Type::Matrix, Type::Shape>(*line.value()) &&
           (line.statement->value->kind == Expr::Kind::Equation ||
            std::ranges::none_of(line.statement->valueReferences, isLine));
}

void nameNewLine(Workspace& workspace, size_t index) {
    Document& document = workspace.document();
    const Evaluation& evaluation = workspace.latest().evaluation;
    const Line& line = evaluation.lines[index];
    if (setsCoordinate(evaluation, index)) {
        const std::string name = freshName(document.text(), line.statement->name == "z" ? planeLetters : lineLetters);
        document.apply({{{line.offset, line.offset}, name + ": "}}, entering);
    } else if (wantsName(evaluation, line)) {
        document.apply({naming(line, freshName(document.text(), lettersFor(*line.value())))}, entering);
    }
    workspace.settle();
}

std::optional<std::string> syntaxErrorOf(const std::string& text) {
    const Statement statement = parseStatement(text);
    return statement.problem && !text.starts_with('#') ? std::optional(sentenceOf(*statement.problem)) : std::nullopt;
}

/// A lesson's assertions are about its own numbers, so a "what if" may well fail them.
std::vector<std::string> errorsBesideAssertions(const Snapshot& snapshot) {
    std::vector<std::string> errors;
    for (const Line& line : snapshot.evaluation.lines) {
        if (line.outcome->derivation.is(Builtin::Kind::Assertion)) continue;
        for (const Problem& problem : line.outcome->problems) {
            if (problem.severity == Severity::Error) errors.push_back(sentenceOf(problem));
        }
    }
    return errors;
}

} // namespace

std::optional<std::string> enterLine(Workspace& workspace, std::string_view typed) {
    const std::string text(trimmed(typed));
    if (text.empty()) return std::nullopt;
    if (auto error = syntaxErrorOf(text)) return error;
    const auto added = writeTyped(workspace, text);
    if (added) nameNewLine(workspace, *added);
    workspace.document().endGesture();
    if (!added || workspace.latest().evaluation.lines[*added].value() == nullptr) return std::nullopt;
    workspace.selection().select(*added);
    workspace.bringIntoView(workspace.latest().keyOf(*added));
    return std::nullopt;
}

std::optional<std::string> WhatIfs::tryOut(std::string_view typed) {
    const std::string text(trimmed(typed));
    if (text.empty()) return std::nullopt;
    if (auto error = syntaxErrorOf(text)) return error;
    Document& document = workspace_.document();
    workspace_.sliders().stopAll();
    workspace_.settle();
    const Ref<Source> before = document.source();
    const std::vector<std::string> oldErrors = errorsBesideAssertions(workspace_.latest());
    const auto added = writeTyped(workspace_, text);
    for (const std::string& error : errorsBesideAssertions(workspace_.latest())) {
        if (std::ranges::count(oldErrors, error) > 0) continue;
        document.cancelGesture(entering);
        return error;
    }
    if (const Line* line = added ? &workspace_.latest().evaluation.lines[*added] : nullptr) {
        if (line->value() != nullptr && shapeIn(*line->value()) == nullptr && !line->style->readout)
            document.apply({styleEdit(*line, "readout", "true")}, entering);
    }
    document.endGesture();
    if (added) workspace_.bringIntoView(workspace_.latest().keyOf(*added));
    tried_.push_back({text, before});
    return std::nullopt;
}

std::string WhatIfs::latest() {
    // Undo, and putting the presentation back, also end them.
    const auto isUndone = [&](const Tried& tried) { return tried.before->text == workspace_.document().text(); };
    tried_.erase(std::ranges::find_if(tried_, isUndone), tried_.end());
    return tried_.empty() ? "" : tried_.back().typed;
}

void WhatIfs::takeBack() {
    if (latest().empty()) return;
    workspace_.sliders().stopAll();
    workspace_.document().replace(tried_.back().before->text);
    tried_.pop_back();
}

} // namespace vecscope
