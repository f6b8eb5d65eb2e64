// All that a window or a web page is doing with one scene. It knows no toolkit, renderer, clock or thread.
//
// The host passes input to the parts, and then draws a frame like this:
//
//     workspace.update(now);
//     workspace.layOut(sizePx);
//     if (workspace.picture().compose()) render(workspace.picture().current());
//     draw(workspace.pointer().overlay());
//
// and sleeps until there is more input, or until workspace.nextUpdate().
#pragma once

#include "workspace/exercises.hpp"
#include "workspace/pointer.hpp"
#include "workspace/reloader.hpp"

namespace vecscope {

/// Owns the parts, makes one request of their state, and has the verbs that take more than one of them.
class Workspace {
public:
    /// The typesetter must outlive it. It starts with an empty scene.
    Workspace(std::unique_ptr<Runner> runner, Typesetter& typesetter);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    /// Starts afresh with this document, at its last step and with its answers shown. A program's printed output is
    /// translated into a scene. To change the text and keep the view and the step, use document().replace().
    void open(Document document);

    /// Goes up with each open(), so that a host can arrange itself for the new scene.
    [[nodiscard]] size_t openingCount() const { return openingCount_; }

    /// Moves the playback, the running sliders and the messages on to this time, in seconds from any start, and then
    /// does refresh().
    void update(double now);

    /// Asks for a snapshot of the present state, and waits a moment for it. True if a result came.
    bool refresh(std::chrono::milliseconds patience = std::chrono::milliseconds(30));

    /// Waits long enough for all but a slow scene, for a command that needs the effect of the one before it.
    void settle() { refresh(std::chrono::milliseconds(1000)); }

    /// Fits the views to the snapshot on show and to this size in logical pixels. The pointer needs it called once.
    void layOut(const glm::dvec2& sizePx) { views_.layOut(snapshots_.shown(), sizePx); }

    /// The time at which update() next has something to do, which may have passed. None while all is at rest.
    [[nodiscard]] std::optional<double> nextUpdate() const;

    [[nodiscard]] Document& document() { return editor_.document(); }
    [[nodiscard]] const Document& document() const { return editor_.document(); }

    /// Its values, diagnostics, readouts and drawing. The reference holds until the next refresh().
    [[nodiscard]] const Snapshot& latest() const { return *snapshots_.latest(); }
    [[nodiscard]] const Snapshot& shown() const { return *snapshots_.shown(); }

    [[nodiscard]] Snapshots& snapshots() { return snapshots_; }
    [[nodiscard]] SceneEditor& editor() { return editor_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] Sliders& sliders() { return sliders_; }
    [[nodiscard]] Exercises& exercises() { return exercises_; }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] Views& views() { return views_; }
    [[nodiscard]] LivePicture& picture() { return picture_; }
    [[nodiscard]] PointerTool& pointer() { return pointer_; }
    [[nodiscard]] Reloader& reloader() { return reloader_; }
    [[nodiscard]] Status& status() { return status_; }

    /// The theme that is on show: the scene's own, or else the usual one.
    [[nodiscard]] const Theme& theme() const { return *shown().drawing.theme; }
    [[nodiscard]] const std::string& usualTheme() const { return usualTheme_; }
    void setUsualTheme(std::string name) { usualTheme_ = std::move(name); }

    /// Overrides the scene's own theme, until it is called with an empty name.
    void forceTheme(std::string name) { forcedTheme_ = std::move(name); }
    /// A front that shows a working only for the selection saves the time of any other.
    void setExplainsUnselected(bool explains) { explainsUnselected_ = explains; }

    [[nodiscard]] NumberMode numberMode() const { return numberMode_; }
    void setNumberMode(NumberMode mode) { numberMode_ = mode; }

    /// For a student: a step keeps its answers back, whatever is revealed, while one of its tasks is undone.
    void makeAnswersAwaitTasks() { answersAwaitTasks_ = true; }
    /// Whether a readout says so when float32 would give another answer.
    void setComparingFloat32(bool on) { comparesFloat32_ = on; }

    /// Whether the working of the selection takes the place of the picture.
    [[nodiscard]] bool enlargesWorking() const { return enlargesWorking_; }
    void setEnlargesWorking(bool on) { enlargesWorking_ = on; }

    /// Going on first reveals what the step keeps back, so that a clicker's two keys are enough.
    void nextStep();
    void previousStep();

    /// A presentation starts at the first step with the answers hidden, and its clicks select nothing unless the
    /// pointer is told otherwise.
    [[nodiscard]] bool isPresenting() const { return isPresenting_; }
    void setPresenting(bool on);

    /// Puts the text, the time, the step and the views back as they were at the start, with the answers hidden.
    void restart();

    /// Moves a handle by a key's stride in a direction on screen, whose x is right, y down and z towards the viewer.
    void nudge(HandleId handle, const glm::dvec3& direction);

    /// Moves the selected line's slider or its first handle. With no selection, it moves the first slider in sight.
    void nudgeSelection(const glm::dvec2& direction);

    /// For a line that has just been added or changed, by its key. The view changes only if it would not show the line.
    void bringIntoView(const std::string& key);

    void undo();

    /// Writes each pane's viewpoint into the scene, as its `view` line.
    void writeViews();

private:
    [[nodiscard]] Request request() const;

    Status status_;
    Snapshots snapshots_;
    Playback playback_{snapshots_};
    Selection selection_{snapshots_};
    SceneEditor editor_{snapshots_, playback_, status_};
    Sliders sliders_{snapshots_, editor_};
    Exercises exercises_{snapshots_, editor_};
    Reloader reloader_{editor_, snapshots_, playback_, status_};
    Views views_;
    LivePicture picture_;
    PointerTool pointer_{{snapshots_, editor_, selection_, sliders_, views_, picture_, status_}};

    std::string usualTheme_ = "light";
    std::string forcedTheme_;
    bool explainsUnselected_ = true;
    NumberMode numberMode_ = NumberMode::Float64;
    double now_ = 0; ///< Of the last update().
    size_t openingCount_ = 0;
    bool isPresenting_ = false;
    bool enlargesWorking_ = false;
    bool answersAwaitTasks_ = false;
    bool comparesFloat32_ = true;
};

} // namespace vecscope
