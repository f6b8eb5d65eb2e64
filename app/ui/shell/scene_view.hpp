#pragma once

#include "figure/compose/composer.hpp"
#include "render/gl/renderer.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// The picture in the window: where each pane is seen from, and when it has to be drawn again.
class SceneView {
public:
    SceneView(Workspace& workspace, Typesetter& typesetter, Renderer& renderer)
        : workspace_(workspace), composer_(typesetter), renderer_(renderer) {}

    size_t activePane = 0; ///< The one that keys act on.

    /// Brings the views up to date with the scene and with this place in the window.
    void prepare(const Rect& rect);

    /// Draws the picture if it has changed: quickly at first, and smoothly once it has been left alone.
    void render();

    /// Copies it into the window.
    void blit() const;

    [[nodiscard]] const Rect& rect() const { return rect_; }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] const std::vector<View>& views() const { return views_; }
    [[nodiscard]] Lens lens(size_t pane) const;

    /// Without the selection's glow and marks.
    [[nodiscard]] Picture cleanPicture();

    void orbit(size_t pane, const glm::dvec2& byPixels);
    void pan(size_t pane, const glm::dvec2& byPixels);
    void zoom(size_t pane, const glm::dvec3& about, double factor);
    void focus(size_t pane, const glm::dvec3& point);
    void frameAll(const std::optional<glm::dvec3>& also = {});
    void reset();
    void lookAlong(int axis);
    void setProjection(Projection projection);

    /// Writes each pane's viewpoint into the scene, as its `view` line.
    void writeViews();

private:
    void fitPane(size_t pane, const std::optional<glm::dvec3>& also);
    [[nodiscard]] bool hasLeftTheView() const;
    Viewpoint& steer(size_t pane);
    [[nodiscard]] Overlay overlay() const;
    [[nodiscard]] std::vector<Drawing> keyframes() const;

    Workspace& workspace_;
    Composer composer_;
    Renderer& renderer_;
    Rect rect_;
    std::vector<Rect> paneRects_;
    std::vector<View> views_;
    Ref<Snapshot> snapshot_;
    std::string settings_; ///< What the scene says about its views.
    Picture picture_;
    std::vector<Mark> litMarks_;
    size_t framing_ = 0;
    size_t frame_ = 0;
    size_t framedItems_ = 0;
    double scale_ = 0;
    double changedAt_ = 0;
    bool isSteered_ = false; ///< The user has moved a view, so it is no longer framed by itself.
    bool isStale_ = true;
    bool isSmooth_ = false;
    bool smoothIsQuick_ = false;
};

} // namespace vecscope
