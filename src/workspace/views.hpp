#pragma once

#include "figure/compose/composer.hpp"
#include "workspace/snapshots/snapshot.hpp"

namespace vecscope {

/// The texts round the panes that a picture has. A host leaves out those that it shows in another way.
struct PictureTexts {
    bool title = true;
    bool caption = true;
    bool readouts = true;
    bool workings = true;
    bool tasks = true;
    bool operator==(const PictureTexts&) const = default;
};

/// Where each pane is seen from. A view frames the scene by itself until the user moves it.
/// Pixels are logical ones, from the picture's top left corner.
class Views {
public:
    explicit Views(Typesetter& typesetter) : composer_(typesetter) {}

    /// Call it before the first layOut().
    void setTexts(const PictureTexts& texts) { texts_ = texts; }

    /// Brings the views up to date with a snapshot and a size. All that follows needs it to have been called.
    void layOut(const Ref<Snapshot>& snapshot, const glm::dvec2& sizePx);
    [[nodiscard]] bool isLaidOut() const { return snapshot_ != nullptr; }

    /// What was last laid out: the snapshot that the user sees, and its drawing less the texts that are left out.
    [[nodiscard]] const Ref<Snapshot>& snapshot() const { return snapshot_; }
    [[nodiscard]] const Drawing& drawing() const { return trimmed_ ? *trimmed_ : snapshot_->drawing; }
    [[nodiscard]] const glm::dvec2& size() const { return size_; }

    /// One for each pane.
    [[nodiscard]] const std::vector<View>& all() const { return views_; }
    [[nodiscard]] const Viewpoint& viewpoint(size_t pane) const { return views_[pane].viewpoint; }
    [[nodiscard]] Lens lens(size_t pane) const;
    [[nodiscard]] std::optional<size_t> paneAt(const glm::dvec2& pixel) const;

    /// Whether the pane looks through one of the scene's cameras, so that the user cannot move its view.
    [[nodiscard]] bool isFixed(size_t pane) const { return drawing().panes[pane].through.has_value(); }

    /// Whether the user has moved a view since the scene last framed itself.
    [[nodiscard]] bool isSteered() const { return isSteered_; }

    /// Goes up with each change that shows in the picture.
    [[nodiscard]] size_t revision() const { return revision_; }

    /// The pane that keys act on, as do the functions below that take none.
    [[nodiscard]] size_t activePane() const { return activePane_; }
    void activate(size_t pane) { activePane_ = pane; }

    /// A flat view pans instead.
    void orbit(size_t pane, const glm::dvec2& byPixels);
    void pan(size_t pane, const glm::dvec2& byPixels);

    /// Multiplies the distance by `factor`, and keeps this point, or what is at this pixel, where it is on screen.
    void zoom(size_t pane, const glm::dvec3& about, double factor);
    void zoomAtPixel(size_t pane, const glm::dvec2& pixel, double factor);

    /// Looks at the point, from a little closer.
    void focus(size_t pane, const glm::dvec3& point);

    /// Turns the pane to look along an axis; asked again, from the other side.
    void lookAlong(int axis);
    void setProjection(Projection projection);
    void setViewpoint(size_t pane, const Viewpoint& viewpoint) { steer(pane) = viewpoint; }

    /// Fits each pane to what it shows, without turning it. The active one also takes in this point.
    void frameAll(const std::optional<glm::dvec3>& also = {});

    /// Gives an empty scene a view with room for small whole numbers, which stays as it is while they are placed.
    void showEmptyStage(Projection projection);

    /// Frames the line's pane anew if part of the line is out of it, and in 3D if the line has left a flat pane.
    void bringIntoView(size_t line);

    /// Goes back to the views that the scene asks for.
    void reset();

private:
    Viewpoint& steer(size_t pane);
    void frameWithoutTurning();
    void fitPane(size_t pane, const std::optional<glm::dvec3>& also);
    [[nodiscard]] bool hasLeftTheView() const;
    [[nodiscard]] Drawing withChosenTexts(Drawing drawing) const;
    [[nodiscard]] std::vector<Drawing> keyframes() const;

    Composer composer_;
    PictureTexts texts_;
    Ref<Snapshot> snapshot_;
    std::optional<Drawing> trimmed_; ///< None where no text is left out.
    glm::dvec2 size_{};
    std::vector<Rect> paneRects_;
    std::vector<View> views_;
    size_t activePane_ = 0;
    size_t revision_ = 0;
    bool isSteered_ = false;
};

} // namespace vecscope
