#include "eval/budget.hpp"

#include "value/value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {

void Budget::beginLine() {
    const auto whole = static_cast<size_t>(defaultSteps * factor_);
    const bool hasReserve = firstRefusal_ && spent_ < *firstRefusal_ + static_cast<size_t>(defaultSteps / 20);
    limit_ = std::max(whole, spent_ + (hasReserve ? 20'000 : 200));
    check(0);
}

void Budget::check(size_t comingSteps) {
    constexpr size_t stepsBetweenChecks = 20'000;
    constexpr double secondsOfTheQuickestStep = 1e-9;
    if (control_ != nullptr && control_->shouldStop()) throw Cancelled();
    if (spent_ <= limit_) {
        nextCheck_ = std::min(spent_ + stepsBetweenChecks, limit_ + 1);
        return;
    }
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (elapsed + static_cast<double>(comingSteps) * secondsOfTheQuickestStep <= defaultSeconds * factor_) {
        nextCheck_ = spent_ + stepsBetweenChecks;
        return;
    }
    spent_ -= comingSteps;
    if (!firstRefusal_) firstRefusal_ = spent_;
    throw LimitReached{fmt::format("the scene needs more than its budget of {:g} seconds", defaultSeconds * factor_),
                       fmt::format("do less, or raise the budget with --budget {:g}", factor_ * 10)};
}

bool Budget::report(float share) {
    if (control_ != nullptr) control_->progress = share < 1 ? share : -1;
    return control_ == nullptr || !control_->shouldStop();
}

void Budget::allow(size_t bytes) const {
    if (static_cast<double>(keptBytes_ + lineBytes_) + static_cast<double>(bytes) <= defaultBytes * factor_) return;
    throw LimitReached{
        fmt::format("the scene needs more than its budget of {:.1f} GB of memory", defaultBytes * factor_ / 1e9),
        fmt::format("use smaller lists, or raise the budget with --budget {:g}", factor_ * 4)};
}

void Budget::hold(size_t bytes) {
    allow(bytes);
    lineBytes_ += bytes;
}

void Budget::settle(size_t keptBytes) {
    keptBytes_ += keptBytes;
    lineBytes_ = 0;
}

void Budget::chargeList(size_t items, size_t width) {
    if (items > longestList)
        throw LimitReached{"a list would have more than 20 million items, which is the limit", "use fewer"};
    allow(items * width * sizeof(double));
    spend(items * width / 3);
}

} // namespace vecscope
