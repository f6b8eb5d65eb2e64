#pragma once

#include <filesystem>
#include <memory>

namespace vecscope {

/// A claim on a file that no other process can have at the same time. It ends with this object, or with the process.
class FileLock {
public:
    /// Makes the file if need be. Null if it cannot be made, or another process has the lock.
    [[nodiscard]] static std::unique_ptr<FileLock> tryToTake(const std::filesystem::path& path);

    FileLock() = default;
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    virtual ~FileLock() = default;
};

} // namespace vecscope
