#pragma once

#include <algorithm>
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
    std::atomic<float> progress = -1;    ///< The fraction of a file that is loaded; negative while none is.
    /// For a host with no other thread to cancel from. It is set before the evaluation starts.
    std::optional<std::chrono::steady_clock::time_point> deadline;

    [[nodiscard]] bool shouldStop() const {
        return cancelled || (deadline && std::chrono::steady_clock::now() > *deadline);
    }
};

/// What a piece of work takes from the budget. These are doubles because a product of two sizes can overflow a size_t,
/// which has only 32 bits in WebAssembly.
struct Cost {
    double steps = 0;
    double items = 0; ///< The length of the longest list that it makes.
    double bytes = 0; ///< The memory that it needs.

    Cost operator+(const Cost& other) const {
        return {steps + other.steps, std::max(items, other.items), bytes + other.bytes};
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

    /// Throws LimitReached once the budget is spent, and Cancelled once the result is no longer wanted.
    void spend(double steps) {
        const double before = spent_;
        spent_ += steps;
        if (spent_ >= nextCheck_) check(before, steps);
    }

    [[nodiscard]] double spent() const { return spent_; }

    /// Spends the steps, and also throws for a list that is too long or for too much memory.
    void charge(const Cost& cost);

    /// Passes on how far a file is loaded. False if the evaluation has been cancelled.
    bool report(float fraction);

    /// Throws unless this much more memory is allowed.
    void allow(double bytes) const;

    /// Counts memory as held until the next call of settle().
    void hold(size_t bytes);

    /// Ends a line, of whose memory this much stays.
    void settle(size_t keptBytes);

private:
    /// The coming steps are counted already, but their work is yet to be done. A refusal takes them back.
    void check(double spentBefore, double comingSteps);

    double factor_;
    EvaluationControl* control_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double spent_ = 0;
    std::optional<double> firstRefusal_; ///< What had been spent by then.
    double limit_ = 0;
    double nextCheck_ = 0;
    double keptBytes_ = 0;
    double lineBytes_ = 0;
};

} // namespace vecscope
