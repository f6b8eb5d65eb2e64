#include "ui/editor/text_cursor.hpp"

#include "base/unicode.hpp"
#include "document/document.hpp"

#include <algorithm>

namespace vecscope {
namespace {

/// The caret never goes before a byte-order mark, which has to stay first.
size_t startOf(std::string_view text) { return text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0; }

size_t before(std::string_view text, size_t at) {
    if (at <= startOf(text)) return at;
    return text.substr(0, at).ends_with("\r\n") ? at - 2 : startOfCharacter(text, at - 1);
}

size_t after(std::string_view text, size_t at) {
    if (text.substr(at, 2) == "\r\n") return at + 2;
    if (at < text.size()) nextCharacter(text, at);
    return at;
}

bool isInWord(std::string_view text, size_t at) { return at < text.size() && continuesName(nextCharacter(text, at)); }

size_t wordStart(std::string_view text, size_t at) {
    while (at > startOf(text) && isInWord(text, before(text, at))) at = before(text, at);
    return at;
}

size_t wordEnd(std::string_view text, size_t at) {
    while (isInWord(text, at)) at = after(text, at);
    return at;
}

size_t stepFrom(std::string_view text, size_t at, bool forwards, bool byWords) {
    const size_t next = forwards ? after(text, at) : before(text, at);
    if (!byWords) return next;
    return forwards ? wordEnd(text, next) : wordStart(text, next);
}

/// Comments the selected lines out, or back in.
Edit toggledComment(std::string_view text, Span selection) {
    const Span lines{std::max(lineAround(text, selection.begin).begin, startOf(text)),
                     lineAround(text, selection.size() > 0 ? before(text, selection.end) : selection.end).end};
    const bool isComment = text.substr(lines.begin).starts_with('#');
    std::string result;
    for (size_t at = lines.begin; at <= lines.end;) {
        const size_t end = std::min(text.find('\n', at), lines.end) + 1;
        const std::string_view line = text.substr(at, std::min(end, lines.end) - at);
        if (!isComment) result.append("# ").append(line);
        else if (line.starts_with("# ")) result += line.substr(2);
        else result += line.substr(line.starts_with('#') ? 1 : 0);
        at = end;
    }
    return {lines, result};
}

} // namespace

void TextCursor::moveTo(size_t offset, bool selecting) {
    caret = offset;
    if (!selecting) anchor = offset;
    wantedColumn_.reset();
}

void TextCursor::clampTo(std::string_view text) {
    for (size_t* offset : {&caret, &anchor}) {
        *offset = startOfCharacter(text, std::clamp(*offset, startOf(text), text.size()));
        if (*offset > 0 && text.substr(*offset - 1, 2) == "\r\n") --*offset;
    }
}

void TextCursor::follow(std::string_view from, std::string_view to) {
    const Edit edit = difference(from, to);
    for (size_t* offset : {&caret, &anchor}) {
        // At the end of a half-typed line it stays, and the lines that arrive go below it.
        if (*offset < edit.span.begin || (*offset == edit.span.begin && edit.replacement.starts_with('\n'))) continue;
        // A line that has moved takes the caret with it.
        const Span line = lineAround(from, std::min(*offset, from.size()));
        const bool mayHaveMoved = *offset <= edit.span.end && edit.span.size() > 0 && line.size() > 0;
        const size_t moved = mayHaveMoved ? to.find(line.in(from)) : std::string_view::npos;
        if (moved != std::string_view::npos) *offset = moved + (*offset - line.begin);
        else if (*offset >= edit.span.end) *offset = *offset - edit.span.size() + edit.replacement.size();
        else *offset = std::min(*offset, edit.span.begin + edit.replacement.size());
    }
}

bool TextCursor::move(std::string_view text, const KeyEvent& key, size_t pageRows, size_t columns) {
    const bool selecting = key.modifiers.shift;
    const bool control = key.modifiers.control;
    const Span line = lineAround(text, caret);
    if (key.key == Key::Left || key.key == Key::Right) {
        const bool forwards = key.key == Key::Right;
        if (caret != anchor && !selecting) moveTo(forwards ? selection().end : selection().begin);
        else moveTo(stepFrom(text, caret, forwards, control), selecting);
    } else if (key.key == Key::Home) {
        moveTo(control ? 0 : line.begin, selecting);
    } else if (key.key == Key::End) {
        moveTo(control ? text.size() : line.end, selecting);
    } else if (key.key == Key::Up || key.key == Key::Down || key.key == Key::PageUp || key.key == Key::PageDown) {
        const TextRows rows(text, columns);
        const size_t row = rows.rowOf(caret);
        const size_t column = wantedColumn_.value_or(rows.columnOf(row, caret));
        const bool upwards = key.key == Key::Up || key.key == Key::PageUp;
        const size_t stride = key.key == Key::Up || key.key == Key::Down ? 1 : pageRows;
        moveTo(rows.offsetAt(upwards ? row - std::min(row, stride) : std::min(row + stride, rows.count() - 1), column),
               selecting);
        wantedColumn_ = column;
    } else if (key.key == Key::A && control) {
        moveTo(0);
        moveTo(text.size(), true);
    } else {
        return false;
    }
    return true;
}

Edit TextCursor::insertion(std::string_view text, std::string_view inserted) const {
    const bool usesCrlf = text.substr(lineAround(text, 0).end).starts_with('\r');
    Edit edit{selection(), {}};
    for (const char c : inserted) {
        if (c == '\n' && usesCrlf) edit.replacement += '\r';
        if (c != '\r') edit.replacement += c;
    }
    return edit;
}

std::optional<Edit> TextCursor::editFor(std::string_view text, const KeyEvent& key) const {
    if (key.character != 0) return insertion(text, encoded(key.character));
    if (key.key == Key::Tab) return insertion(text, "    ");
    if (key.key == Key::Slash && key.modifiers.control) return toggledComment(text, selection());
    if (key.key == Key::Enter) {
        const std::string_view line =
            text.substr(0, selection().begin).substr(lineAround(text, selection().begin).begin);
        return insertion(text, "\n" + std::string(line.substr(0, line.find_first_not_of(" \t"))));
    }
    if (key.key != Key::Backspace && key.key != Key::Delete) return std::nullopt;
    const size_t other =
        caret != anchor ? anchor : stepFrom(text, caret, key.key == Key::Delete, key.modifiers.control);
    return Edit{{std::min(caret, other), std::max(caret, other)}, ""};
}

void TextCursor::selectWord(std::string_view text) {
    const size_t at = caret;
    moveTo(wordStart(text, at));
    moveTo(wordEnd(text, at), true);
}

} // namespace vecscope
