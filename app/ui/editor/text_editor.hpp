#pragma once

#include "assist/assistance.hpp"
#include "ui/editor/text_cursor.hpp"
#include "ui/shell/context.hpp"

namespace vecscope {

/// An editor for scene text, with colours, underlined errors, completion and help. Unlike Dear ImGui's fields, it keeps
/// every byte that it is not told to change.
class TextEditor {
public:
    /// Only scene text gets colours, completion and help.
    enum class Content { Scene, Words };

    /// A `placeholder` makes it a field of one line.
    explicit TextEditor(const UiContext& context, std::string placeholder = {}, Content content = Content::Scene)
        : workspace_(context.workspace), platform_(context.platform), ink_(context.ink),
          placeholder_(std::move(placeholder)), isSceneText_(content == Content::Scene) {}

    [[nodiscard]] bool isFocused() const { return isFocused_; }
    void focus(bool wanted = true) { isFocused_ = wanted; }

    /// Takes the keys that it uses, if it is focused. True if Enter was pressed in a field.
    bool handleKeys(Document& document);

    /// Fills this much of the current window.
    void draw(const char* id, const Document& document, const glm::dvec2& size);

    void goTo(Span span);
    void insert(Document& document, std::string_view text);

private:
    /// Help for a longer one, such as a pasted list, would slow the typing down.
    static constexpr size_t longestHelpedStatement = 20'000;

    [[nodiscard]] bool isField() const { return !placeholder_.empty(); }
    bool handleKey(Document& document, const KeyEvent& key);
    void offerCompletions(const Document& document);
    void type(Document& document, const Edit& edit, char32_t character);
    bool handleCompletionKey(Document& document, const KeyEvent& key);
    void apply(Document& document, const Edit& edit, std::string_view gesture);
    void keepCaretIn(const Document& document);
    void indexLines(const Ref<Source>& source);
    void scrollToCaret(const glm::dvec2& room);
    void handleMouse(std::string_view text);
    void drawLine(const Document& document, size_t index, std::span<const Diagnostic> diagnostics);
    void drawTokens(std::string_view line, const glm::dvec2& origin);
    [[nodiscard]] size_t lastTopLine() const { return lineStarts_.size() - std::min(lineStarts_.size(), pageLines_); }
    [[nodiscard]] Color colorOf(const Token& token, const Token& next) const;
    void drawScrollbars(const Rect& area, double gutter);
    void drawHelp(std::string_view text, std::span<const Diagnostic> diagnostics, bool hovered);
    [[nodiscard]] Span statementAround(std::string_view text, size_t offset) const;
    [[nodiscard]] glm::dvec2 placeOf(std::string_view text, size_t offset) const;
    [[nodiscard]] size_t offsetAt(std::string_view text, const glm::dvec2& place, bool nearestEdge) const;

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    std::string placeholder_;
    bool isSceneText_;
    bool isFocused_ = false;
    TextCursor cursor_;
    Ref<Source> caretIsIn_; ///< Null after goTo(), which is given a place in the latest text.
    Completions completions_;
    size_t chosen_ = 0;
    bool showsCallHelp_ = false;
    bool caretMoved_ = false;
    Ref<Source> indexed_;
    std::vector<size_t> lineStarts_;
    size_t widestLine_ = 0;
    size_t topLine_ = 0;
    size_t pageLines_ = 20;
    double partOfALine_ = 0; ///< Scrolled by a trackpad, and not yet shown.
    double left_ = 0;        ///< Scrolled out of sight.
    glm::dvec2 origin_{};    ///< Of the top line on screen.
    glm::dvec2 cell_{8.4, 21};
};

/// A field of one line, with its own text and undo.
class TextField {
public:
    TextField(const UiContext& context, std::string placeholder, TextEditor::Content content)
        : editor_(context, std::move(placeholder), content) {}

    /// True if Enter was pressed.
    bool draw(const char* id, double width);

    [[nodiscard]] const std::string& text() const { return document_.text(); }
    void set(std::string text, bool selected = false);
    [[nodiscard]] bool isFocused() const { return editor_.isFocused(); }
    void focus(bool wanted = true) { editor_.focus(wanted); }

private:
    TextEditor editor_;
    Document document_;
};

} // namespace vecscope
