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

    static constexpr double rowHeight = 21;

    /// A `placeholder` makes it a field for one line, which wraps if it is given the height of several.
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
    void wrap(const Ref<Source>& source, size_t columns);
    void scrollToCaret(const glm::dvec2& room);
    void handleMouse(std::string_view text);
    void drawSelection(size_t row);
    void drawErrorMarks(size_t row, std::span<const Diagnostic> diagnostics);
    void drawTokens(size_t firstRow, size_t endRow);
    void drawPiece(std::string_view piece, glm::dvec2 place, Color color);
    [[nodiscard]] size_t lastTopRow() const { return rows_.count() - std::min(rows_.count(), pageRows_); }
    [[nodiscard]] Color colorOf(const Token& token, const Token& next) const;
    void drawScrollbar(double height);
    void drawHelp(std::string_view text, std::span<const Diagnostic> diagnostics, bool hovered);
    [[nodiscard]] Span statementAround(std::string_view text, size_t offset) const;
    [[nodiscard]] glm::dvec2 placeOf(size_t row, size_t offset) const;
    [[nodiscard]] glm::dvec2 placeOf(size_t offset) const { return placeOf(rows_.rowOf(offset), offset); }
    [[nodiscard]] size_t offsetAt(const glm::dvec2& place, bool nearestEdge) const;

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
    TextRows rows_; ///< Of that text.
    size_t topRow_ = 0;
    size_t pageRows_ = 20;
    double partOfALine_ = 0; ///< Scrolled by a trackpad, and not yet shown.
    double left_ = 0;        ///< Scrolled out of sight, in a field that does not wrap.
    glm::dvec2 origin_{};    ///< Of the top row on screen.
    glm::dvec2 cell_{8.4, rowHeight};
};

/// A field of one line, with its own text and undo.
class TextField {
public:
    TextField(const UiContext& context, std::string placeholder, TextEditor::Content content)
        : editor_(context, std::move(placeholder), content) {}

    /// True if Enter was pressed.
    bool draw(const char* id, double width, int rows = 1);

    [[nodiscard]] const std::string& text() const { return document_.text(); }
    void set(std::string text, bool selected = false);
    [[nodiscard]] bool isFocused() const { return editor_.isFocused(); }
    void focus(bool wanted = true) { editor_.focus(wanted); }

private:
    TextEditor editor_;
    Document document_;
};

} // namespace vecscope
