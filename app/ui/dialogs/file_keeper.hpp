#pragma once

#include "document/recovery.hpp"
#include "ui/dialogs/file_chooser.hpp"

namespace vecscope {

/// Opens and saves, and sees to it that no work is dropped unasked or lost in a crash.
class FileKeeper {
public:
    FileKeeper(Workspace& workspace, Ink& ink, Recovery& recovery)
        : chooser(workspace, ink), workspace_(workspace), ink_(ink), recovery_(recovery) {}

    FileChooser chooser;
    bool recentFilesChanged = true;

    /// Throws FileError, and then nothing has changed.
    void open(const std::filesystem::path& path);
    void tryToOpen(const std::filesystem::path& path);
    void askToOpen();

    /// `then` runs once it is saved.
    void save(std::function<void()> then = {});
    void saveAs(std::function<void()> then = {});

    /// Runs the action at once, or after asking what is to become of unsaved work.
    void guard(std::function<void()> action);

    /// Looks for work that an earlier window left unsaved.
    void offerRecovery();

    /// Keeps the recovery copy at most a second behind.
    void protect();

    /// For a window that is ending in order: what is unsaved was dropped on purpose.
    void close() { offered_ ? recovery_.release() : recovery_.forget(); }

    /// For one that is not. Work that is still on offer stays so.
    void abandon();

    void drawDialogs();
    [[nodiscard]] bool isAsking() const { return chooser.isOpen() || guarded_ || offered_ || workspace_.inConflict; }

private:
    /// The index of the button that was chosen, by mouse or by key: Enter is the first and Escape the last.
    std::optional<size_t> ask(const char* title, const std::string& question,
                              std::initializer_list<const char*> answers);
    void protectNow();
    void remember(const std::filesystem::path& path);
    void drawConflict();
    void drawRecovery();

    Workspace& workspace_;
    Ink& ink_;
    Recovery& recovery_;
    std::function<void()> guarded_;
    std::optional<Recovery::Work> offered_;
    Ref<Source> protected_;
    bool lastCopyFailed_ = false;
    size_t offeredAnswer_ = 0; ///< The one that Enter gives.
    double protectedAt_ = -1e9;
};

} // namespace vecscope
