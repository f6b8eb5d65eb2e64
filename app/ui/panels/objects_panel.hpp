#pragma once

#include "ui/editor/text_editor.hpp"
#include "workspace/literals.hpp"

namespace vecscope {

/// The scene as a list: a row for each line, with its live value and its numbers to edit.
class ObjectsPanel {
public:
    /// `showInText` opens the text view at a span of the document.
    ObjectsPanel(const UiContext& context, std::function<void(Span)> showInText)
        : workspace_(context.workspace), ink_(context.ink), showInText_(std::move(showInText)),
          entry_(context, "+ type a line, such as cross(a, b)", TextEditor::Content::Scene) {}

    void draw();
    void focusEntry() { entry_.focus(); }
    void blur() { entry_.focus(false); }

private:
    void drawRow(size_t index);
    void drawBody(size_t index);
    void drawExpression(size_t index, double left);
    void drawProblems(const Line& line);
    void drawNumbers(const Line& line, std::span<const LiteralNumber> numbers, double left);
    void drawMatrix(const Line& line, double left);
    void drawArguments(const Line& line, const Derivation& call);
    void drawMenu(size_t index);
    void addEntry();

    Workspace& workspace_;
    Ink& ink_;
    std::function<void(Span)> showInText_;
    TextField entry_;
    std::vector<float> rowHeights_;
    bool scrollsToEnd_ = false;
};

} // namespace vecscope
