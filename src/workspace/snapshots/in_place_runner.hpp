#pragma once

#include "workspace/snapshots/runner.hpp"

namespace vecscope {

/// Makes snapshots within take(), on the caller's thread, for a host that has no other.
class InPlaceRunner final : public Runner {
public:
    /// A request that takes longer than `timeLimit` fails, so that the host is never held up for much more than that.
    explicit InPlaceRunner(std::chrono::milliseconds timeLimit) : timeLimit_(timeLimit) {}

    void submit(Request request) override { pending_ = std::move(request); }
    void cancel() override { pending_.reset(); }
    std::optional<Result> take(std::chrono::milliseconds patience) override;
    [[nodiscard]] double busySeconds() const override { return 0; }
    [[nodiscard]] std::optional<float> progress() const override { return std::nullopt; }

private:
    std::chrono::milliseconds timeLimit_;
    SnapshotMaker maker_;
    std::optional<Request> pending_;
};

} // namespace vecscope
