#pragma once

#include "document/recovery.hpp"
#include "system/file_lock.hpp"

namespace vecscope {

/// Keeps each window's copy as a file in one folder. A window holds a lock on its own.
class RecoveryFolder final : public Recovery {
public:
    explicit RecoveryFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::optional<Work> adoptAbandoned() override;
    void keep(const Work& work) override;
    void forget() override;
    void release() override;

private:
    bool lock(const std::filesystem::path& copy);

    std::filesystem::path folder_;
    std::filesystem::path copy_;
    std::unique_ptr<FileLock> lock_;
};

} // namespace vecscope
