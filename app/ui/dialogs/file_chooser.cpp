#include "ui/dialogs/file_chooser.hpp"

#include "system/paths.hpp"
#include "system/user_folders.hpp"

#include <fmt/format.h>

namespace vecscope {

namespace fs = std::filesystem;

void FileChooser::ask(std::string title, const fs::path& folder, std::string suggestion,
                      std::function<void(const fs::path&)> then) {
    title_ = std::move(title);
    then_ = std::move(then);
    ending_ = utf8Of(pathFromUtf8(suggestion).extension());
    confirmed_.clear();
    enter(folder.empty() ? "." : folder);
    hostDialog_ = platform_.host().openFileDialog(title_, folder_, suggestion);
    name_.set(std::move(suggestion), true);
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = destinationOf(folder);
    entries_ = {"../"};
    for (auto entry = fs::directory_iterator(folder_, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        const std::string name = utf8Of(entry->path().filename());
        std::error_code ignored;
        if (!name.starts_with('.')) entries_.push_back(entry->is_directory(ignored) ? name + "/" : name);
    }
    std::ranges::sort(entries_, {}, [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
    problem_ = error ? error.message() : "";
}

fs::path FileChooser::namedPath() const {
    const std::string& name = name_.text();
    if (!hasFolders()) return folder_ / pathFromUtf8(name).filename();
    return name.starts_with("~/") ? homeFolder() / pathFromUtf8(name.substr(2)) : folder_ / pathFromUtf8(name);
}

void FileChooser::choose() {
    fs::path path = namedPath();
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        name_.set("");
        if (hasFolders()) enter(path);
        return;
    }
    if (!path.has_extension()) path += pathFromUtf8(ending_);
    if (hasFolders() && !ending_.empty() && fs::exists(path, ignored) && std::exchange(confirmed_, path) != path) {
        problem_ = fmt::format("'{}' is already there. Press {} again to replace it.", utf8Of(path.filename()), title_);
        return;
    }
    const auto then = std::exchange(then_, nullptr);
    try {
        then(path);
    } catch (const std::runtime_error& error) {
        problem_ = error.what();
        then_ = then;
    }
}

void FileChooser::waitForHost(FileDialog& dialog) {
    using State = FileDialog::State;
    ink_.item("Choose a file in the other window.", ink_.palette.ink);
    const bool givesUp = ImGui::Button("Cancel") || platform_.takeKey(Key::Escape);
    const State state = givesUp ? State::Cancelled : dialog.state();
    platform_.wakeIn(0.1);
    if (state == State::Open) return;
    if (state == State::Cancelled) then_ = nullptr;
    if (state == State::Chosen) {
        // Should the file be refused, this dialog goes on from there with the reason.
        const fs::path path = dialog.chosen();
        enter(path.parent_path());
        name_.set(utf8Of(path.filename()));
        confirmed_ = folder_ / path.filename();
        choose();
    }
    hostDialog_.reset();
    // No input comes with this change, and the dialog takes some frames to find its new size.
    framesOwed_ = 4;
}

void FileChooser::draw() {
    if (framesOwed_ > 0) {
        --framesOwed_;
        platform_.wakeIn(0);
    }
    if (!isOpen() || !beginDialog(title_.c_str(), 620)) return;
    if (hostDialog_) waitForHost(*hostDialog_);
    else drawOwn();
    if (!isOpen()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

/// True if a file was double-clicked.
bool FileChooser::drawEntries() {
    ink_.item(utf8Of(folder_), ink_.palette.quiet);
    ImGui::BeginChild("entries", {0, std::min(300.0F, ImGui::GetIO().DisplaySize.y / 2)});
    ImGuiListClipper clipper;
    std::optional<std::string> clicked;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
            ImGui::PushID(i);
            if (ImGui::Selectable("##entry", entries_[i] == name_.text(),
                                  ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups))
                clicked = entries_[i];
            ImGui::PopID();
            ink_.draw(entries_[i], corner + glm::dvec2(4, 13),
                      entries_[i].ends_with('/') ? ink_.palette.accent : ink_.palette.ink);
        }
    }
    ImGui::EndChild();
    if (clicked && clicked->ends_with('/')) enter(folder_ / pathFromUtf8(*clicked));
    else if (clicked) name_.set(*clicked);
    return clicked && !clicked->ends_with('/') && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void FileChooser::drawOwn() {
    bool chosen = false;
    if (hasFolders()) chosen = drawEntries();
    else ink_.item("The browser downloads the file under this name.", ink_.palette.quiet);
    name_.focus();
    chosen = name_.draw("name", ImGui::GetContentRegionAvail().x) || chosen;
    if (!problem_.empty()) ink_.item(problem_, ink_.palette.error);
    chosen = ImGui::Button(title_.c_str()) || chosen;
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || platform_.takeKey(Key::Escape)) then_ = nullptr;
    else if (chosen && !name_.text().empty()) choose();
}

} // namespace vecscope
