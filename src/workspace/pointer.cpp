#include "workspace/pointer.hpp"

#include "base/unicode.hpp"
#include "notation/format.hpp"
#include "workspace/picking/picking_form.hpp"
#include "workspace/view_text.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

constexpr std::string_view dragGesture = "drag";

/// A place in a pane that looks through a camera, as that camera's own mouse would report it.
glm::dvec2 asCameraMouse(const Camera& camera, const Lens& lens, const glm::dvec2& pixel) {
    glm::dvec2 share = (pixel - lens.rect.origin) / lens.rect.size;
    if (camera.convention.mouseFromBottom) share.y = 1 - share.y;
    return glm::round(camera.viewport.origin + camera.viewport.size * share);
}

std::string brief(const Vector& v) { return formatValue(v, {NumberMode::Float64, 3}); }

/// The same stages that a scene's unproject() shows.
std::string describeStages(const glm::dvec2& pixel, const Unprojection& stages, bool withClip) {
    std::string text =
        fmt::format("pixel ({:.0f}, {:.0f})  →  NDC {}", pixel.x, pixel.y, brief({stages.ndc.x, stages.ndc.y}));
    if (withClip) text += "  →  clip " + brief({stages.clip.x, stages.clip.y, stages.clip.z, stages.clip.w});
    return text + fmt::format("  →  view {}  →  world {}", brief(toVector(stages.viewDirection)),
                              brief(toVector(stages.ray.direction)));
}

std::string describeHit(const Pick& hit, const Line& line) {
    std::string text;
    if (hit.localRay) text = "  →  object " + brief(toVector(hit.localRay->origin + hit.localRay->direction * hit.t));
    return text + fmt::format("  →  {} at t = {}, {}", shortened(line.title(), 24),
                              formatNumber(hit.t, {NumberMode::Float64, 3}), brief(toVector(hit.point)));
}

} // namespace

void PointerTool::take(const PointerEvent& event) {
    event_ = event;
    // An edit may have taken the pane away.
    pane_ = std::min(pane_, parts_.views.all().size() - 1);
}

std::optional<HandleId> PointerTool::handleUnderPointer() const {
    const double reachPx = event_.isTouch ? 24 : 11;
    // Of two handles in one place, that of a selected line is meant.
    constexpr double selectedLeadPx = 3;
    std::optional<HandleId> best;
    double least = reachPx;
    for (const PlacedHandle& placed : handlesInSight(parts_.views)) {
        double distance = glm::distance(placed.pixel, event_.pixel);
        if (placed.pane != pane_ || !(distance < reachPx)) continue;
        if (seesLatest() && parts_.selection.contains(placed.id.line)) distance -= selectedLeadPx;
        if (distance >= least) continue;
        best = placed.id;
        least = distance;
    }
    return best;
}

const PlacedText* PointerTool::labelUnderPointer() const {
    for (const PlacedText& text : parts_.picture.current().texts) {
        if (!text.line || !text.box().contains(event_.pixel)) continue;
        // The picture may still be that of an earlier snapshot, which had more lines.
        const bool canBeMoved = *text.line < snapshot().evaluation.lines.size() && snapshot().isEditable(*text.line);
        return canBeMoved ? &text : nullptr;
    }
    return nullptr;
}

void PointerTool::findLitStep(const Lens& lens) {
    const auto isUnderPointer = [&](const Mark& mark) { return isUnder(mark, lens, event_.pixel); };
    for (size_t readout = 0; readout < snapshot().readouts.size(); ++readout) {
        const Working& working = snapshot().readouts[readout].working;
        for (size_t step = 0; step < working.size(); ++step) {
            if (std::ranges::none_of(working[step].marks, isUnderPointer)) continue;
            litStep_ = {readout, step};
            return;
        }
    }
}

void PointerTool::leave() {
    if (isBusy()) return;
    pointed_.reset();
    target_.reset();
    stages_.clear();
    litStep_.reset();
}

void PointerTool::hover(const PointerEvent& event) {
    if (isBusy()) return;
    leave();
    take(event);
    const auto pane = parts_.views.paneAt(event.pixel);
    if (!pane) return;
    pane_ = *pane;
    const Lens lens = parts_.views.lens(pane_);
    const auto& through = snapshot().drawing.panes[pane_].through;
    const auto camera = through ? through : lens.camera();
    const glm::dvec2 pixel = through ? asCameraMouse(*through, lens, event.pixel) : event.pixel;
    const auto stages = camera ? unproject(*camera, pixel) : std::nullopt;
    if (!stages) return;

    if (through) parts_.selection.setInspectedMouse(pixel);
    else if (!isInRayMode_) target_ = handleUnderPointer();
    pointed_ = pick(snapshot().evaluation, snapshot().drawing, pane_, parts_.views.all()[pane_], lens, stages->ray);
    stages_ = describeStages(pixel, *stages, through.has_value());
    if (pointed_) stages_ += describeHit(*pointed_, snapshot().evaluation.lines[pointed_->line]);
    if (!target_) findLitStep(lens);
}

void PointerTool::takeHold() {
    if (const auto handle = target_ ? findHandle(parts_.views, *target_) : std::nullopt) {
        handleDrag_.emplace(parts_.views, *handle, event_.pixel);
    } else if (const PlacedText* label = labelUnderPointer()) {
        const size_t line = label->line.value();
        labelDrag_.emplace(snapshot().evaluation.lines[line], *label, event_.pixel);
        pointed_ = Pick{.line = line};
    }
}

void PointerTool::press(const PointerEvent& event, Button button) {
    if (isBusy()) return;
    hover(event);
    pressedAt_ = draggedTo_ = event.pixel;
    parts_.views.activate(pane_);
    gesture_ = Gesture::Pressed;
    button_ = button;
    handleDrag_.reset();
    labelDrag_.reset();
    const bool seesDocument = snapshot().request.source == parts_.editor.document().source();
    if (button == Button::Primary && !isInRayMode_ && !event.modifiers.shift && seesDocument) takeHold();
    else if (const PlacedText* label = target_ ? nullptr : labelUnderPointer())
        pointed_ = Pick{.line = label->line.value()};
}

void PointerTool::beginDrag() {
    if (handleDrag_) gesture_ = Gesture::Handle;
    else if (labelDrag_) gesture_ = Gesture::Label;
    else if (event_.modifiers.shift || button_ == Button::Other) gesture_ = Gesture::Pan;
    else gesture_ = Gesture::Orbit;
    if (button_ == Button::Primary) parts_.sliders.stopAll();
}

void PointerTool::writeDrag() {
    Document& document = parts_.editor.document();
    if (gesture_ == Gesture::Handle)
        document.replace(handleDrag_.value().textAt(event_.pixel, !event_.modifiers.alt), dragGesture);
    if (gesture_ == Gesture::Label) document.replace(labelDrag_.value().textAt(event_.pixel), dragGesture);
}

void PointerTool::dragTo(const PointerEvent& event) {
    const double slackPx = event.isTouch ? 8 : 3;
    take(event);
    if (gesture_ == Gesture::Pressed && glm::distance(event.pixel, pressedAt_) > slackPx) beginDrag();
    if (gesture_ == Gesture::Pressed) return;
    writeDrag();
    const glm::dvec2 motion = event.pixel - std::exchange(draggedTo_, event.pixel);
    if (motion == glm::dvec2(0) || parts_.views.isFixed(pane_)) return;
    if (gesture_ == Gesture::Orbit) parts_.views.orbit(pane_, motion);
    if (gesture_ == Gesture::Pan) parts_.views.pan(pane_, motion);
}

void PointerTool::takeDragBack() {
    if (takesKeys()) parts_.editor.document().cancelGesture(dragGesture);
    gesture_ = Gesture::Cancelled;
}

void PointerTool::handleKey(const KeyEvent& key) {
    using Lock = HandleDrag::Lock;
    static const std::map<Key, Lock> locks{
        {Key::X, Lock::X}, {Key::Y, Lock::Y}, {Key::Z, Lock::Z}, {Key::G, Lock::Ground}, {Key::F, Lock::Free}};
    if (takesKeys() && key.key == Key::Escape) takeDragBack();
    if (gesture_ != Gesture::Handle || !locks.contains(key.key)) return;
    handleDrag_.value().setLock(locks.at(key.key));
    writeDrag();
}

void PointerTool::cancel() {
    takeDragBack();
    gesture_ = Gesture::None;
    leave();
}

std::optional<PointerTool::Click> PointerTool::release(const PointerEvent& event) {
    take(event);
    if (std::exchange(gesture_, Gesture::None) != Gesture::Pressed) {
        parts_.editor.document().endGesture();
        return std::nullopt;
    }
    const Click made{.button = button_, .line = pointedLine()};
    if (button_ == Button::Primary && clicking_ != Clicking::IsLeftToTheHost) click();
    return made;
}

std::optional<size_t> PointerTool::pointedLine() const {
    std::optional<size_t> line;
    if (target_) line = target_->line;
    else if (pointed_) line = pointed_->line;
    return line && seesLatest() && *line < snapshot().evaluation.lines.size() ? line : std::nullopt;
}

void PointerTool::click() {
    const auto& through = snapshot().drawing.panes[pane_].through;
    if (through && event_.modifiers.control && parts_.snapshots.latest()->lineOf("mouse"))
        return placeCameraMouse(*through);
    if (isInRayMode_ && !through) return freezeRay();

    const auto line = pointedLine();
    const bool adding = event_.modifiers.shift || event_.modifiers.control;
    if (clicking_ == Clicking::Selects && line) {
        parts_.selection.select(*line, adding);
        parts_.selection.setClickRay(rayExpression(parts_.views.lens(pane_), event_.pixel));
    } else if (!adding) {
        parts_.selection.clear();
    }
}

/// Writes the clicked pixel into the picking form.
void PointerTool::placeCameraMouse(const Camera& camera) {
    const PickingForm form(parts_.editor.document().text());
    if (!form.isExample() && !form.expression(Role::Direction, 0).empty())
        return parts_.status.say("The mouse stays as it is, since your ray was made for it.");
    const glm::dvec2 pixel = asCameraMouse(camera, parts_.views.lens(pane_), event_.pixel);
    parts_.editor.define("mouse", fmt::format("({}, {})", pixel.x, pixel.y));
}

/// Adds the view as a camera, the pointer's ray from it, and that ray's hit.
void PointerTool::freezeRay() {
    Views& views = parts_.views;
    const Lens lens = views.lens(pane_);
    const std::string& text = parts_.editor.document().text();
    const std::string camera = unusedName(text, "cam");
    const std::string ray = unusedName(text, "pick");
    const glm::dvec2 pixel = event_.pixel - lens.rect.origin;
    std::string lines = fmt::format("{} = {}\n", camera, cameraExpression(views.viewpoint(pane_), lens));
    lines += fmt::format("{} = unproject({}, ({}, {}))\n", ray, camera, shortLiteral(pixel.x, 0.1),
                         shortLiteral(pixel.y, 0.1));
    if (pointed_ && pointed_->line < snapshot().evaluation.lines.size()) {
        const Line& hit = snapshot().evaluation.lines[pointed_->line];
        if (hit.value() != nullptr && shapeIn(*hit.value()) != nullptr)
            lines += fmt::format("{} = intersect({}, {})\n", unusedName(text, "picked"), ray, hit.title());
    }
    parts_.editor.addLines(lines);
    parts_.selection.selectNames({ray});
    isInRayMode_ = false;
    parts_.status.say("The ray is now in the scene, with its camera. Orbit to see it from any side.");

    // From where it was made, a ray is only a dot.
    if (views.viewpoint(pane_).projection == Projection::Flat) views.setProjection(Projection::Perspective);
    views.orbit(pane_, {-150, 15});
    views.frameAll(lens.eye);
}

bool PointerTool::doubleClick(const PointerEvent& event) {
    hover(event);
    if (isBusy() || !pointed_ || event.modifiers.shift || parts_.views.isFixed(pane_)) return false;
    parts_.views.focus(pane_, pointed_->point);
    return true;
}

void PointerTool::scroll(const PointerEvent& event, const glm::dvec2& notches) {
    constexpr double pixelsANotch = 24;
    constexpr double zoomANotch = 0.88;
    if (isBusy()) return;
    take(event);
    pane_ = parts_.views.paneAt(event.pixel).value_or(pane_);
    if (notches == glm::dvec2(0) || parts_.views.isFixed(pane_)) return;
    // With a key held, two fingers on a trackpad move the view with no button down.
    if (event.modifiers.shift) parts_.views.pan(pane_, notches * pixelsANotch);
    else if (event.modifiers.alt) parts_.views.orbit(pane_, notches * pixelsANotch);
    else parts_.views.zoomAtPixel(pane_, event.pixel, std::pow(zoomANotch, notches.y));
}

} // namespace vecscope
