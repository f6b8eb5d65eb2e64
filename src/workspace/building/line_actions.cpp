#include "workspace/building/line_actions.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/dependents.hpp"
#include "workspace/building/naming.hpp"

#include <fmt/format.h>

namespace vecscope {

std::vector<size_t> linesMeantBy(Workspace& workspace, size_t line) {
    if (!workspace.selection().contains(line)) return {line};
    return workspace.latest().linesOf(workspace.selection().keys());
}

std::string writtenText(const Line& line, std::string_view key) {
    const Statement& statement = *line.statement;
    const auto entry = std::ranges::find(statement.style, key, &Expr::role);
    if (entry == statement.style.end() || (entry->kind != Expr::Kind::Text && entry->kind != Expr::Kind::Template))
        return {};
    const std::string_view quoted = entry->span.in(statement.text);
    size_t begin = 0;
    nextCharacter(quoted, begin);
    std::string text(quoted.substr(begin, startOfCharacter(quoted, quoted.size() - 1) - begin));
    replaceAll(text, "\\\"", "\"");
    return text;
}

void setWrittenText(Workspace& workspace, size_t line, std::string_view key, std::string_view text) {
    workspace.editor().setStyle(line, key, trimmed(text).empty() ? "" : quotedText(trimmed(text)));
}

void setAnswer(Workspace& workspace, std::span<const size_t> lines, bool isAnswer) {
    const Snapshot& snapshot = workspace.latest();
    std::vector<Edit> edits;
    for (const size_t index : lines) {
        const Line& line = snapshot.evaluation.lines[index];
        if (!snapshot.isEditable(index) || line.statement->problem) continue;
        const bool needsReadout = isAnswer && !line.style->readout && line.value() != nullptr &&
                                  isOneOf<Type::Number, Type::Truth, Type::Matrix>(*line.value());
        edits.push_back(styleEdit(line, "answer", !isAnswer ? "" : needsReadout ? "true, readout: true" : "true"));
    }
    workspace.editor().apply(std::move(edits));
}

std::optional<std::string> rename(Workspace& workspace, size_t line, std::string_view name) {
    const std::string wanted(trimmed(name));
    try {
        if (workspace.editor().apply(renaming(workspace.latest(), line, wanted)))
            workspace.selection().selectNames({wanted});
        return std::nullopt;
    } catch (const Problem& problem) {
        return problem.message + "; " + problem.suggestion;
    }
}

void removeWithDependents(Workspace& workspace, std::span<const size_t> lines) {
    constexpr size_t mostNamed = 5;
    const Snapshot& snapshot = workspace.latest();
    const std::vector<bool> depends = dependentsOf(snapshot.evaluation, lines);
    std::vector<size_t> removed;
    std::vector<std::string> others;
    for (size_t index = 0; index < depends.size(); ++index) {
        if (!depends[index] || !snapshot.isEditable(index)) continue;
        removed.push_back(index);
        if (std::ranges::count(lines, index) == 0)
            others.push_back(shortened(onOneLine(snapshot.evaluation.lines[index].title()), 24));
    }
    if (others.size() > mostNamed) others = {fmt::format("{} more lines", others.size())};
    if (!others.empty()) {
        workspace.status().say(fmt::format("What was built on it has gone too: {}. Ctrl+Z brings it back.",
                                           listed(std::vector<std::string_view>(others.begin(), others.end()))));
    }
    workspace.editor().removeLines(removed);
    workspace.selection().clear();
}

} // namespace vecscope
