#include "ui/editor/text_editor.hpp"

#include "base/unicode.hpp"

namespace vecscope {

void TextEditor::goTo(Span span) {
    cursor_.moveTo(span.begin);
    cursor_.moveTo(span.end, true);
    completions_ = {};
    caretMoved_ = true;
    caretIsIn_.reset();
}

void TextEditor::keepCaretIn(const Document& document) {
    if (const auto before = std::exchange(caretIsIn_, document.source()); before && before != caretIsIn_) {
        const size_t oldCaret = cursor_.caret;
        cursor_.follow(before->text, document.text());
        if (cursor_.caret != oldCaret) completions_ = {};
        caretMoved_ = caretMoved_ || (focused && cursor_.caret != oldCaret && cursor_.caret < document.text().size());
    }
    cursor_.clampTo(document.text());
}

/// Back to the last line that starts in the first column, and is not the end of a bracket.
Span TextEditor::statementAround(std::string_view text, size_t offset) const {
    Span span = lineAround(text, offset);
    for (int back = 0;
         back < 100 && span.begin > 0 && !isField() &&
         std::string_view(" \t)]}").find(text[std::min(span.begin, text.size() - 1)]) != std::string_view::npos;
         ++back) {
        span.begin = lineAround(text, span.begin - 1).begin;
    }
    return span;
}

void TextEditor::apply(Document& document, const Edit& edit, std::string_view gesture) {
    document.apply({edit}, gesture);
    goTo(Span{0, 0}.shifted(edit.span.begin + edit.replacement.size()));
    if (!isField()) workspace_.noteTyping();
    showsCallHelp_ = helps;
}

void TextEditor::insert(Document& document, std::string_view text) {
    keepCaretIn(document);
    Edit edit = cursor_.insertion(document.text(), text);
    if (isField()) std::ranges::replace(edit.replacement, '\n', ' ');
    apply(document, edit, {});
    focused = true;
}

bool TextEditor::handleCompletionKey(Document& document, const KeyEvent& key) {
    const size_t count = completions_.items.size();
    if (count == 0 || completions_.replaced.end != cursor_.caret) return false;
    if (key.key == GLFW_KEY_UP || key.key == GLFW_KEY_DOWN) {
        chosen_ = (chosen_ + (key.key == GLFW_KEY_UP ? count - 1 : 1)) % count;
    } else if (key.key == GLFW_KEY_TAB ||
               (key.key == GLFW_KEY_ENTER && (chosen_ > 0 || document.text()[completions_.replaced.begin] == '\\'))) {
        apply(document, {completions_.replaced, completions_.items[chosen_].insertion}, {});
    } else if (key.key == GLFW_KEY_ESCAPE) {
        completions_ = {};
    } else {
        return false;
    }
    return true;
}

bool TextEditor::handleKey(Document& document, const KeyEvent& key) {
    const bool control = key.has(GLFW_MOD_CONTROL);
    keepCaretIn(document);
    const auto complete = [&] {
        const Span statement = statementAround(document.text(), cursor_.caret);
        if (!helps || statement.size() > 20'000) return;
        completions_ = completionsAt(statement.in(document.text()), cursor_.caret - statement.begin,
                                     workspace_.shown()->evaluation);
        completions_.replaced = completions_.replaced.shifted(statement.begin);
        chosen_ = 0;
    };
    if (handleCompletionKey(document, key)) return true;
    if (isField() &&
        (key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_TAB || key.key == GLFW_KEY_UP || key.key == GLFW_KEY_DOWN))
        return false;
    if (cursor_.move(document.text(), key, pageLines_)) {
        document.endGesture();
        completions_ = {};
        showsCallHelp_ = false;
        caretMoved_ = true;
    } else if (const auto edit = cursor_.editFor(document.text(), key)) {
        // A word, or a run of deletions, is one undo step.
        const bool isWordy = continuesName(key.character) || key.character == '.';
        apply(document, *edit, key.character != 0 ? "typing" : edit->replacement.empty() ? "deleting" : "");
        if (key.character != 0 && !isWordy) document.endGesture();
        if (key.character != 0) complete();
    } else if (control && (key.key == GLFW_KEY_C || key.key == GLFW_KEY_X) && cursor_.selection().size() > 0) {
        workspace_.platform.setClipboard(std::string(cursor_.selection().in(document.text())));
        if (key.key == GLFW_KEY_X) insert(document, "");
    } else if (control && key.key == GLFW_KEY_V) {
        insert(document, workspace_.platform.clipboard());
    } else if (control && (key.key == GLFW_KEY_Z || key.key == GLFW_KEY_Y) &&
               (!isField() || !document.text().empty())) {
        if (const auto end = key.key == GLFW_KEY_Y || key.has(GLFW_MOD_SHIFT) ? document.redo() : document.undo())
            goTo({*end, *end});
    } else if (control && key.key == GLFW_KEY_SPACE) {
        complete();
    } else if (key.key == GLFW_KEY_ESCAPE) {
        focused = false;
        return helps;
    } else {
        // A letter's key comes before its character, and must not set off a shortcut.
        return !control && (key.key < GLFW_KEY_F1 || key.key >= GLFW_KEY_KP_0);
    }
    return true;
}

bool TextEditor::handleKeys(Document& document) {
    bool entered = false;
    std::erase_if(workspace_.platform.keys, [&](const KeyEvent& key) {
        if (!focused) return false;
        if (handleKey(document, key)) return true;
        entered = entered || key.key == GLFW_KEY_ENTER;
        return key.key == GLFW_KEY_ENTER;
    });
    return entered;
}

bool TextField::draw(const char* id, double width) {
    const bool entered = editor_.handleKeys(document_);
    editor_.draw(id, document_, {width, ImGui::GetFrameHeight() + 3});
    return entered;
}

void TextField::set(std::string text, bool selected) {
    if (text != document_.text()) document_ = Document(std::move(text));
    editor_.goTo({selected ? 0 : document_.text().size(), document_.text().size()});
}

} // namespace vecscope
