#pragma once

#include "language/edits.hpp"
#include "system/files.hpp"

namespace vecscope {

/// A scene's text, which is all of its state, with its undo and its file.
class Document {
public:
    /// With no `file`, it is untitled. `name` is what messages call it, and its data files are looked for in `folder`.
    explicit Document(std::string text = {}, std::string name = "untitled", std::filesystem::path folder = {},
                      std::optional<std::filesystem::path> file = {});

    /// A new object after each change.
    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }
    [[nodiscard]] const std::string& text() const { return source_->text; }
    [[nodiscard]] const std::optional<FileStamp>& file() const { return file_; }

    /// Whether closing it would lose anything: it has edits, or its file was deleted.
    [[nodiscard]] bool isModified() const { return hasEdits() || isFileGone_; }
    [[nodiscard]] bool isFileGone() const { return isFileGone_; }

    /// The file's text that the edits were made to. None where that is not known.
    [[nodiscard]] std::optional<std::string> base() const {
        return hasUnseenChange_ ? std::nullopt : std::optional(saved_->text);
    }

    /// Takes up unsaved work that was made to `base`. If the file now holds anything else, saving is a conflict.
    void restore(std::string text, const std::optional<std::string>& base);

    /// Changes with the same nonempty gesture are one undo step, until endGesture().
    void replace(std::string text, std::string_view gesture = {});
    void apply(std::vector<Edit> edits, std::string_view gesture = {}) {
        replace(applied(text(), std::move(edits)), gesture);
    }
    void endGesture() { gesture_.clear(); }

    /// Takes the gesture back, and leaves nothing to redo.
    void cancelGesture(std::string_view gesture);

    /// Adds what a running program wrote. That is not an edit: it cannot be undone, and needs no saving.
    void append(std::string_view more);

    /// Drops what the program wrote, and the undo steps with it. The user's own lines stay.
    void startOver();

    [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
    [[nodiscard]] bool canRedo() const { return !redo_.empty(); }

    /// These give the end of what they changed.
    std::optional<size_t> undo() { return step(undo_, redo_); }
    std::optional<size_t> redo() { return step(redo_, undo_); }

    /// Throws FileError, and then nothing has changed.
    void saveAs(const std::filesystem::path& path);

    enum class Disk { Unchanged, Reloaded, Conflict };

    /// Reloads a file that has changed, as an undo step. With unsaved edits it reports a conflict instead, until one of
    /// the two below settles it.
    Disk checkDisk();

    /// The same, but it reads the file whatever its time says. Throws FileError if the file is there and cannot be
    /// read.
    Disk checkDiskBeforeSaving();

    /// The edits stay one undo step away.
    void takeDiskVersion();

    /// The disk's version is put one undo step away.
    void keepOwnVersion();

private:
    [[nodiscard]] bool hasEdits() const { return source_ != saved_ && text() != saved_->text; }
    void setText(std::string text);
    void agreeWithDisk(const FileStamp& stamp);
    Disk compareWithDisk(const FileStamp& stamp, const std::string& onDisk);
    std::optional<size_t> step(std::vector<Edit>& from, std::vector<Edit>& to);

    std::shared_ptr<const Source> source_;
    std::shared_ptr<const Source> saved_;
    std::shared_ptr<const Source> beforeGesture_;
    std::optional<FileStamp> file_;
    std::vector<Edit> undo_;
    std::vector<Edit> redo_;
    std::string gesture_;
    bool gestureHasStep_ = false;
    bool isFileGone_ = false;
    bool hasUnseenChange_ = false; ///< The edits were restored over a file that had changed since they were made.
    bool wasEditedAtEnd_ = false;  ///< Since the last append().
};

/// The one edit that turns one text into another.
[[nodiscard]] Edit difference(std::string_view from, std::string_view to);

} // namespace vecscope
