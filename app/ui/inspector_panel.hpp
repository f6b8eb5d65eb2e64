#pragma once

#include "ui/text_editor.hpp"

namespace vecscope {

/// The picking inspector's form. Its fields are definitions of the scene, so all that it does can be undone and saved.
class InspectorPanel {
public:
    InspectorPanel(Workspace& workspace, Ink& ink);

    /// Sets the workspace's inspection to the scene's camera, if it has one.
    void draw();
    void blur();

    /// Pastes into the scene. If that fills the whole form, it adds the camera and the verdict, and returns true.
    bool paste(const std::string& text);

private:
    void completeForm();
    void drawStart();
    void applyConvention(const Line& camera);
    void drawField(size_t index);
    void drawVerdict();
    void drawMistakes();
    void drawSnippet();

    Workspace& workspace_;
    Ink& ink_;
    std::vector<TextField> fields_;
    size_t convention_ = 0;
};

} // namespace vecscope
