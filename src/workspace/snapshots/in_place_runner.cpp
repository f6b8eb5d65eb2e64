#include "workspace/snapshots/in_place_runner.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {

std::optional<Runner::Result> InPlaceRunner::take(std::chrono::milliseconds /*patience*/) {
    const std::optional<Request> request = std::exchange(pending_, std::nullopt);
    if (!request) return std::nullopt;
    EvaluationControl control;
    control.deadline = std::chrono::steady_clock::now() + timeLimit_;
    try {
        return Result{.snapshot = share(maker_.make(*request, control))};
    } catch (const Cancelled&) {
        const double seconds = std::chrono::duration<double>(timeLimit_).count();
        return Result{.failure = fmt::format("it takes more than {} s to work out.", seconds)};
    } catch (const std::exception& error) {
        return Result{.failure = error.what()};
    }
}

} // namespace vecscope
