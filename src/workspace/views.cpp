#include "workspace/views.hpp"

#include <utility>

namespace vecscope {
namespace {

/// Whether two drawings ask for the same views. What a view is fitted to, or the camera that it looks through, may
/// move.
bool haveSameViewSettings(const Drawing& a, const Drawing& b) {
    const auto settingsOf = [](const PaneSettings& pane) {
        return std::tuple(pane.name, pane.eye, pane.side, pane.target, pane.fov, pane.projection,
                          pane.through.has_value(), pane.fit.empty(), pane.ranges, pane.fitsScales, pane.stretch);
    };
    return a.upAxis == b.upAxis && a.leftHanded == b.leftHanded &&
           std::ranges::equal(a.panes, b.panes, {}, settingsOf, settingsOf);
}

} // namespace

Drawing Views::withChosenTexts(Drawing drawing) const {
    if (!texts_.title) drawing.title.clear();
    if (!texts_.caption) drawing.captions.clear();
    if (!texts_.readouts) drawing.readouts.clear();
    if (!texts_.tasks) drawing.tasks.clear();
    if (!texts_.workings) drawing.workings.clear();
    return drawing;
}

/// The drawing with what the readouts add to it, and then those of other steps and times that a view has to hold too.
std::vector<Drawing> Views::keyframes() const {
    std::vector<Drawing> all{drawing()};
    all[0].items.insert(all[0].items.end(), snapshot_->readoutItems.begin(), snapshot_->readoutItems.end());
    for (const Drawing& other : *snapshot_->keyframes) {
        if (other.panes.size() == drawing().panes.size()) all.push_back(withChosenTexts(other));
    }
    // A lone keyframe is there for its answers. Its other lines would count twice in the choice of a side to look from.
    if (all.size() == 2) {
        std::erase_if(all[1].items, [&](const Drawing::Item& item) {
            return std::ranges::find(drawing().items, item.line, &Drawing::Item::line) != drawing().items.end();
        });
    }
    return all;
}

void Views::layOut(const Ref<Snapshot>& snapshot, const glm::dvec2& sizePx) {
    const bool isResized = std::exchange(size_, sizePx) != sizePx;
    const Ref<Snapshot> before = std::exchange(snapshot_, snapshot);
    if (before == snapshot && !isResized) return;
    ++revision_;
    if (texts_ != PictureTexts()) trimmed_ = withChosenTexts(snapshot->drawing);
    paneRects_ = composer_.paneRects(drawing(), size_);

    if (!before || before->request.framing != snapshot->request.framing ||
        !haveSameViewSettings(before->drawing, snapshot->drawing)) {
        reset();
    } else if (!isSteered_) {
        const bool hasGrown = before->drawing.items.size() < snapshot->drawing.items.size();
        const bool isNewFrame = before->evaluation.frame != snapshot->evaluation.frame;
        if (isResized || hasGrown || (isNewFrame && hasLeftTheView())) {
            if (before->drawing.items.empty()) reset();
            else frameWithoutTurning();
        }
    }
    activePane_ = std::min(activePane_, views_.size() - 1);
}

void Views::reset() {
    views_ = composer_.frameAll(keyframes(), size_);
    isSteered_ = false;
    ++revision_;
}

/// The picture is fitted anew, but never swings round by itself.
void Views::frameWithoutTurning() {
    const std::vector<View> before = views_;
    reset();
    for (size_t pane = 0; pane < before.size(); ++pane) {
        Viewpoint& now = views_[pane].viewpoint;
        const Viewpoint& old = before[pane].viewpoint;
        if (now.projection != old.projection || (now.yaw == old.yaw && now.pitch == old.pitch)) continue;
        now.yaw = old.yaw;
        now.pitch = old.pitch;
        fitPane(pane, {});
    }
}

Lens Views::lens(size_t pane) const {
    Viewpoint viewpoint = views_[pane].viewpoint;
    // A scene's camera can move without the view being framed anew.
    if (viewpoint.through) viewpoint.through = drawing().panes[pane].through;
    return {viewpoint, paneRects_[pane]};
}

std::optional<size_t> Views::paneAt(const glm::dvec2& pixel) const {
    for (size_t pane = 0; pane < views_.size(); ++pane) {
        if (lens(pane).rect.contains(pixel)) return pane;
    }
    return std::nullopt;
}

Viewpoint& Views::steer(size_t pane) {
    isSteered_ = true;
    ++revision_;
    return views_[pane].viewpoint;
}

void Views::orbit(size_t pane, const glm::dvec2& byPixels) {
    constexpr double radiansAPixel = 0.007;
    constexpr double straightUp = std::numbers::pi / 2;
    if (viewpoint(pane).projection == Projection::Flat) return pan(pane, byPixels);
    Viewpoint& view = steer(pane);
    view.yaw -= byPixels.x * radiansAPixel * (view.leftHanded ? -1 : 1);
    view.pitch = std::clamp(view.pitch + byPixels.y * radiansAPixel, -straightUp, straightUp);
}

void Views::pan(size_t pane, const glm::dvec2& byPixels) {
    const Lens seen = lens(pane);
    steer(pane).target = seen.toWorld(seen.center - byPixels, seen.distance);
}

void Views::zoom(size_t pane, const glm::dvec3& about, double factor) {
    Viewpoint& view = steer(pane);
    // Any closer, and doubles could not tell the eye from its target. Any further, and squares would overflow.
    const double closest = std::max(1e-11 * glm::length(view.target), 1e-100);
    constexpr double furthest = 1e140;
    if (view.distance * factor < closest || view.distance * factor > furthest) return;
    view.target = about + (view.target - about) * factor;
    view.distance *= factor;
}

void Views::zoomAtPixel(size_t pane, const glm::dvec2& pixel, double factor) {
    const Lens seen = lens(pane);
    zoom(pane, seen.toWorld(pixel, seen.distance), factor);
}

void Views::focus(size_t pane, const glm::dvec3& point) {
    Viewpoint& view = steer(pane);
    view.target = point;
    view.distance *= 0.7;
}

bool Views::hasLeftTheView() const {
    Subject subject;
    subject.add(drawing(), 0, Subject::Curves::LeftOut);
    const Lens seen = lens(0);
    return !std::ranges::all_of(
        subject.points, [&](const glm::dvec3& p) { return seen.isInFront(p) && seen.rect.contains(seen.toPixel(p)); });
}

void Views::fitPane(size_t pane, const std::optional<glm::dvec3>& also) {
    Subject subject;
    for (const Drawing& keyframe : keyframes()) subject.add(keyframe, pane);
    if (also) subject.points.push_back(*also);
    if (!viewpoint(pane).through) fit(views_[pane], subject, drawing().panes[pane].axes, paneRects_[pane].size);
    ++revision_;
}

void Views::frameAll(const std::optional<glm::dvec3>& also) {
    for (size_t pane = 0; pane < views_.size(); ++pane) fitPane(pane, pane == activePane_ ? also : std::nullopt);
}

void Views::showEmptyStage(Projection projection) {
    const Aabb stage = projection == Projection::Flat ? Aabb{{-5, -5, 0}, {5, 5, 0}} : Aabb{{-3, -3, 0}, {4, 4, 4}};
    steer(0).projection = projection;
    fit(views_[0], {.points = {stage.min, stage.max}, .isFlat = projection == Projection::Flat}, true,
        paneRects_[0].size);
}

void Views::bringIntoView(size_t line) {
    const auto item = std::ranges::find(drawing().items, line, &Drawing::Item::line);
    if (item == drawing().items.end() || isFixed(item->pane)) return;
    View& view = views_[item->pane];
    const Lens seen = lens(item->pane);
    const bool isFlat = view.viewpoint.projection == Projection::Flat;
    // In 3D, lines and planes are drawn only across the stage, so that has to hold what they pass through.
    Subject subject;
    subject.add(drawing(), item->pane, Subject::Curves::LeftOut);
    const auto isOnStage = [&](const glm::dvec3& p) { return p == glm::clamp(p, view.stage.min, view.stage.max); };
    const auto isSeen = [&](const glm::dvec3& p) { return seen.isInFront(p) && seen.rect.contains(seen.toPixel(p)); };
    if (isFlat && item->layer->leavesThePlane && !drawing().panes[item->pane].projection) {
        view.viewpoint.projection = Projection::Perspective;
        fitPane(item->pane, {});
    } else if (!std::ranges::all_of(item->layer->extent, isSeen) ||
               (!isFlat && !std::ranges::all_of(subject.points, isOnStage))) {
        fitPane(item->pane, {});
    }
}

void Views::lookAlong(int axis) {
    Viewpoint& view = steer(activePane_);
    view.projection = Projection::Orthographic;
    const bool isThereAlready = view.basis()[2][axis] > 0.9999;
    view.target = {};
    view.placeEye(glm::dmat3(1)[axis] * (isThereAlready ? -1.0 : 1.0));
    fitPane(activePane_, {});
}

void Views::setProjection(Projection projection) {
    const bool wasFlat = viewpoint(activePane_).projection == Projection::Flat;
    steer(activePane_).projection = projection;
    if (wasFlat != (projection == Projection::Flat)) frameAll();
}

} // namespace vecscope
