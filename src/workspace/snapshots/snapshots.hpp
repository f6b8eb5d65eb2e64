#pragma once

#include "workspace/snapshots/runner.hpp"
#include "workspace/status.hpp"

namespace vecscope {

/// The snapshots that a runner has made of a workspace's requests: the latest, and the one that is on show.
class Snapshots {
public:
    Snapshots(std::unique_ptr<Runner> runner, Status& status);

    [[nodiscard]] const Ref<Snapshot>& latest() const { return latest_; }

    /// The latest, except that while the user types it stays the last one without errors.
    [[nodiscard]] const Ref<Snapshot>& shown() const { return shown_; }
    [[nodiscard]] bool showsLatest() const { return shown_ == latest_; }

    /// Keeps errors out of the picture until the typing pauses.
    void noteTyping() { hasTyped_ = true; }

    /// Has the picture framed anew. Snapshots of earlier requests are dropped.
    void reframe() { ++framing_; }

    /// Puts an empty scene on show, which stands in until the first snapshot of a new one is ready.
    void startOver(const std::string& theme);

    /// Submits the request if it has changed, and takes a result if there is one in time. True if there was.
    bool request(Request request, std::chrono::milliseconds patience);

    /// Whether request() would have anything to submit.
    [[nodiscard]] bool isNew(Request request) const { return stamped(std::move(request)) != submitted_; }

    /// Has the scene evaluated again if a file that it reads has changed. True if one has.
    bool checkDataFiles();

    [[nodiscard]] double busySeconds() const { return runner_->busySeconds(); }
    [[nodiscard]] std::optional<float> progress() const { return runner_->progress(); }
    void cancel() { runner_->cancel(); }

    void update(double now);
    [[nodiscard]] std::optional<double> nextUpdate(double now) const;

private:
    [[nodiscard]] Request stamped(Request request) const;
    void accept(Ref<Snapshot> snapshot);

    std::unique_ptr<Runner> runner_;
    Status& status_;
    Ref<Snapshot> latest_;
    Ref<Snapshot> shown_;
    Request submitted_;
    size_t framing_ = 0;
    size_t revision_ = 0;
    std::vector<FileStamp> dataFiles_;
    bool hasTyped_ = false;                ///< Since the last update().
    std::optional<double> typingPausesAt_; ///< None once it has paused.
};

} // namespace vecscope
