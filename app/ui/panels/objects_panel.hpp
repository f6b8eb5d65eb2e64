#pragma once

#include "ui/panels/line_menu.hpp"
#include "workspace/literals.hpp"

namespace vecscope {

/// The scene as a list: a row for each line, with its live value and its numbers to edit.
class ObjectsPanel {
public:
    /// `showInText` opens the text view at a span of the document.
    ObjectsPanel(const UiContext& context, LineMenu& menu, std::function<void(Span)> showInText)
        : workspace_(context.workspace), ink_(context.ink), menu_(menu), showInText_(std::move(showInText)) {}

    /// It leaves this much of the current window's height free.
    void draw(float roomBelow);

private:
    void drawRow(size_t index);
    void drawBody(size_t index);
    void drawExpression(size_t index, double left);
    void drawProblems(const Line& line);
    void drawNumbers(const Line& line, std::span<const LiteralNumber> numbers, double left);
    void drawMatrix(const Line& line, double left);
    void drawArguments(const Line& line, const Derivation& call);

    Workspace& workspace_;
    Ink& ink_;
    LineMenu& menu_;
    std::function<void(Span)> showInText_;
    std::vector<float> rowHeights_;
    std::optional<size_t> followed_; ///< The selected line that was last scrolled to.
};

} // namespace vecscope
