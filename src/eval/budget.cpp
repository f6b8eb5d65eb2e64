#include "eval/budget.hpp"

#include "value/value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {

void Budget::beginLine() {
    constexpr double sharedReserve = defaultSteps / 20;
    constexpr double stepsFromReserve = 20'000;
    constexpr double stepsOfAFormula = 200;
    const bool hasReserve = firstRefusal_ && spent_ < *firstRefusal_ + sharedReserve;
    limit_ = std::max(defaultSteps * factor_, spent_ + (hasReserve ? stepsFromReserve : stepsOfAFormula));
    check(spent_, 0);
}

void Budget::check(double spentBefore, double comingSteps) {
    constexpr double stepsBetweenChecks = 20'000;
    constexpr double secondsOfTheQuickestStep = 1e-9;
    if (control_ != nullptr && control_->shouldStop()) throw Cancelled();
    if (spent_ <= limit_) {
        nextCheck_ = std::min(spent_ + stepsBetweenChecks, limit_ + 1);
        return;
    }
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (elapsed + comingSteps * secondsOfTheQuickestStep <= defaultSeconds * factor_) {
        nextCheck_ = spent_ + stepsBetweenChecks;
        return;
    }
    spent_ = spentBefore;
    if (!firstRefusal_) firstRefusal_ = spent_;
    throw LimitReached{fmt::format("the scene needs more than its budget of {:g} seconds", defaultSeconds * factor_),
                       fmt::format("do less, or raise the budget with --budget {:g}", factor_ * 10)};
}

bool Budget::report(float fraction) {
    if (control_ != nullptr) control_->progress = fraction < 1 ? fraction : -1;
    return control_ == nullptr || !control_->shouldStop();
}

void Budget::allow(double bytes) const {
    if (keptBytes_ + lineBytes_ + bytes <= defaultBytes * factor_) return;
    throw LimitReached{
        fmt::format("the scene needs more than its budget of {:.1f} GB of memory", defaultBytes * factor_ / 1e9),
        fmt::format("use smaller lists, or raise the budget with --budget {:g}", factor_ * 4)};
}

void Budget::hold(size_t bytes) {
    allow(static_cast<double>(bytes));
    lineBytes_ += static_cast<double>(bytes);
}

void Budget::settle(size_t keptBytes) {
    keptBytes_ += static_cast<double>(keptBytes);
    lineBytes_ = 0;
}

void Budget::charge(const Cost& cost) {
    if (cost.items > static_cast<double>(longestList))
        throw LimitReached{"a list would have more than 20 million items, which is the limit", "use fewer"};
    if (cost.bytes > 0) allow(cost.bytes);
    spend(cost.steps);
}

} // namespace vecscope
