#pragma once

#include "document/followed_news.hpp"
#include "import/printed/recording.hpp"

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace vecscope {

/// Reads what a running program adds to a file, or writes to standard input, on a thread of its own.
class Follower {
public:
    /// No path means standard input. `wake` is called, from the thread, when there is news.
    Follower(std::optional<std::filesystem::path> path, std::function<void()> wake);

    [[nodiscard]] std::optional<FollowedNews> take();

private:
    void followInput(const std::stop_token& stop);
    void followFile(const std::filesystem::path& path, const std::stop_token& stop);

    /// As UTF-8, since PowerShell writes a program's output to a file as UTF-16.
    std::string decoded(std::string_view bytes);
    /// No text means that the program has paused.
    void deliver(std::string_view text, bool startsOver);

    std::function<void()> wake_;
    std::string undecoded_;
    std::string unfinished_;
    RecordingTranslator translator_;
    std::mutex mutex_;
    std::optional<FollowedNews> news_;
    std::jthread thread_;
};

} // namespace vecscope
