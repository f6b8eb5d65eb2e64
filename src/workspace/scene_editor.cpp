#include "workspace/scene_editor.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// Where the comment that ends the text starts. Without one, it is the text's size.
size_t commentStartIn(std::string_view text) {
    Lexer lexer(text);
    Token last;
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) last = token;
    return last.kind == Token::Kind::Comment ? last.span.begin : text.size();
}

} // namespace

bool SceneEditor::apply(std::vector<Edit> edits) {
    // Spans still hold in a recording that has only grown since.
    const bool spansHold = isCurrent() || document_.text().starts_with(snapshots_.latest()->request.source->text);
    if (spansHold) document_.apply(std::move(edits));
    else status_.complain("The scene is still being worked out; try again in a moment.");
    return spansHold;
}

void SceneEditor::addLines(std::string_view lines, std::string_view gesture) {
    std::string_view firstFrame = document_.text();
    const bool isRecording = playback_.lastFrame() > 0 || isGrowing_;
    if (const size_t frameBreak = firstFrame.find("\n---"); isRecording && frameBreak != std::string_view::npos)
        firstFrame = firstFrame.substr(0, frameBreak + 1);
    document_.apply({addition(firstFrame, lines)}, gesture);
}

void SceneEditor::define(const std::string& name, std::string_view expression, std::string_view gesture) {
    const std::string_view joint = headingAt(fmt::format("{}: {}", name, expression), 0).isEquation ? ":" : " =";
    // The line is looked for in the text itself, so as not to wait for a slow evaluation.
    const std::string& text = document_.text();
    Outline outline;
    outline.extend(text);
    const size_t frame = std::min(playback_.moment().frame.value_or(SIZE_MAX), outline.frameCount() - 1);
    for (const Outline::Entry& entry : outline.entriesOf(frame)) {
        const Heading heading = headingAt(text, entry.span.begin);
        if (heading.kind != Statement::Kind::Definition || heading.name.in(text) != name) continue;
        const auto style = parseStatement(entry.span.in(text)).styleSpan;
        // A comment after the expression must not swallow the line's style.
        const size_t comment = commentStartIn(expression);
        std::string body = fmt::format("{} {}", joint, trimmed(expression.substr(0, comment)));
        if (style) body += fmt::format(" {}", entry.span.in(text).substr(style->begin));
        if (comment < expression.size()) body += fmt::format(" {}", expression.substr(comment));
        return document_.apply({Edit{{heading.name.end, entry.span.end}, body}}, gesture);
    }
    addLines(fmt::format("{}{} {}", name, joint, expression), gesture);
}

void SceneEditor::setStyle(std::span<const size_t> lines, std::string_view key, std::string_view value) {
    const Snapshot& snapshot = *snapshots_.latest();
    std::vector<Edit> edits;
    for (const size_t line : lines) {
        if (snapshot.isEditable(line) && !snapshot.evaluation.lines[line].statement->problem)
            edits.push_back(styleEdit(snapshot.evaluation.lines[line], key, value));
    }
    apply(std::move(edits));
}

void SceneEditor::removeLines(std::span<const size_t> lines) {
    const Snapshot& snapshot = *snapshots_.latest();
    std::vector<Edit> edits;
    for (const size_t line : lines) {
        if (snapshot.isEditable(line)) edits.push_back(removal(snapshot.evaluation.lines[line]));
    }
    apply(std::move(edits));
}

} // namespace vecscope
