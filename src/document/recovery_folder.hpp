#pragma once

#include "system/file_lock.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace vecscope {

/// Keeps a copy of unsaved work, for the next start if this one ends without saving or discarding it.
/// Each window holds a lock on its own copy, so no other is offered it while that window lives.
class Recovery {
public:
    struct Work {
        std::string text;
        std::optional<std::filesystem::path> file; ///< What it was opened from.
        std::filesystem::path folder;
        std::optional<std::string> base; ///< What the file held when the work was done, if that is known.
    };

    explicit Recovery(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Takes over the newest copy that no window holds. It stays on disk until keep() or forget().
    std::optional<Work> adoptAbandoned();

    /// Throws FileError.
    void keep(const Work& work);
    void forget();

    /// Lets go of an adopted copy, so that it is offered again.
    void release();

private:
    bool lock(const std::filesystem::path& copy);

    std::filesystem::path folder_;
    std::filesystem::path copy_;
    std::unique_ptr<FileLock> lock_;
};

} // namespace vecscope
