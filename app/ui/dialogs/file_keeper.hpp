#pragma once

#include "document/recovery.hpp"
#include "ui/dialogs/file_chooser.hpp"

namespace vecscope {

/// Opens and saves, and sees to it that no work is dropped unasked or lost in a crash.
class FileKeeper {
public:
    FileKeeper(const UiContext& context, FileChooser& chooser, Recovery& recovery)
        : workspace_(context.workspace), platform_(context.platform), ink_(context.ink), chooser_(chooser),
          recovery_(recovery) {}

    /// Whether the list of recent files has changed since the last call. It is true at the first.
    [[nodiscard]] bool takeRecentFilesChange() { return std::exchange(haveRecentFilesChanged_, false); }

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

    /// Keeps the recovery copy at most a second behind. Gives the seconds until it has to be called again.
    double protect();
    void protectNow();

    /// For a window that is ending in order: what is unsaved was dropped on purpose.
    void close() { offered_ ? recovery_.release() : recovery_.forget(); }

    /// For a window that ends in any other way: the copy is brought up to date, and work that is on offer stays so.
    void abandon();

    void drawDialogs();
    [[nodiscard]] bool isAsking() const {
        return chooser_.isOpen() || guarded_ || offered_ || workspace_.reloader().isInConflict();
    }

private:
    /// The index of the button that was chosen, by mouse or by key: Enter is the first and Escape the last.
    std::optional<size_t> ask(const char* title, const std::string& question,
                              std::initializer_list<const char*> answers);
    void remember(const std::filesystem::path& path);
    void drawConflict();
    void drawRecovery();

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    FileChooser& chooser_;
    Recovery& recovery_;
    std::function<void()> guarded_;
    std::optional<Recovery::Work> offered_;
    Ref<Source> protected_;
    bool haveRecentFilesChanged_ = true;
    bool lastCopyFailed_ = false;
    size_t offeredAnswer_ = 0; ///< The one that Enter gives.
    double protectedAt_ = -1e9;
};

} // namespace vecscope
