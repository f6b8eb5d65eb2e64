#include "workspace/snapshots/thread_runner.hpp"

#include <utility>

namespace vecscope {

ThreadRunner::ThreadRunner(std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

ThreadRunner::~ThreadRunner() {
    cancel();
    const std::scoped_lock lock(mutex_);
    thread_.request_stop();
    changed_.notify_all();
}

void ThreadRunner::abandonIfStale() {
    // Quick work is let finish, or a long drag would never show a result.
    constexpr std::chrono::milliseconds worthFinishing(300);
    if (running_ && pending_ && running_->source != pending_->source && Clock::now() - started_ > worthFinishing)
        control_.cancelled = true;
}

void ThreadRunner::submit(Request request) {
    const std::scoped_lock lock(mutex_);
    pending_ = std::move(request);
    changed_.notify_all();
}

void ThreadRunner::cancel() {
    const std::scoped_lock lock(mutex_);
    pending_.reset();
    control_.cancelled = true;
}

std::optional<ThreadRunner::Result> ThreadRunner::take(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    abandonIfStale();
    changed_.wait_for(lock, patience, [&] { return !pending_ && !running_; });
    return std::exchange(result_, std::nullopt);
}

double ThreadRunner::busySeconds() const {
    const std::scoped_lock lock(mutex_);
    return running_ ? std::chrono::duration<double>(Clock::now() - started_).count() : 0;
}

std::optional<float> ThreadRunner::progress() const {
    const float share = control_.progress;
    return share >= 0 ? std::optional(share) : std::nullopt;
}

void ThreadRunner::run(const std::stop_token& stop) {
    SnapshotMaker maker;
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return pending_ || stop.stop_requested(); });
        if (stop.stop_requested()) return;
        const Request request = *(running_ = std::exchange(pending_, std::nullopt));
        started_ = Clock::now();
        control_.cancelled = false;
        lock.unlock();
        std::optional<Result> result;
        try {
            result = Result{share(maker.make(request, control_)), {}};
        } catch (const Cancelled&) {
            result.reset();
        } catch (const std::exception& error) {
            result = Result{nullptr, error.what()};
        }
        control_.progress = -1;
        lock.lock();
        running_.reset();
        if (result) result_ = result;
        changed_.notify_all();
        wake_();
        if (!result || !result->snapshot || pending_) continue;

        // While the picture goes up, meshes get ready to be picked.
        lock.unlock();
        for (const Drawing::Item& item : result->snapshot->drawing.items) {
            for (const PlacedMesh& placed : item.layer->primitives.meshes) placed.mesh->prepare();
        }
        lock.lock();
    }
}

} // namespace vecscope
