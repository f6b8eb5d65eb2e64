#pragma once

#include <mutex>
#include <string>
#include <thread>

namespace vecscope {

/// Once work has gone on for a second, shows on a terminal what it is and for how long, and wipes that at the end.
/// Nothing else may print meanwhile.
class ProgressLine {
public:
    explicit ProgressLine(std::string activity);
    void setDetail(std::string detail);

private:
    void run(const std::stop_token& stop);

    std::string activity_;
    std::string detail_;
    std::mutex mutex_;
    std::jthread thread_;
};

} // namespace vecscope
