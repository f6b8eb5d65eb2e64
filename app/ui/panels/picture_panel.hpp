#pragma once

#include "render/gl/renderer.hpp"
#include "ui/shell/context.hpp"
#include "workspace/building/placing.hpp"

namespace vecscope {

/// The picture in the window. It passes the mouse on to the workspace, and renders what that composes.
class PicturePanel {
public:
    PicturePanel(const UiContext& context, Renderer& renderer)
        : workspace_(context.workspace), platform_(context.platform), ink_(context.ink), renderer_(renderer) {}

    /// Its corner must lie on a framebuffer pixel, so that the picture is copied and never resampled.
    void place(const Rect& rect);
    [[nodiscard]] const Rect& rect() const { return rect_; }

    /// Takes the mouse, and draws handles and hints over the picture. Call it within the picture's window.
    /// With a `tool`, a click places that. Gives the line that has just had a right click, if one has.
    [[nodiscard]] std::optional<size_t> draw(std::optional<Placeable> tool);

    /// Renders the picture if it has changed: quickly at first, and smoothly once it has been left alone.
    void render();

    /// Copies what was rendered into the window.
    void blit() const;

    /// At the screen's resolution, without the selection's glow and marks.
    [[nodiscard]] Image screenshot();

private:
    std::optional<PointerTool::Click> handleMouse();
    void useTool(Placeable tool, bool hasClicked);
    void drawRing(const PointerOverlay::Ring& ring);
    void drawTag(const std::string& text, const glm::dvec2& middle, Color ground, Color color);

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    Renderer& renderer_;
    Rect rect_;
    glm::dvec2 mouse_{}; ///< In the picture, where it was last seen.
    double renderedScale_ = 0;
    double changedAt_ = 0;
    bool isSmooth_ = false;
    bool smoothIsQuick_ = false; ///< As on a real GPU, where every frame can be the smooth one.
};

} // namespace vecscope
