#include "workspace/workspace.hpp"

#include "workspace/view_text.hpp"

#include <utility>

namespace vecscope {

Workspace::Workspace(std::unique_ptr<Runner> runner, Typesetter& typesetter)
    : snapshots_(std::move(runner), status_), views_(typesetter), picture_(typesetter, views_) {
    reloader_.markBaseline();
}

void Workspace::open(Document document) {
    ++openingCount_;
    status_.clear();
    if (auto translation = document.isModified() ? std::nullopt : translateRecording(document.text())) {
        // It gets no file, so that saving does not write over what the program printed.
        document = Document(std::move(translation->text), document.source()->name, document.source()->folder);
        if (!translation->warnings.empty()) status_.complain(summaryOf(translation->warnings));
    }
    // A gesture that is under way would write the old text into the new document.
    pointer_.cancel();
    pointer_.setRayMode(false);
    sliders_.letGo();
    sliders_.stopAll();
    editor_.document() = std::move(document);
    reloader_.reset();
    playback_.reset();
    selection_.reset();
    enlargesWorking_ = false;
    exercises_.forgetRefusals();
    snapshots_.startOver(usualTheme_);
    refresh(std::chrono::milliseconds(150));
}

Request Workspace::request() const {
    const Moment& moment = playback_.moment();
    return {.source = document().source(),
            .mode = numberMode_,
            .time = moment.time,
            .step = moment.step,
            .frame = moment.frame,
            .theme = usualTheme_,
            .forcedTheme = forcedTheme_,
            .selection = selection_.keys(),
            .explainsUnselected = explainsUnselected_,
            .inspection = selection_.inspection(),
            .clickRay = selection_.clickRay(),
            .revealed = moment.revealed,
            .answersAwaitTasks = answersAwaitTasks_,
            .comparesFloat32 = comparesFloat32_,
            .enlargesWorking = enlargesWorking_};
}

bool Workspace::refresh(std::chrono::milliseconds patience) {
    const bool hasResult = snapshots_.request(request(), patience);
    if (snapshots_.showsLatest() && editor_.isCurrent()) playback_.keepWithinScene();
    return hasResult;
}

void Workspace::update(double now) {
    // After a sleep or a slow frame, a glide or a slider goes on from where it was. Playback keeps closer to the clock.
    const double longestStride = playback_.isPlaying() ? 0.25 : 0.04;
    const double seconds = std::clamp(now - std::exchange(now_, now), 0.0, longestStride);
    status_.update(now, document().source());
    snapshots_.update(now);
    playback_.advance(seconds);
    if (sliders_.isAnyRunning()) {
        sliders_.advance(seconds);
        status_.excuseChange(document().source());
    }
    refresh();
}

std::optional<double> Workspace::nextUpdate() const {
    if (playback_.isMoving() || sliders_.isAnyRunning() || snapshots_.isNew(request())) return now_;
    const auto forMessage = status_.nextUpdate(now_);
    const auto forSnapshot = snapshots_.nextUpdate(now_);
    if (forMessage && forSnapshot) return std::min(*forMessage, *forSnapshot);
    return forMessage ? forMessage : forSnapshot;
}

void Workspace::nextStep() {
    playback_.finishGlide();
    settle();
    if (playback_.withholdsAnswer()) playback_.reveal();
    else playback_.goToStep(playback_.step() + 1);
}

void Workspace::previousStep() {
    playback_.finishGlide();
    settle();
    playback_.goToStep(playback_.step() - 1);
}

void Workspace::setPresenting(bool on) {
    isPresenting_ = on;
    pointer_.setClicking(on ? PointerTool::Clicking::Deselects : PointerTool::Clicking::Selects);
    if (!on) return playback_.showAllAnswers();
    playback_.hideAnswers();
    playback_.finishGlide();
    reloader_.markBaseline();
    selection_.clear();
    settle();
    if (playback_.lastStep() > 0) playback_.jumpToStep(1);
}

void Workspace::restart() {
    sliders_.stopAll();
    document().replace(reloader_.baseline()->text);
    playback_.rewind();
    settle();
    if (!views_.isLaidOut()) return;
    layOut(views_.size());
    views_.reset();
}

void Workspace::nudge(HandleId handle, const glm::dvec3& direction) {
    constexpr double stridePx = 10;
    settle();
    layOut(views_.size());
    if (!snapshots_.showsLatest() || !editor_.isCurrent()) return;
    const auto placed = findHandle(views_, handle);
    if (placed && latest().isEditable(handle.line))
        document().replace(textAfterMoving(views_, *placed, direction * stridePx));
    else status_.say("This line has no numbers of its own to move.");
}

void Workspace::nudgeSelection(const glm::dvec2& direction) {
    settle();
    std::optional<size_t> line = selection_.newest();
    if (const auto first = sliders_.inSight(1); selection_.keys().empty() && !first.empty()) line = first[0].line;
    if (!line || !latest().isEditable(*line) || !editor_.isCurrent()) return;
    // Right and up both raise a slider.
    if (const auto slider = sliders_.at(*line)) sliders_.nudge(*slider, direction.x - direction.y);
    else nudge({.line = *line, .index = 0}, {direction, 0});
}

void Workspace::bringIntoView(const std::string& key) {
    refresh(std::chrono::milliseconds(150));
    if (!views_.isLaidOut() || !editor_.isCurrent()) return;
    layOut(views_.size());
    if (const auto line = latest().lineOf(key); line && snapshots_.showsLatest()) views_.bringIntoView(*line);
}

void Workspace::undo() {
    sliders_.stopAll();
    document().undo();
}

void Workspace::writeViews() {
    // While the user types, the views may be those of an older text, whose spans no longer hold.
    if (views_.snapshot() == snapshots_.latest() && editor_.apply(viewLineEdits(views_)))
        status_.say("The view is now written in the scene.");
}

} // namespace vecscope
