#include "ui/dialogs/file_keeper.hpp"

#include "base/unicode.hpp"
#include "document/settings.hpp"
#include "export/exporter.hpp"
#include "export/open_scene.hpp"
#include "import/meshes/point_cloud.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {

namespace fs = std::filesystem;

void FileKeeper::open(const fs::path& path) {
    OpenedScene scene = openScene(path);
    workspace_.open(Document(std::move(scene.text), utf8Of(path), path.parent_path(),
                             scene.isSceneFile ? std::optional(path) : std::nullopt));
    remember(path);
}

void FileKeeper::remember(const fs::path& path) {
    addRecentFile(path);
    haveRecentFilesChanged_ = true;
}

void FileKeeper::tryToOpen(const fs::path& path) {
    try {
        open(path);
    } catch (const FileError& error) {
        workspace_.status().complain(error.what());
    }
}

void FileKeeper::askToOpen() {
    guard([this] {
        chooser_.ask("Open", workspace_.document().source()->folder, "", [this](const fs::path& path) { open(path); });
    });
}

void FileKeeper::save(std::function<void()> then) {
    Document& document = workspace_.document();
    if (!document.file()) return saveAs(std::move(then));
    try {
        // What someone else has written must not be saved over unseen.
        workspace_.reloader().checkBeforeSaving();
        if (workspace_.reloader().isInConflict()) return;
        const fs::path path = document.file().value().path;
        document.saveAs(path);
        workspace_.status().say("Saved " + platform_.host().deliver(path));
        if (then) then();
    } catch (const FileError& error) {
        workspace_.status().raiseAlarm(
            fmt::format("Not saved: {}. The file is as it was; File, Save as can write another.", error.what()));
    }
}

void FileKeeper::saveAs(std::function<void()> then) {
    const Source& source = *workspace_.document().source();
    const std::string stem =
        utf8Of(pathFromUtf8(source.name).stem()) + (workspace_.reloader().isFollowing() ? "-copy" : "");
    chooser_.ask("Save", source.folder, stem + ".scene", [this, then = std::move(then)](const fs::path& path) {
        if (formatOf(path) || isMeshFile(path) || isPointTableFile(path))
            throw FileError("A scene is text: give it a name that ends in .scene. Pictures come from File, Export.");
        workspace_.reloader().saveAs(path);
        remember(path);
        workspace_.status().say("Saved " + platform_.host().deliver(path));
        if (then) then();
    });
}

void FileKeeper::guard(std::function<void()> action) {
    workspace_.reloader().poll();
    if (workspace_.document().isModified()) guarded_ = std::move(action);
    else action();
}

void FileKeeper::offerRecovery() { offered_ = recovery_.adoptAbandoned(); }

void FileKeeper::protectNow() {
    const Document& document = workspace_.document();
    const bool isNew = protected_ != document.source();
    if (offered_ || !(isNew || lastCopyFailed_)) return;
    lastCopyFailed_ = false;
    protected_ = document.source();
    protectedAt_ = platform_.host().now();
    try {
        if (!document.isModified()) return;
        Recovery::Work work{.text = document.text(), .folder = protected_->folder};
        if (const auto& file = document.file()) {
            work.file = file->path;
            work.base = document.base();
        }
        recovery_.keep(work);
    } catch (const std::runtime_error& error) {
        lastCopyFailed_ = true;
        if (isNew)
            workspace_.status().raiseAlarm(fmt::format("Unsaved work is not protected from a crash: {}", error.what()));
    }
}

void FileKeeper::abandon() {
    if (offered_) recovery_.release();
    protectNow();
}

double FileKeeper::protect() {
    constexpr double intervalSeconds = 1;
    constexpr double never = std::numeric_limits<double>::infinity();
    if (offered_) return never;
    if (!workspace_.document().isModified()) {
        protected_.reset();
        recovery_.forget();
        return never;
    }
    const double secondsLeft = protectedAt_ + intervalSeconds - platform_.host().now();
    if (secondsLeft <= 0) protectNow();
    return protected_ == workspace_.document().source() ? never : secondsLeft;
}

std::optional<size_t> FileKeeper::ask(const char* title, const std::string& question,
                                      std::initializer_list<const char*> answers) {
    if (!beginDialog(title, 520)) return std::nullopt;
    std::optional<size_t> chosen;
    ink_.item(question, ink_.palette.ink);
    ImGui::Spacing();
    if (ImGui::IsWindowAppearing()) offeredAnswer_ = 0;
    if (platform_.takeKey(Key::Tab) || platform_.takeKey(Key::Right)) ++offeredAnswer_;
    if (platform_.takeKey(Key::Left)) offeredAnswer_ += answers.size() - 1;
    offeredAnswer_ %= answers.size();
    for (size_t i = 0; i < answers.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetStyleColorVec4(i == offeredAnswer_ ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        if (ImGui::Button(answers.begin()[i])) chosen = i;
        ImGui::PopStyleColor();
    }
    if (platform_.takeKey(Key::Enter)) chosen = offeredAnswer_;
    if (platform_.takeKey(Key::Escape)) chosen = answers.size() - 1;
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

void FileKeeper::drawConflict() {
    const auto answer = ask("The file changed on disk",
                            fmt::format("Something else {} '{}' while you had unsaved edits. Whichever you "
                                        "choose, Ctrl+Z brings back the other.",
                                        workspace_.document().base() ? "changed" : "may have changed",
                                        workspace_.document().source()->name),
                            {"Take the one on disk", "Keep mine"});
    if (!answer) return;
    try {
        if (*answer == 0) workspace_.reloader().takeDiskVersion();
        else workspace_.reloader().keepOwnVersion();
    } catch (const FileError& error) {
        workspace_.status().complain(error.what());
    }
}

void FileKeeper::drawRecovery() {
    if (!offered_) return;
    const std::string name = offered_->file ? utf8Of(*offered_->file) : "untitled";
    const auto answer =
        ask("Unsaved work was found",
            fmt::format("A window ended without saving '{}', which begins: {}", name, shortened(offered_->text, 120)),
            {"Restore it", "Discard it", "Ask next time"});
    if (!answer) return;
    const Recovery::Work work = *std::exchange(offered_, std::nullopt);
    if (*answer == 1) recovery_.forget();
    if (*answer == 2) recovery_.release();
    if (*answer != 0) return;
    // The file as it is now on disk stays one undo step away.
    std::string onDisk;
    try {
        if (work.file) onDisk = readTextFile(*work.file);
    } catch (const FileError&) {
        onDisk.clear();
    }
    Document document(onDisk, name, work.folder, work.file);
    document.restore(work.text, work.base);
    workspace_.open(std::move(document));
    if (!workspace_.document().base())
        workspace_.status().say("Restored. The file may have changed since: Ctrl+Z shows it, and saving will ask.");
}

void FileKeeper::drawDialogs() {
    if (chooser_.isOpen()) return chooser_.draw();
    if (offered_) return drawRecovery();
    if (workspace_.reloader().isInConflict()) return drawConflict();
    if (!guarded_) return;
    const std::string name = utf8Of(pathFromUtf8(workspace_.document().source()->name).filename());
    const auto answer =
        workspace_.document().isFileGone()
            ? ask("The file is gone",
                  fmt::format(
                      "'{}' was deleted, moved or made unreadable, so this may be its only copy. Save it first?", name),
                  {"Save", "Discard it", "Cancel"})
            : ask("Unsaved changes", fmt::format("Save the changes to '{}' first?", name),
                  {"Save", "Discard them", "Cancel"});
    if (!answer) return;
    const auto action = std::exchange(guarded_, nullptr);
    if (*answer == 0) save(action);
    if (*answer == 1) action();
}

} // namespace vecscope
