#pragma once

#include "ui/editor/text_editor.hpp"
#include "workspace/picking/picking_form.hpp"

namespace vecscope {

/// The Picking tab. Its fields are definitions of the scene, so all that it does can be undone and saved.
class InspectorPanel {
public:
    explicit InspectorPanel(const UiContext& context);

    /// Sets the workspace's inspection to the scene's camera, if it has one.
    void draw();
    void blur();

    /// Pastes into the form if the text is about a click, and then returns true. Any other text goes into the scene.
    bool paste(const std::string& text);

private:
    /// The form as the document has it now.
    const PickingForm& form();
    void store(const PickingForm& changed);
    void take(Role role, const std::string& text);

    void drawStart();
    void drawVerdict();
    void drawConvention(const Line* camera);
    void drawClickChooser();
    void drawField(Role role);
    void drawMistakes();
    void drawSnippet();

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    std::vector<TextField> fields_;        ///< In the order of the roles.
    std::map<Role, RoleValue> lastPasted_; ///< For saying where each field's value came from.
    std::optional<PickingForm> form_;
    std::pair<Ref<Source>, std::optional<size_t>> formReadFrom_; ///< The text and the frame.
    size_t convention_ = 0;
    size_t click_ = 0;      ///< The click that the fields show. One past the last is a new click.
    int drawnAtFrame_ = -2; ///< By Dear ImGui's count.
};

} // namespace vecscope
