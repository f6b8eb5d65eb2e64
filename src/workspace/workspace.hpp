#pragma once

#include "document/document.hpp"
#include "document/follower.hpp"
#include "ui/shell/platform.hpp"
#include "workspace/thread_runner.hpp"

#include <map>

namespace vecscope {

/// What the window's parts share: the document, what is asked of it, and the latest that was made of it.
class Workspace {
public:
    explicit Workspace(Platform& window) : platform(window), worker(Platform::wake) {}

    Platform& platform;
    Document document;
    Request request; ///< Its source follows the document by itself.
    Worker worker;
    std::unique_ptr<Follower> follower;

    bool playing = false;
    bool presenting = false;
    bool rayMode = false;
    float zoom = 1;
    std::optional<double> stepGoal;                   ///< The step that the lesson is gliding to.
    std::map<std::string, double> runningSliders;     ///< Each one's direction.
    std::vector<Mark> litMarks;                       ///< Of the step under the mouse in the working panel.
    std::optional<std::pair<size_t, size_t>> litStep; ///< The readout and the step whose geometry is under the mouse.
    std::string stages;                               ///< From the mouse's pixel to what it points at.

    /// The latest snapshot; never null after open().
    [[nodiscard]] const Snapshot& latest() const { return *latest_; }

    /// The same, except that while one types it stays the last without errors.
    [[nodiscard]] const Ref<Snapshot>& shown() const { return shown_; }

    /// Whether the latest snapshot's spans are those of the document.
    [[nodiscard]] bool isCurrent() const { return latest_->request.source == document.source(); }
    [[nodiscard]] bool showsErrors() const { return shown_ == latest_; }
    [[nodiscard]] const Theme& theme() const { return *shown_->drawing.theme; }

    void open(Document opened);

    /// Submits the request if it has changed, and takes a result if one comes within this frame. True if one did.
    bool sync(std::chrono::milliseconds patience = std::chrono::milliseconds(30));

    /// Moves the clock, the lesson's glide and the running sliders on.
    void advance();

    /// Takes in what changed on disk or came from a followed program. True if anything did.
    bool watchFiles();
    bool inConflict = false;

    /// Acts on what the document found on disk.
    void heed(Document::Disk disk);

    /// What a presentation is put back to. It moves on with each text that comes from outside the window.
    Ref<Source> presented;

    /// The edits must be in the latest snapshot's text. They are dropped, with a message, if that is out of date.
    void edit(std::vector<Edit> edits);
    void addLines(std::string_view lines);

    /// Gives a name this expression, in its own line if it has one.
    void define(const std::string& name, std::string_view expression);
    void setStyle(size_t line, std::string_view key, std::string_view value);

    void select(size_t line, bool adding);
    [[nodiscard]] bool isSelected(size_t line) const;
    void goToStep(double step);
    void stepFrames(int by);
    void noteTyping() { typedAt_ = glfwGetTime(); }

    /// Shows for a few seconds in the status line. An error goes sooner, with the user's next edit.
    void say(std::string text, bool isError = false);

    /// An error about work that is at risk. It outlasts edits, or one who types on after Ctrl+S would never see it.
    void raiseAlarm(std::string text);
    [[nodiscard]] const std::string& message() const { return message_; }
    [[nodiscard]] bool messageIsError() const { return messageIsError_; }

    [[nodiscard]] bool messageIsFresh() const { return glfwGetTime() < messageUntil_ - 2; }

    /// Asks for a frame within this many seconds.
    void wakeIn(double seconds) { nextFrame = std::min(nextFrame, glfwGetTime() + seconds); }
    double nextFrame = 0;

private:
    void runSliders(double seconds);
    void keepWithinScene();

    Ref<Snapshot> latest_;
    Ref<Snapshot> shown_;
    Request submitted_;
    std::vector<FileStamp> dataFiles_;
    double typedAt_ = -1e9;
    double advancedAt_ = 0;
    std::string message_;
    bool messageIsError_ = false;
    bool messageEndsWithEdit_ = false;
    double messageUntil_ = 0;
    Ref<Source> messageIsAbout_; ///< Null from a change that the user did not make until the next frame.
};

/// A line that is one number with a range: a slider.
struct Slider {
    Span literal;     ///< In the document.
    double value = 0; ///< As it is written: in degrees, if it is.
    double low = 0, high = 1;
    bool inDegrees = false;
};

[[nodiscard]] std::optional<Slider> sliderOf(const Line& line);

/// The lines with a slider that belong to the current step.
[[nodiscard]] std::vector<size_t> slidersInSight(const Snapshot& snapshot);

} // namespace vecscope
