#pragma once

#include "workspace/snapshot.hpp"

#include <condition_variable>
#include <thread>

namespace vecscope {

/// Makes snapshots on a thread of its own, always of the newest request.
class Worker {
public:
    struct Result {
        Ref<Snapshot> snapshot; ///< Null if it failed.
        std::string failure;
    };

    /// `wake` is called, from the thread, when there is a result.
    explicit Worker(std::function<void()> wake);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Slow work on an older text is abandoned for it, by a later take().
    void submit(Request request);
    void cancel();

    /// Waits this long at most for the newest request, then gives the latest result that has not been taken.
    std::optional<Result> take(std::chrono::milliseconds patience);

    /// Seconds that the current request has been running; 0 when idle.
    [[nodiscard]] double busyFor();
    [[nodiscard]] float progress() const { return control_.progress; }

private:
    using Clock = std::chrono::steady_clock;

    void run(const std::stop_token& stop);
    void abandonIfStale();

    std::function<void()> wake_;
    EvaluationControl control_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Request> pending_;
    std::optional<Request> running_;
    Clock::time_point started_;
    std::optional<Result> result_;
    std::jthread thread_;
};

} // namespace vecscope
