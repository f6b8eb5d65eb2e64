#include "cli/progress.hpp"

#include "base/unicode.hpp"
#include "system/terminal.hpp"

#include <fmt/format.h>

#include <condition_variable>

namespace vecscope {

ProgressLine::ProgressLine(std::string activity) : activity_(shortened(printable(std::move(activity)), 50)) {
    if (errorsGoToTerminal()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void ProgressLine::setDetail(std::string detail) {
    const std::scoped_lock lock(mutex_);
    detail_ = std::move(detail);
}

void ProgressLine::run(const std::stop_token& stop) {
    constexpr int ticksASecond = 4;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex_);
    int ticks = 0;
    while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(1000 / ticksASecond),
                             [&] { return stop.stop_requested(); })) {
        if (++ticks >= ticksASecond)
            std::fputs(fmt::format("\r{}{} ({} s)\x1b[K", activity_, detail_, ticks / ticksASecond).c_str(), stderr);
    }
    if (ticks >= ticksASecond) std::fputs("\r\x1b[K", stderr);
}

} // namespace vecscope
