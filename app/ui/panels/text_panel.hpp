#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// The Text tab: the scene's text, under buttons for symbols and over the list of its problems.
class TextPanel {
public:
    explicit TextPanel(const UiContext& context) : workspace_(context.workspace), ink_(context.ink), editor_(context) {}

    /// Call it before the frame's update, so that what is typed shows in the same frame.
    void handleKeys() { editor_.handleKeys(workspace_.document()); }
    void draw();
    void focus(bool wanted) { editor_.focus(wanted); }
    void goTo(Span span) { editor_.goTo(span); }

private:
    void drawProblems();

    Workspace& workspace_;
    Ink& ink_;
    TextEditor editor_;
};

} // namespace vecscope
