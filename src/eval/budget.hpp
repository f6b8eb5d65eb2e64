#pragma once

#include <atomic>
#include <cstddef>
#include <string>

namespace vecscope {

/// A line asks for more than the limits allow.
struct LimitReached {
    std::string message;
    std::string suggestion;
};

/// The evaluation's result is no longer wanted.
struct Cancelled {};

/// Shared between an evaluation and the thread that waits for it.
struct Supervision {
    std::atomic<bool> cancelled = false;
    std::atomic<float> progress = -1; ///< The share of a file that is loaded; negative while none is.
};

/// Bounds the work and memory of one evaluation. A step is about ten nanoseconds of work.
class Budget {
public:
    static constexpr double defaultSteps = 75e6;
    static constexpr double defaultBytes = 1.2e9;

    explicit Budget(double factor = 1, Supervision* supervision = nullptr)
        : factor_(factor), supervision_(supervision) {}

    /// Once the budget is spent, later lines share a small reserve, and after that each gets enough for a formula.
    void beginLine();

    void spend(size_t steps) {
        spent_ += steps;
        if (spent_ >= nextCheck_) check();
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
    void check();

    double factor_;
    Supervision* supervision_;
    size_t spent_ = 0;
    size_t limit_ = 0;
    size_t nextCheck_ = 0;
    size_t keptBytes_ = 0;
    size_t lineBytes_ = 0;
};

} // namespace vecscope
