#include "workspace/snapshots/snapshots.hpp"

#include <utility>

namespace vecscope {

Snapshots::Snapshots(std::unique_ptr<Runner> runner, Status& status) : runner_(std::move(runner)), status_(status) {
    startOver({});
}

void Snapshots::startOver(const std::string& theme) {
    reframe();
    EvaluationControl unwatched;
    shown_ = latest_ = share(SnapshotMaker().make({.source = share(Source()), .theme = theme}, unwatched));
}

Request Snapshots::stamped(Request request) const {
    request.framing = framing_;
    request.revision = revision_;
    return request;
}

void Snapshots::accept(Ref<Snapshot> snapshot) {
    if (snapshot->request.framing != framing_) return;
    latest_ = std::move(snapshot);
    if (std::ranges::equal(dataFiles_, latest_->evaluation.files, {}, &FileStamp::path)) return;
    dataFiles_.clear();
    for (const auto& file : latest_->evaluation.files) dataFiles_.push_back(FileStamp::of(file));
}

bool Snapshots::request(Request request, std::chrono::milliseconds patience) {
    // A frame waits only for what it has just asked for. Otherwise a slow scene would slow down every frame.
    constexpr std::chrono::milliseconds mostPatienceOfAFrame(50);
    if (isNew(request)) runner_->submit(submitted_ = stamped(std::move(request)));
    else if (patience <= mostPatienceOfAFrame) patience = {};

    const auto result = runner_->take(patience);
    if (result && result->snapshot) accept(result->snapshot);
    else if (result) status_.complain("This scene cannot be shown: " + result->failure);
    const bool isTyping = hasTyped_ || typingPausesAt_;
    if (!isTyping || !latest_->evaluation.hasErrors()) shown_ = latest_;
    return result.has_value();
}

bool Snapshots::checkDataFiles() {
    if (std::ranges::all_of(dataFiles_, &FileStamp::isCurrent)) return false;
    ++revision_;
    dataFiles_.clear();
    return true;
}

void Snapshots::update(double now) {
    constexpr double typingPauseSeconds = 1.2;
    if (std::exchange(hasTyped_, false)) typingPausesAt_ = now + typingPauseSeconds;
    if (typingPausesAt_ && now >= *typingPausesAt_) typingPausesAt_.reset();
}

std::optional<double> Snapshots::nextUpdate(double now) const {
    constexpr double progressSeconds = 0.1;
    if (hasTyped_) return now;
    if (busySeconds() > 0) return now + progressSeconds;
    return showsLatest() ? std::nullopt : typingPausesAt_;
}

} // namespace vecscope
