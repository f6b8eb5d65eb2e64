#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace vecscope {

/// Once work has gone on for a second, shows on a terminal what it is and for how long, and wipes that at the end.
/// Nothing else may print meanwhile.
class ProgressLine {
public:
    explicit ProgressLine(std::string activity);
    ~ProgressLine();

    void setDetail(std::string detail);

private:
    void run();

    std::string activity_;
    std::string detail_;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool isEnding_ = false;
    std::jthread thread_;
};

} // namespace vecscope
