#pragma once

#include "figure/interact/pointing.hpp"
#include "figure/interact/snapping.hpp"
#include "ui/shell/scene_view.hpp"
#include "ui/widgets/widgets.hpp"

namespace vecscope {

/// What the mouse does in the picture: it points, selects, drags handles and labels, and moves the view.
class PointerTool {
public:
    PointerTool(Workspace& workspace, SceneView& view, Ink& ink) : workspace_(workspace), view_(view), ink_(ink) {}

    /// Call within the picture's window.
    void handleInput();

    /// Handles, the drop line and hints, over the picture as it now is.
    void drawOverlay();

    [[nodiscard]] bool isBusy() const { return gesture_ != Gesture::None; }

private:
    enum class Gesture { None, Pressed, Orbit, Pan, Handle, Label, Cancelled };

    struct Target {
        size_t line = 0;
        size_t index = 0; ///< Among its layer's handles.
    };

    void point();
    void scroll();
    void press();
    void move();
    void dragHandle(const Drag& drag);
    void release();
    void handleDragKeys();
    void freezeRay();
    [[nodiscard]] std::optional<Handle> handleOf(const Target& target) const;
    [[nodiscard]] std::optional<Target> handleUnderMouse() const;
    [[nodiscard]] const PlacedText* labelUnderMouse() const;
    [[nodiscard]] Confinement confinement() const;
    void drawHandle(const Handle& handle, Color color, bool isLit);
    void drawTag(const std::string& text, const glm::dvec2& middle, Color ground, Color color);
    void drawHint(const std::string& text);

    Workspace& workspace_;
    SceneView& view_;
    Ink& ink_;
    Gesture gesture_ = Gesture::None;
    size_t pane_ = 0;
    glm::dvec2 mouse_{}; ///< In the picture.
    glm::dvec2 pressedAt_{};
    glm::dvec2 last_{};
    std::optional<Pick> pointed_;
    std::optional<Target> target_;
    std::optional<Drag> drag_;
    std::optional<Snapper> snapper_;
    std::optional<Snap> snap_;
    int lock_ = 0; ///< The key of the axis, or the ground, that the drag is confined to.
    std::optional<SourceLine> labelLine_;
    glm::dvec2 labelOffset_{};
};

} // namespace vecscope
