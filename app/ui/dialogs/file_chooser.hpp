#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// Picks a file to read or to write: in the host's dialog where there is one, and otherwise in its own.
/// Where the host has no folders, its own asks only for a name.
class FileChooser {
public:
    explicit FileChooser(const UiContext& context)
        : platform_(context.platform), ink_(context.ink),
          name_(context, hasFolders() ? "name, or a whole path" : "name", TextEditor::Content::Words) {}

    /// With a `suggestion` it is for writing, and asks before replacing a file. `then` may throw, to keep it open with
    /// the reason.
    void ask(std::string title, const std::filesystem::path& folder, std::string suggestion,
             std::function<void(const std::filesystem::path&)> then);

    void draw();
    [[nodiscard]] bool isOpen() const { return static_cast<bool>(then_); }

private:
    [[nodiscard]] bool hasFolders() const { return platform_.host().traits().hasFolders; }
    void enter(const std::filesystem::path& folder);
    void choose();
    void waitForHost(FileDialog& dialog);
    void drawOwn();
    bool drawEntries();
    [[nodiscard]] std::filesystem::path namedPath() const;

    Platform& platform_;
    Ink& ink_;
    TextField name_;
    std::string title_;
    std::string ending_; ///< Added to a name that has none, when writing.
    std::filesystem::path folder_;
    std::filesystem::path confirmed_;
    std::vector<std::string> entries_; ///< Folders end in '/'.
    std::string problem_;
    std::unique_ptr<FileDialog> hostDialog_;
    int framesOwed_ = 0;
    std::function<void(const std::filesystem::path&)> then_;
};

} // namespace vecscope
