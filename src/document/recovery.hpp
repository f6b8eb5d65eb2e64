#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace vecscope {

/// Keeps a copy of unsaved work, for the next start if this one ends without saving or discarding it.
/// Each window has a copy of its own, which no other is offered while that window lives.
class Recovery {
public:
    struct Work {
        std::string text;
        std::optional<std::filesystem::path> file; ///< What it was opened from.
        std::filesystem::path folder;
        std::optional<std::string> base; ///< What the file held when the work was done, if that is known.
    };

    virtual ~Recovery() = default;

    /// Takes over the newest copy that no window holds. It stays stored until keep() or forget().
    virtual std::optional<Work> adoptAbandoned() = 0;

    /// Throws FileError.
    virtual void keep(const Work& work) = 0;
    virtual void forget() = 0;

    /// Lets go of an adopted copy, so that it is offered again.
    virtual void release() = 0;
};

} // namespace vecscope
