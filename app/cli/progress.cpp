#include "cli/progress.hpp"

#include "base/unicode.hpp"
#include "system/terminal.hpp"

#include <fmt/format.h>

namespace vecscope {

ProgressLine::ProgressLine(std::string activity) : activity_(shortened(printable(std::move(activity)), 50)) {
    if (errorsGoToTerminal()) thread_ = std::jthread([this] { run(); });
}

ProgressLine::~ProgressLine() {
    const std::scoped_lock lock(mutex_);
    isEnding_ = true;
    ending_.notify_all();
}

void ProgressLine::setDetail(std::string detail) {
    const std::scoped_lock lock(mutex_);
    detail_ = std::move(detail);
}

void ProgressLine::run() {
    constexpr int ticksASecond = 4;
    std::unique_lock lock(mutex_);
    int ticks = 0;
    while (!ending_.wait_for(lock, std::chrono::milliseconds(1000 / ticksASecond), [&] { return isEnding_; })) {
        if (++ticks >= ticksASecond)
            std::fputs(fmt::format("\r{}{} ({} s)\x1b[K", activity_, detail_, ticks / ticksASecond).c_str(), stderr);
    }
    if (ticks >= ticksASecond) std::fputs("\r\x1b[K", stderr);
}

} // namespace vecscope
