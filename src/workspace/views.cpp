#include "ui/shell/scene_view.hpp"

#include "figure/depict/depict.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using std::numbers::pi;

/// Changes when a view has to be framed anew.
std::string settingsOf(const Drawing& drawing) {
    std::string text = fmt::format("{} {}", drawing.upAxis, drawing.leftHanded);
    const auto place = [](const std::optional<glm::dvec3>& p) {
        return p ? fmt::format("{} {} {}", p->x, p->y, p->z) : "";
    };
    for (const PaneSettings& pane : drawing.panes) {
        text += fmt::format("|{} {} {} {} {} {} {}", pane.name, place(pane.eye) + place(pane.side), place(pane.target),
                            pane.fov.value_or(0), pane.projection ? static_cast<int>(*pane.projection) : -1,
                            pane.through.has_value(), pane.fit.empty());
    }
    return text;
}

bool isSameMark(const Mark& a, const Mark& b) { return a.kind == b.kind && a.from == b.from && a.to == b.to; }

} // namespace

std::vector<Drawing> SceneView::keyframes() const {
    std::vector<Drawing> all{snapshot_->drawing};
    all[0].items.insert(all[0].items.end(), snapshot_->readoutItems.begin(), snapshot_->readoutItems.end());
    std::ranges::copy_if(*snapshot_->keyframes, std::back_inserter(all),
                         [&](const Drawing& other) { return other.panes.size() == all[0].panes.size(); });
    return all;
}

void SceneView::prepare(const Rect& rect) {
    const bool resized = rect.size != rect_.size;
    rect_ = rect;
    if (snapshot_ == workspace_.shown() && !resized) return;
    snapshot_ = workspace_.shown();
    isStale_ = true;
    const Drawing& drawing = snapshot_->drawing;
    const bool isNewScene = std::exchange(framing_, snapshot_->request.framing) != snapshot_->request.framing;
    const std::string settings = settingsOf(drawing);
    if (std::exchange(settings_, settings) != settings || isNewScene) {
        isSteered_ = false;
        views_.clear();
    }
    const size_t itemsBefore = std::exchange(framedItems_, drawing.items.size());
    const bool isNewFrame = std::exchange(frame_, snapshot_->evaluation.frame) != snapshot_->evaluation.frame;
    paneRects_ = composer_.paneRects(drawing, rect_.size);
    if (views_.empty() ||
        (!isSteered_ && (resized || itemsBefore < framedItems_ || (isNewFrame && hasLeftTheView())))) {
        const std::vector<View> before = std::exchange(views_, composer_.frameAll(keyframes(), rect_.size));
        // The picture is fitted anew, but never swings round by itself.
        for (size_t pane = 0; pane < before.size() && itemsBefore > 0; ++pane) {
            Viewpoint& now = views_[pane].viewpoint;
            const Viewpoint& old = before[pane].viewpoint;
            if (now.projection != old.projection || (now.yaw == old.yaw && now.pitch == old.pitch)) continue;
            std::tie(now.yaw, now.pitch) = std::tie(old.yaw, old.pitch);
            fitPane(pane, {});
        }
    }
    activePane = std::min(activePane, views_.size() - 1);
}

Lens SceneView::lens(size_t pane) const {
    Viewpoint viewpoint = views_[pane].viewpoint;
    if (viewpoint.through) viewpoint.through = snapshot_->drawing.panes[pane].through;
    return {viewpoint, paneRects_[pane]};
}

Overlay SceneView::overlay() const {
    Overlay result{snapshot_->readoutItems, snapshot_->linesOf(snapshot_->request.selection)};
    Layer marks;
    Sketch sketch(marks, workspace_.theme());
    sketch.pen.color = workspace_.theme().ink;
    depictMarks(sketch, litMarks_);
    // A selected test shows its slabs along the ray without being asked.
    for (const Readout& readout : result.glowingLines.empty() ? std::span<const Readout>() : snapshot_->readouts) {
        for (const WorkingLine& step : readout.working) {
            const bool isSlab = !step.marks.empty() && step.marks[0].kind == Mark::Kind::Bar &&
                                step.text.plain.find("slab") != std::string::npos;
            if (isSlab && (litMarks_.empty() || litMarks_[0].kind != Mark::Kind::Bar))
                depictMarks(sketch, step.marks, step.text.plain);
        }
    }
    const size_t pane = result.glowingLines.empty() ? 0 : [&] {
        const auto item = std::ranges::find(snapshot_->drawing.items, result.glowingLines[0], &Drawing::Item::line);
        return item != snapshot_->drawing.items.end() ? item->pane : 0;
    }();
    result.items.push_back({share(std::move(marks))});
    for (Drawing::Item& item : result.items) item.pane = pane;
    return result;
}

void SceneView::render() {
    constexpr double restSeconds = 0.15;
    constexpr double quickSeconds = 0.007;
    const double scale = workspace_.platform.scale();
    if (!std::ranges::equal(litMarks_, workspace_.litMarks, isSameMark) || scale != scale_) isStale_ = true;
    litMarks_ = workspace_.litMarks;
    scale_ = scale;
    const bool hasChanged = std::exchange(isStale_, false);
    if (hasChanged) {
        picture_ = composer_.compose(snapshot_->drawing, views_, rect_.size, overlay());
        changedAt_ = glfwGetTime();
        isSmooth_ = false;
        if (!smoothIsQuick_) renderer_.draw(picture_, scale, Quality::Moving);
    }
    if (isSmooth_) return;
    const double start = glfwGetTime();
    if (!smoothIsQuick_ && (hasChanged || start - changedAt_ < restSeconds || ImGui::IsAnyMouseDown()))
        return workspace_.wakeIn(restSeconds);

    // On a real GPU the smooth picture is quick enough for every frame.
    isSmooth_ = renderer_.draw(picture_, scale, Quality::Still,
                               [&] { return !hasChanged && workspace_.platform.isInterrupted(); });
    glFinish();
    smoothIsQuick_ = isSmooth_ && glfwGetTime() - start < quickSeconds;
    if (!isSmooth_) changedAt_ = glfwGetTime();
}

void SceneView::blit() const {
    const glm::ivec2 size = renderer_.size();
    const glm::ivec2 corner = glm::round(rect_.origin * scale_);
    const int bottom = workspace_.platform.framebufferSize().y - corner.y - size.y;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer_.framebuffer());
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, bottom, corner.x + size.x, bottom + size.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Picture SceneView::cleanPicture() {
    isStale_ = true;
    return composer_.compose(snapshot_->drawing, views_, rect_.size, {snapshot_->readoutItems, {}});
}

Viewpoint& SceneView::steer(size_t pane) {
    isSteered_ = isStale_ = true;
    return views_[pane].viewpoint;
}

void SceneView::orbit(size_t pane, const glm::dvec2& byPixels) {
    constexpr double radiansAPixel = 0.007;
    if (views_[pane].viewpoint.projection == Projection::Flat) return pan(pane, byPixels);
    Viewpoint& v = steer(pane);
    v.yaw -= byPixels.x * radiansAPixel * (v.leftHanded ? -1 : 1);
    v.pitch = std::clamp(v.pitch + byPixels.y * radiansAPixel, -pi / 2, pi / 2);
}

void SceneView::pan(size_t pane, const glm::dvec2& byPixels) {
    const Lens seen = lens(pane);
    steer(pane).target = seen.toWorld(seen.center - byPixels, seen.distance);
}

void SceneView::zoom(size_t pane, const glm::dvec3& about, double factor) {
    Viewpoint& v = steer(pane);
    // Any closer, and doubles could not tell the eye from its target.
    if (v.distance * factor < std::max(1e-11 * glm::length(v.target), 1e-100) || v.distance * factor > 1e140) return;
    v.target = about + (v.target - about) * factor;
    v.distance *= factor;
}

void SceneView::focus(size_t pane, const glm::dvec3& point) {
    Viewpoint& v = steer(pane);
    v.target = point;
    v.distance *= 0.7;
}

bool SceneView::hasLeftTheView() const {
    Subject subject;
    subject.add(snapshot_->drawing, 0);
    const Lens seen = lens(0);
    return !std::ranges::all_of(
        subject.points, [&](const glm::dvec3& p) { return seen.isInFront(p) && seen.rect.contains(seen.toPixel(p)); });
}

void SceneView::fitPane(size_t pane, const std::optional<glm::dvec3>& also) {
    Subject subject;
    for (const Drawing& drawing : keyframes()) subject.add(drawing, pane);
    if (also) subject.points.push_back(*also);
    if (!views_[pane].viewpoint.through)
        fit(views_[pane], subject, snapshot_->drawing.panes[pane].axes, paneRects_[pane].size);
    isStale_ = true;
}

void SceneView::frameAll(const std::optional<glm::dvec3>& also) {
    for (size_t pane = 0; pane < views_.size(); ++pane) fitPane(pane, pane == activePane ? also : std::nullopt);
}

void SceneView::reset() {
    views_ = composer_.frameAll(keyframes(), rect_.size);
    isSteered_ = false;
    isStale_ = true;
}

void SceneView::lookAlong(int axis) {
    Viewpoint& v = steer(activePane);
    v.projection = Projection::Orthographic;
    // Asked again, it goes to the other side.
    const glm::dvec3 side = glm::dmat3(1)[axis] * (v.basis()[2][axis] > 0.9999 ? -1.0 : 1.0);
    v.target = {};
    v.placeEye(side);
    fitPane(activePane, {});
}

void SceneView::setProjection(Projection projection) {
    const bool wasFlat = views_[activePane].viewpoint.projection == Projection::Flat;
    steer(activePane).projection = projection;
    if (wasFlat != (projection == Projection::Flat)) frameAll();
}

void SceneView::writeViews() {
    constexpr std::array<std::string_view, 3> projections{"\"perspective\"", "\"orthographic\"", "\"2d\""};
    const auto& lines = snapshot_->evaluation.lines;
    std::vector<Edit> edits;
    std::string added;
    for (size_t pane = 0; pane < views_.size(); ++pane) {
        const Viewpoint& v = views_[pane].viewpoint;
        const std::string& name = snapshot_->drawing.panes[pane].name;
        if (v.through) continue;
        const auto old = std::ranges::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) {
            return line.statement->kind == Statement::Kind::View && line.statement->name == name &&
                   line.source == snapshot_->request.source && !line.statement->problem;
        });
        const auto place = [&](const glm::dvec3& p) {
            const double step = v.distance / 2000;
            return fmt::format("({}, {}, {})", shortLiteral(p.x, step), shortLiteral(p.y, step),
                               shortLiteral(p.z, step));
        };
        std::string text = old != lines.rend() ? old->statement->text
                           : name.empty()      ? "view {}"
                                               : fmt::format("view {} {{}}", name);
        const std::array<std::pair<std::string_view, std::string>, 6> settings{
            {{"fit", ""},
             {"from", ""},
             {"eye", place(v.eye())},
             {"target", place(v.target)},
             {"fov", shortLiteral(v.fov * 180 / pi, 0.01) + "°"},
             {"projection", std::string(projections.at(static_cast<size_t>(v.projection)))}}};
        for (const auto& [key, value] : settings)
            text = applied(text, {styleEdit({share(parseStatement(text)), {}, 0}, key, value)});
        if (old != lines.rend()) edits.push_back({old->span(), text});
        else added += text + "\n";
    }
    if (!added.empty()) edits.push_back(addition(workspace_.document.text(), added));
    if (snapshot_.get() == &workspace_.latest()) workspace_.edit(std::move(edits));
    workspace_.say("The view is now written in the scene.");
}

} // namespace vecscope
