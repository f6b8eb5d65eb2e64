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
        caretMoved_ =
            caretMoved_ || (isFocused_ && cursor_.caret != oldCaret && cursor_.caret < document.text().size());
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
    if (!isField()) workspace_.snapshots().noteTyping();
    showsCallHelp_ = isSceneText_;
}

void TextEditor::insert(Document& document, std::string_view text) {
    keepCaretIn(document);
    Edit edit = cursor_.insertion(document.text(), text);
    if (isField()) std::ranges::replace(edit.replacement, '\n', ' ');
    apply(document, edit, {});
    isFocused_ = true;
}

void TextEditor::offerCompletions(const Document& document) {
    const Span statement = statementAround(document.text(), cursor_.caret);
    if (!isSceneText_ || statement.size() > longestHelpedStatement) return;
    completions_ =
        completionsAt(statement.in(document.text()), cursor_.caret - statement.begin, workspace_.shown().evaluation);
    completions_.replaced = completions_.replaced.shifted(statement.begin);
    chosen_ = 0;
}

/// A word, or a run of deletions, is one undo step.
void TextEditor::type(Document& document, const Edit& edit, char32_t character) {
    if (character == 0) return apply(document, edit, edit.replacement.empty() ? "deleting" : "");
    apply(document, edit, "typing");
    if (!continuesName(character) && character != '.') document.endGesture();
    offerCompletions(document);
}

bool TextEditor::handleCompletionKey(Document& document, const KeyEvent& key) {
    const size_t count = completions_.items.size();
    if (count == 0 || completions_.replaced.end != cursor_.caret) return false;
    if (key.key == Key::Up || key.key == Key::Down) {
        chosen_ = (chosen_ + (key.key == Key::Up ? count - 1 : 1)) % count;
    } else if (key.key == Key::Tab ||
               (key.key == Key::Enter && (chosen_ > 0 || document.text()[completions_.replaced.begin] == '\\'))) {
        apply(document, {completions_.replaced, completions_.items[chosen_].insertion}, {});
    } else if (key.key == Key::Escape) {
        completions_ = {};
    } else {
        return false;
    }
    return true;
}

bool TextEditor::handleKey(Document& document, const KeyEvent& key) {
    const bool control = key.modifiers.control;
    keepCaretIn(document);
    if (handleCompletionKey(document, key)) return true;
    if (isField() && (key.key == Key::Enter || key.key == Key::Tab)) return false;
    if (rows_.columns() == TextRows::unwrapped && isField() && (key.key == Key::Up || key.key == Key::Down))
        return false;
    if (cursor_.move(document.text(), key, pageRows_, rows_.columns())) {
        document.endGesture();
        completions_ = {};
        showsCallHelp_ = false;
        caretMoved_ = true;
    } else if (const auto edit = cursor_.editFor(document.text(), key)) {
        type(document, *edit, key.character);
    } else if (control && (key.key == Key::C || key.key == Key::X) && cursor_.selection().size() > 0) {
        platform_.host().setClipboard(std::string(cursor_.selection().in(document.text())));
        if (key.key == Key::X) insert(document, "");
    } else if (control && key.key == Key::V) {
        insert(document, platform_.host().clipboard());
    } else if (control && (key.key == Key::Z || key.key == Key::Y) && (!isField() || !document.text().empty())) {
        if (const auto end = key.key == Key::Y || key.modifiers.shift ? document.redo() : document.undo())
            goTo({*end, *end});
    } else if (control && key.key == Key::Space) {
        offerCompletions(document);
    } else if (key.key == Key::Escape) {
        isFocused_ = false;
        return isSceneText_;
    } else {
        // A letter's key comes before its character, and must not set off a shortcut.
        return !control && !isFunctionKey(key.key);
    }
    return true;
}

bool TextEditor::handleKeys(Document& document) {
    bool entered = false;
    platform_.takeKeysIf([&](const KeyEvent& key) {
        if (!isFocused_) return false;
        // A menu that is open over the text is what Escape closes.
        if (key.key == Key::Escape && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
        if (handleKey(document, key)) return true;
        entered = entered || key.key == Key::Enter;
        return key.key == Key::Enter;
    });
    return entered;
}

bool TextField::draw(const char* id, double width, int rows) {
    const bool entered = editor_.handleKeys(document_);
    editor_.draw(id, document_, {width, ImGui::GetFrameHeight() + 3 + (rows - 1) * TextEditor::rowHeight});
    return entered;
}

void TextField::set(std::string text, bool selected) {
    if (text != document_.text()) document_ = Document(std::move(text));
    editor_.goTo({selected ? 0 : document_.text().size(), document_.text().size()});
}

} // namespace vecscope
