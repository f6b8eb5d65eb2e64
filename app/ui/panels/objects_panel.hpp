#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// The scene as a list: a row for each line, with its live value and its numbers to edit.
class ObjectsPanel {
public:
    /// `showInText` opens the text view at a span of the document.
    ObjectsPanel(Workspace& workspace, Ink& ink, std::function<void(Span)> showInText)
        : workspace_(workspace), ink_(ink), showInText_(std::move(showInText)),
          entry_(workspace, ink, "+ type a line, such as cross(a, b)", true) {}

    void draw();
    void focusEntry() { entry_.focus(); }
    void blur() { entry_.focus(false); }

    /// For a line that has a slider; nothing otherwise.
    void drawSlider(size_t index, float width);

private:
    void drawRow(size_t index);
    void drawBody(size_t index);
    void drawNumbers(const Line& line, std::span<const Derivation> numbers, double left);
    void drawMatrix(const Line& line, double left);
    void drawArguments(const Line& line, const Derivation& call);
    void drawMenu(size_t index);
    void addEntry();

    /// Rewrites a literal for as long as the last item is held, as one undo step.
    void editWhileHeld(bool changed, Span literal, const std::function<Edit(std::string_view, Span)>& edit);

    Workspace& workspace_;
    Ink& ink_;
    std::function<void(Span)> showInText_;
    TextField entry_;
    std::vector<float> rowHeights_;
    Ref<Source> heldSource_;
    Span heldLiteral_;
    bool scrollsToEnd_ = false;
};

} // namespace vecscope
