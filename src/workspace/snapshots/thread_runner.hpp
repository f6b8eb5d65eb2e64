#pragma once

#include "workspace/snapshots/runner.hpp"

#include <condition_variable>
#include <thread>

namespace vecscope {

/// Makes snapshots on a thread of its own, always of the newest request.
class ThreadRunner final : public Runner {
public:
    /// `wake` is called, from the thread, when there is a result.
    explicit ThreadRunner(std::function<void()> wake);
    ~ThreadRunner() override;

    /// Slow work on an older text is abandoned for it, by a later take().
    void submit(Request request) override;
    void cancel() override;
    std::optional<Result> take(std::chrono::milliseconds patience) override;
    [[nodiscard]] double busySeconds() const override;
    [[nodiscard]] std::optional<float> progress() const override;

private:
    using Clock = std::chrono::steady_clock;

    void run(const std::stop_token& stop);
    void abandonIfStale();

    std::function<void()> wake_;
    EvaluationControl control_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Request> pending_;
    std::optional<Request> running_;
    Clock::time_point started_;
    std::optional<Result> result_;
    std::jthread thread_;
};

} // namespace vecscope
