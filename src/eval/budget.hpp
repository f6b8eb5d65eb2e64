#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace vecscope {

/// A line asks for more than the limits allow.
struct LimitReached {
    std::string message;
    std::string suggestion;
};

/// The evaluation's result is no longer wanted.
struct Cancelled {};

/// How the one who asked for an evaluation watches it and stops it.
struct EvaluationControl {
    std::atomic<bool> cancelled = false; ///< Another thread may set this at any time.
    std::atomic<float> progress = -1;    ///< The share of a file that is loaded; negative while none is.
    /// For a host with no other thread to cancel from. It is set before the evaluation starts.
    std::optional<std::chrono::steady_clock::time_point> deadline;

    [[nodiscard]] bool shouldStop() const {
        return cancelled || (deadline && std::chrono::steady_clock::now() > *deadline);
    }
};

/// Bounds the time and memory of one evaluation.
///
/// Work is counted in steps of about ten nanoseconds. The count says when to look at the clock, and lets a job that is
/// plainly too long be refused before it starts. An evaluation is stopped only when both its steps and its time are
/// used up: so a job that fits the steps passes on every machine, however slow or busy, and a job that was merely
/// overestimated passes too.
class Budget {
public:
    static constexpr double defaultSeconds = 1.5;
    static constexpr double defaultSteps = 75e6;
    static constexpr double defaultBytes = 1.2e9;

    explicit Budget(double factor = 1, EvaluationControl* control = nullptr) : factor_(factor), control_(control) {}

    /// Once the budget is spent, later lines share a small reserve, and after that each gets enough for a formula.
    void beginLine();

    void spend(size_t steps) {
        spent_ += steps;
        if (spent_ >= nextCheck_) check(steps);
    }

    /// Passes on how far a file is loaded. False if the evaluation has been cancelled.
    bool report(float share);

    /// Throws unless this much more memory is allowed.
    void allow(size_t bytes) const;

    /// Counts memory as held until the next call of settle().
    void hold(size_t bytes);

    /// Ends a line, of whose memory this much stays.
    void settle(size_t keptBytes);

    /// Throws for a list that is too long, and otherwise charges for a packed one of this many numbers an item.
    void chargeList(size_t items, size_t width);

private:
    /// The latest steps are for work that is yet to be done.
    void check(size_t comingSteps);

    double factor_;
    EvaluationControl* control_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    size_t spent_ = 0;
    std::optional<size_t> firstRefusal_; ///< What had been spent by then.
    size_t limit_ = 0;
    size_t nextCheck_ = 0;
    size_t keptBytes_ = 0;
    size_t lineBytes_ = 0;
};

} // namespace vecscope
