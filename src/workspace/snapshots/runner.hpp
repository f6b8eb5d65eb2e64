#pragma once

#include "workspace/snapshots/snapshot.hpp"

#include <chrono>

namespace vecscope {

/// Turns requests into snapshots. The host chooses where that work is done: see ThreadRunner and InPlaceRunner.
class Runner {
public:
    struct Result {
        Ref<Snapshot> snapshot; ///< Null if the request failed.
        std::string failure;    ///< Why it failed.
    };

    Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// Takes the place of any request that has not been started.
    virtual void submit(Request request) = 0;

    /// Drops the request that is waiting, and stops the one that is running.
    virtual void cancel() = 0;

    /// The latest result that has not been taken. It waits for another thread no longer than `patience`.
    virtual std::optional<Result> take(std::chrono::milliseconds patience) = 0;

    /// How long the current request has been running. It is 0 when none is.
    [[nodiscard]] virtual double busySeconds() const = 0;

    /// The share of a file that the current request has loaded. None while it loads no file.
    [[nodiscard]] virtual std::optional<float> progress() const = 0;
};

} // namespace vecscope
