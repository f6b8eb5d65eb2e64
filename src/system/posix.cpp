#include "system/atomic_file.hpp"

#include "system/files.hpp"
#include "system/paths.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

/// Also follows a link whose target does not exist yet.
fs::path behindLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int i = 0; i < mostLinks && fs::is_symlink(path, ignored); ++i)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

/// While one lives, Ctrl+C and other requests to end wait, so that they leave no temporary file behind.
class PutOffEnding {
public:
    PutOffEnding() {
        const std::scoped_lock lock(turn);
        if (living++ > 0) return;
        for (size_t i = 0; i < endings.size(); ++i)
            before.at(i) = std::signal(endings.at(i), [](int signal) { waiting = signal; });
    }
    PutOffEnding(const PutOffEnding&) = delete;
    PutOffEnding& operator=(const PutOffEnding&) = delete;
    ~PutOffEnding() {
        const std::scoped_lock lock(turn);
        if (--living > 0) return;
        for (size_t i = 0; i < endings.size(); ++i) std::signal(endings.at(i), before.at(i));
        if (const int signal = waiting.exchange(0); signal != 0) std::raise(signal);
    }

private:
    static constexpr std::array endings{SIGINT, SIGTERM, SIGHUP};
    static inline std::mutex turn;
    static inline int living = 0;
    static inline std::array<void (*)(int), endings.size()> before{};
    static inline std::atomic<int> waiting = 0;
};

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

} // namespace

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](int error) {
        return FileError(fmt::format("cannot write '{}': {}", utf8Of(path), std::generic_category().message(error)));
    };
    const fs::path target = behindLinks(path);
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        throw FileError(fmt::format("cannot write '{}': it is not an ordinary file", utf8Of(path)));
    if (exists && access(target.c_str(), W_OK) != 0) throw failure(errno);

    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
    const PutOffEnding guard;
    fs::path temporary;
    int file = -1;
    for (int attempt = 0; file < 0; ++attempt) {
        temporary = folder / fmt::format(".vecscope-{}-{}.tmp", getpid(), attempt);
        file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
        if (file < 0 && errno != EEXIST) throw failure(errno);
    }
    // Only root can give a file to another owner; for anyone else this keeps just what it may.
    if (exists) std::ignore = fchown(file, old.st_uid, old.st_gid);
    int error = (exists && fchmod(file, old.st_mode & 07777U) != 0 && errno != EPERM) || !writeAll(file, bytes) ||
                        fsync(file) != 0
                    ? errno
                    : 0;
    if (close(file) != 0 && error == 0) error = errno;
    if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
    if (error != 0) {
        unlink(temporary.c_str());
        throw failure(error);
    }
    if (const int directory = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); directory >= 0) {
        fsync(directory);
        close(directory);
    }
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

} // namespace vecscope
