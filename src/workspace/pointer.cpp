#include "workspace/pointer.hpp"

#include "base/unicode.hpp"
#include "notation/format.hpp"
#include "workspace/picking_form.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

constexpr std::string_view dragGesture = "drag";
constexpr double handleReachPx = 11;

std::string brief(const Vector& v) { return formatValue(v, {NumberMode::Float64, 3}); }

/// A place in a pane that looks through a camera, as that camera's own mouse would report it.
glm::dvec2 asCameraMouse(const Camera& camera, const Lens& lens, const glm::dvec2& pixel) {
    glm::dvec2 share = (pixel - lens.rect.origin) / lens.rect.size;
    if (camera.convention.mouseFromBottom) share.y = 1 - share.y;
    return glm::round(camera.viewport.origin + camera.viewport.size * share);
}

} // namespace

std::optional<Handle> PointerTool::handleOf(const Target& target) const {
    const auto& items = workspace_.shown()->drawing.items;
    const auto item = std::ranges::find_if(
        items, [&](const Drawing::Item& i) { return i.line == target.line && target.index < i.layer->handles.size(); });
    return item != items.end() ? std::optional(facing(item->layer->handles[target.index], view_.lens(pane_).basis))
                               : std::nullopt;
}

std::optional<PointerTool::Target> PointerTool::handleUnderMouse() const {
    const Snapshot& snapshot = *workspace_.shown();
    const Lens lens = view_.lens(pane_);
    std::optional<Target> best;
    double least = handleReachPx;
    for (const Drawing::Item& item : snapshot.drawing.items) {
        if (item.pane != pane_ || item.presenceAt(snapshot.drawing.step) < 0.5 || !snapshot.isEditable(item.line))
            continue;
        for (size_t i = 0; i < item.layer->handles.size(); ++i) {
            const glm::dvec3 at = facing(item.layer->handles[i], lens.basis).position();
            // Of two in one place, that of a selected line is meant.
            const double distance = glm::distance(lens.toPixel(at), mouse_);
            const double score =
                distance -
                (distance < handleReachPx && workspace_.showsErrors() && workspace_.isSelected(item.line) ? 3 : 0);
            if (lens.isInFront(at) && score < least) std::tie(best, least) = std::pair(Target{item.line, i}, score);
        }
    }
    return best;
}

const PlacedText* PointerTool::labelUnderMouse() const {
    const auto& texts = view_.picture().texts;
    const auto found =
        std::ranges::find_if(texts, [&](const PlacedText& text) { return text.line && text.box().contains(mouse_); });
    const bool isValid = found != texts.end() && found->line < workspace_.shown()->evaluation.lines.size() &&
                         workspace_.shown()->isEditable(found->line.value_or(0));
    return isValid ? &*found : nullptr;
}

/// Pixel, NDC, view, world, and what the ray meets: the same stages that a scene's unproject() shows.
void PointerTool::point() {
    const Snapshot& snapshot = *workspace_.shown();
    for (size_t pane = 0; pane < view_.views().size(); ++pane)
        pane_ = view_.lens(pane).rect.contains(mouse_) ? pane : pane_;
    const Lens lens = view_.lens(pane_);
    const auto& through = snapshot.drawing.panes[pane_].through;
    const auto camera = through ? through : lens.camera();
    const glm::dvec2 pixel = through ? asCameraMouse(*through, lens, mouse_) : mouse_;
    const auto stages = camera && lens.rect.contains(mouse_) ? unproject(*camera, pixel) : std::nullopt;
    if (!stages) return;
    if (through && workspace_.request.inspection) workspace_.request.inspection->mouse = pixel;
    pointed_ = pick(snapshot.evaluation, snapshot.drawing, pane_, lens, stages->ray);
    target_ = workspace_.rayMode || through ? std::nullopt : handleUnderMouse();

    const glm::dvec4& clip = stages->clip;
    workspace_.stages =
        fmt::format("pixel ({:.0f}, {:.0f})  →  NDC {}", pixel.x, pixel.y, brief({stages->ndc.x, stages->ndc.y}));
    if (through) workspace_.stages += "  →  clip " + brief({clip.x, clip.y, clip.z, clip.w});
    workspace_.stages += fmt::format("  →  view {}  →  world {}", brief(toVector(stages->viewDirection)),
                                     brief(toVector(stages->ray.direction)));
    if (pointed_) {
        if (const auto& local = pointed_->localRay)
            workspace_.stages += "  →  object " + brief(toVector(local->origin + local->direction * pointed_->t));
        workspace_.stages +=
            fmt::format("  →  {} at t = {}, {}", shortened(snapshot.evaluation.lines[pointed_->line].title(), 24),
                        formatNumber(pointed_->t, {NumberMode::Float64, 3}), brief(toVector(pointed_->point)));
    }
    for (size_t r = 0; r < snapshot.readouts.size() && !target_; ++r) {
        const Working& working = snapshot.readouts[r].working;
        for (size_t s = 0; s < working.size(); ++s) {
            if (!workspace_.litStep &&
                std::ranges::any_of(working[s].marks, [&](const Mark& mark) { return isUnder(mark, lens, mouse_); }))
                workspace_.litStep = {r, s};
        }
    }
}

void PointerTool::press() {
    const Snapshot& snapshot = *workspace_.shown();
    pressedAt_ = last_ = mouse_;
    view_.activePane = pane_;
    gesture_ = ImGui::IsMouseDown(0) ? Gesture::Pressed : Gesture::Pan;
    drag_.reset();
    labelLine_.reset();
    lock_ = 0;
    if (gesture_ == Gesture::Pan || workspace_.rayMode || ImGui::GetIO().KeyShift ||
        snapshot.request.source != workspace_.document.source())
        return;
    if (const auto handle = target_ ? handleOf(*target_) : std::nullopt; handle && target_) {
        drag_.emplace(*handle, snapshot.request.source, snapshot.evaluation.lines[target_->line].offset,
                      view_.lens(pane_), mouse_);
        snapper_.emplace(snapshot.evaluation, snapshot.drawing, target_->line, *handle);
    } else if (const PlacedText* label = labelUnderMouse()) {
        labelLine_ = snapshot.evaluation.lines[label->line.value_or(0)];
        labelOffset_ = label->box().center() - label->anchor;
        pointed_ = Pick{label->line.value_or(0)};
    }
}

Confinement PointerTool::confinement() const {
    const glm::dmat3 ground = view_.views()[pane_].viewpoint.groundFrame();
    return lock_ == 0            ? Confinement()
           : lock_ == GLFW_KEY_G ? Confinement{ground[0], ground[1]}
                                 : Confinement{glm::dmat3(1)[lock_ - GLFW_KEY_X]};
}

void PointerTool::handleDragKeys() {
    // No other key may change the text under a drag.
    for (const KeyEvent& key : std::exchange(workspace_.platform.keys, {})) {
        if (key.key == GLFW_KEY_G || (key.key >= GLFW_KEY_X && key.key <= GLFW_KEY_Z)) lock_ = key.key;
        if (key.key == GLFW_KEY_F) lock_ = 0;
        if (key.key != GLFW_KEY_ESCAPE) continue;
        workspace_.document.cancelGesture(dragGesture);
        gesture_ = Gesture::Cancelled;
    }
}

void PointerTool::dragHandle(const Drag& drag) {
    const glm::dvec3 numbers = drag.numbersAt(mouse_, confinement());
    snap_ = snapper_ && !ImGui::GetIO().KeyAlt ? snapper_->near(drag, numbers, confinement()) : std::nullopt;
    workspace_.document.replace(drag.textWith(snap_ ? snap_->numbers : numbers, snap_.has_value()), dragGesture);
}

void PointerTool::move() {
    constexpr double slackPx = 3;
    const bool isFixed = workspace_.shown()->drawing.panes[pane_].through.has_value();
    if (gesture_ == Gesture::Pressed && glm::distance(mouse_, pressedAt_) > slackPx) {
        gesture_ = drag_                     ? Gesture::Handle
                   : labelLine_              ? Gesture::Label
                   : ImGui::GetIO().KeyShift ? Gesture::Pan
                                             : Gesture::Orbit;
        workspace_.runningSliders.clear();
    }
    if (gesture_ == Gesture::Handle || gesture_ == Gesture::Label) handleDragKeys();
    if (gesture_ == Gesture::Pressed) return;
    const glm::dvec2 motion = mouse_ - std::exchange(last_, mouse_);
    if (gesture_ == Gesture::Orbit && !isFixed && motion != glm::dvec2(0)) view_.orbit(pane_, motion);
    if (gesture_ == Gesture::Pan && !isFixed && motion != glm::dvec2(0)) view_.pan(pane_, motion);
    if (gesture_ == Gesture::Handle && drag_) dragHandle(*drag_);
    if (gesture_ == Gesture::Label && labelLine_) {
        const glm::dvec2 offset = glm::round(labelOffset_ + mouse_ - pressedAt_) + 0.0;
        workspace_.document.replace(
            applied(labelLine_->source->text,
                    {styleEdit(*labelLine_, "label_offset", fmt::format("({}, {})", offset.x, 0 - offset.y))}),
            dragGesture);
    }
}

void PointerTool::freezeRay() {
    const Viewpoint& v = view_.views()[pane_].viewpoint;
    const Lens lens = view_.lens(pane_);
    const std::string& text = workspace_.document.text();
    const auto number = [&](double x) { return shortLiteral(x, v.distance * 2e-5); };
    const auto place = [&](const glm::dvec3& p) {
        return fmt::format("({}, {}, {})", number(p.x), number(p.y), number(p.z));
    };
    const glm::dvec3 up = std::abs(v.pitch) < 1.5 && v.projection != Projection::Flat
                              ? v.groundFrame()[2]
                              : glm::round(lens.basis[1] * 1e4) / 1e4;
    const std::string_view convention = glm::determinant(lens.basis) < 0 ? ", convention: \"direct3d\"" : "";
    const glm::dvec2 size = lens.rect.size;
    const glm::dvec2 half = size / 2.0 / lens.focal;
    const std::string depths = fmt::format("{}, {}{}", shortLiteral(v.distance / 8, v.distance / 100),
                                           shortLiteral(v.distance * 2, v.distance / 10), convention);
    const std::string projection =
        lens.isPerspective ? fmt::format("perspective({}°, {} / {}, {})",
                                         shortLiteral(v.fov * 180 / std::numbers::pi, 1e-3), size.x, size.y, depths)
                           : fmt::format("ortho(-{0}, {0}, -{1}, {1}, {2})", number(half.x), number(half.y), depths);
    const std::string camera = unusedName(text, "cam");
    const std::string ray = unusedName(text, "pick");
    const glm::dvec2 pixel = mouse_ - lens.rect.origin;
    std::string lines = fmt::format("{} = camera(look_at({}, {}, ({}, {}, {}){}),\n    {}, viewport: (0, 0, {}, "
                                    "{}){})\n{} = unproject({}, ({}, {}))\n",
                                    camera, place(lens.eye), place(v.target), up.x + 0.0, up.y + 0.0, up.z + 0.0,
                                    convention, projection, size.x, size.y, convention, ray, camera,
                                    shortLiteral(pixel.x, 0.1), shortLiteral(pixel.y, 0.1));
    const Line* hit = pointed_ ? &workspace_.shown()->evaluation.lines[pointed_->line] : nullptr;
    if (hit != nullptr && hit->value() != nullptr && shapeIn(*hit->value()) != nullptr)
        lines += fmt::format("{} = intersect({}, {})\n", unusedName(text, "picked"), ray, hit->title());
    workspace_.addLines(lines);
    workspace_.request.selection = {ray};
    workspace_.rayMode = false;
    workspace_.say("The ray is now in the scene, with its camera. Orbit to see it from any side.");

    // From where it was made, a ray is only a dot.
    if (v.projection == Projection::Flat) view_.setProjection(Projection::Perspective);
    view_.orbit(pane_, {-150, 15});
    view_.frameAll(lens.eye);
}

void PointerTool::release() {
    const auto& through = workspace_.shown()->drawing.panes[pane_].through;
    if (std::exchange(gesture_, Gesture::None) != Gesture::Pressed) return workspace_.document.endGesture();
    const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
    if (through && workspace_.latest().lineOf("mouse") && ImGui::GetIO().KeyCtrl) {
        const PickingForm form(workspace_.document.text());
        if (!form.isExample() && !form.expression(Role::Direction, 0).empty())
            return workspace_.say("The mouse stays as it is, since your ray was made for it.");
        const glm::dvec2 pixel = asCameraMouse(*through, view_.lens(pane_), mouse_);
        workspace_.define("mouse", fmt::format("({}, {})", pixel.x, pixel.y));
    } else if (workspace_.rayMode && !through) {
        freezeRay();
    } else if (workspace_.showsErrors() && !workspace_.presenting && (target_ || pointed_)) {
        workspace_.select(target_ ? target_->line : pointed_.value_or(Pick()).line, adding);
        const Lens lens = view_.lens(pane_);
        const glm::dvec3 direction = -lens.towardsViewer(lens.toWorld(mouse_, lens.distance));
        const glm::dvec3 origin = lens.isPerspective ? lens.eye : lens.toWorld(mouse_, 0);
        workspace_.request.clickRay = fmt::format("ray(({:.9g}, {:.9g}, {:.9g}), ({:.9g}, {:.9g}, {:.9g}))", origin.x,
                                                  origin.y, origin.z, direction.x, direction.y, direction.z);
    } else if (!adding) {
        workspace_.request.selection.clear();
    }
}

/// With a key held, two fingers on a trackpad move the view with no button down.
void PointerTool::scroll() {
    constexpr double pixelsANotch = 24;
    const ImGuiIO& io = ImGui::GetIO();
    const glm::dvec2 notches{io.MouseWheelH, io.MouseWheel};
    if (notches == glm::dvec2(0)) return;
    const Lens lens = view_.lens(pane_);
    if (io.KeyShift) view_.pan(pane_, notches * pixelsANotch);
    else if (io.KeyAlt) view_.orbit(pane_, notches * pixelsANotch);
    else view_.zoom(pane_, lens.toWorld(mouse_, lens.distance), std::pow(0.88, notches.y));
}

void PointerTool::handleInput() {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(toImGui(view_.rect().origin));
    ImGui::InvisibleButton("picture", toImGui(view_.rect().size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    pane_ = std::min(pane_, view_.views().size() - 1);
    if (std::abs(io.MousePos.x) < 1e5) mouse_ = fromImGui(io.MousePos) - view_.rect().origin;
    if (gesture_ == Gesture::None) {
        pointed_.reset();
        target_.reset();
        workspace_.stages.clear();
        workspace_.litStep.reset();
        if (!ImGui::IsItemHovered()) return;
        point();
        if (target_ || labelUnderMouse() != nullptr) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        const bool isFree = !workspace_.shown()->drawing.panes[pane_].through;
        if (isFree) scroll();
        if (ImGui::IsMouseDoubleClicked(0) && pointed_ && isFree && !io.KeyShift)
            return view_.focus(pane_, pointed_->point);
        if (ImGui::IsItemActivated()) press();
    } else if (ImGui::IsItemActive()) {
        move();
    } else {
        release();
    }
}

void PointerTool::drawHandle(const Handle& handle, Color color, bool isLit) {
    const Lens lens = view_.lens(pane_);
    const glm::dvec3 at = handle.position();
    if (!lens.isInFront(at)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto onScreen = [&](const glm::dvec3& p) { return toImGui(view_.rect().origin + lens.toPixel(p)); };
    const glm::dvec3 up = view_.views()[pane_].viewpoint.groundFrame()[2];
    const glm::dvec3 foot = handle.isRadius ? handle.worldFromNumbers[3] : at - up * glm::dot(at, up);
    constexpr int dashes = 14;
    for (int i = 0; i < dashes && isLit && lens.isInFront(foot); ++i)
        list.AddLine(onScreen(glm::mix(at, foot, 1.0 * i / dashes)), onScreen(glm::mix(at, foot, (i + 0.55) / dashes)),
                     toImGui(color), 1.4F);
    if (isLit && lens.isInFront(foot)) list.AddCircleFilled(onScreen(foot), 2.5F, toImGui(color));
    list.AddCircleFilled(onScreen(at), isLit ? 11 : 6.5F, toImGui(color.withOpacity(isLit ? 0.28 : 0.16)));
    list.AddCircle(onScreen(at), isLit ? 11 : 6.5F, toImGui(color), 0, isLit ? 2 : 1.2F);
}

void PointerTool::drawTag(const std::string& text, const glm::dvec2& middle, Color ground, Color color) {
    const auto block = ink_.set(ink_.fitted(text, view_.rect().size.x - 24), Ink::plain);
    const double left = std::max(std::min(middle.x - block->width / 2, view_.rect().size.x - block->width - 12), 12.0);
    const glm::dvec2 origin = glm::round(view_.rect().origin + glm::dvec2(left, std::max(middle.y, 20.0)));
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(origin - glm::dvec2(10, 17)),
                                              toImGui(origin + glm::dvec2(block->width + 10, 8)), toImGui(ground), 6);
    ink_.draw(*block, origin, color);
}

void PointerTool::drawHint(const std::string& text) {
    // While presenting, the foot of the picture is the caption's.
    if (!workspace_.presenting)
        drawTag(text, {view_.rect().size.x / 2, view_.rect().size.y - 14}, ink_.palette.field, ink_.palette.ink);
}

void PointerTool::drawOverlay() {
    const Snapshot& snapshot = *workspace_.shown();
    pane_ = std::min(pane_, view_.views().size() - 1);
    const std::vector<size_t> selected = snapshot.linesOf(workspace_.request.selection);
    // What is pointed at or selected shows where it can be taken hold of.
    for (const Drawing::Item& item : gesture_ == Gesture::None && workspace_.showsErrors()
                                         ? std::span(snapshot.drawing.items)
                                         : std::span<const Drawing::Item>()) {
        const bool isOffered = (pointed_ && pointed_->line == item.line) || std::ranges::count(selected, item.line) > 0;
        if (!isOffered || item.pane != pane_ || !snapshot.isEditable(item.line) ||
            item.presenceAt(snapshot.drawing.step) < 0.5)
            continue;
        for (const Handle& handle : item.layer->handles)
            drawHandle(facing(handle, view_.lens(pane_).basis), snapshot.drawing.lineColors[item.line], false);
    }
    const auto handle = target_ && gesture_ != Gesture::Cancelled ? handleOf(*target_) : std::nullopt;
    if (handle && target_) drawHandle(*handle, snapshot.drawing.lineColors[target_->line], true);
    if (handle && gesture_ == Gesture::Handle) {
        const std::string value =
            handle->isRadius
                ? formatNumber(handle->numbers.x, {})
                : formatValue(
                      handle->spans[2] ? toVector(handle->numbers) : Vector{handle->numbers.x, handle->numbers.y}, {});
        const std::string way = lock_ == GLFW_KEY_G ? "on the ground · F frees"
                                : lock_ != 0        ? fmt::format("along {:c} · F frees", 'x' + lock_ - GLFW_KEY_X)
                                                    : "X, Y, Z or G locks";
        drawHint(fmt::format("{} {} · {} · Esc cancels", handle->role, value, snap_ ? "Alt stops snapping" : way));
        if (snap_)
            drawTag(snap_->name, view_.lens(pane_).toPixel(handle->position()) + glm::dvec2(0, -30),
                    ink_.palette.accent, ink_.palette.panel);
    } else if (workspace_.rayMode) {
        drawHint("Click to freeze the mouse's ray into the scene");
    }
}

} // namespace vecscope
