#include "document/document.hpp"

#include "document/atomic_file.hpp"

#include <algorithm>

namespace vecscope {
namespace {

/// The one edit that turns one text into another.
Edit difference(std::string_view from, std::string_view to) {
    const auto prefix = static_cast<size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    from.remove_prefix(prefix);
    to.remove_prefix(prefix);
    const auto suffix =
        static_cast<size_t>(std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
    return {{prefix, prefix + from.size() - suffix}, std::string(to.substr(0, to.size() - suffix))};
}

} // namespace

Document::Document(std::string text, std::string name, std::filesystem::path folder,
                   std::optional<std::filesystem::path> file)
    : source_(std::make_shared<const Source>(Source{std::move(name), std::move(text), std::move(folder)})),
      saved_(source_) {
    if (file) file_ = FileStamp::of(*file);
}

void Document::setText(std::string text) {
    source_ = std::make_shared<const Source>(Source{source_->name, std::move(text), source_->folder});
}

void Document::replace(std::string text, std::string_view gesture) {
    if (text == source_->text) return;
    if (gesture.empty() || gesture != gesture_) {
        beforeGesture_ = source_;
        gestureHasStep_ = false;
    }
    gesture_ = gesture;
    if (gestureHasStep_) undo_.pop_back();
    gestureHasStep_ = text != beforeGesture_->text;
    if (gestureHasStep_) undo_.push_back(difference(text, beforeGesture_->text));
    redo_.clear();
    setText(std::move(text));
}

void Document::cancelGesture(std::string_view gesture) {
    if (gesture == gesture_) replace(beforeGesture_->text, gesture);
    endGesture();
}

void Document::append(std::string_view more) {
    const bool wasModified = isModified();
    endGesture();
    std::string longer;
    longer.reserve(text().size() + more.size());
    setText(std::move(longer.append(text()).append(more)));
    if (!wasModified) saved_ = source_;
}

std::optional<size_t> Document::step(std::vector<Edit>& from, std::vector<Edit>& to) {
    endGesture();
    if (from.empty()) return std::nullopt;
    const Edit edit = std::move(from.back());
    from.pop_back();
    const size_t end = edit.span.begin + edit.replacement.size();
    to.push_back({{edit.span.begin, end}, std::string(edit.span.in(text()))});
    setText(applied(text(), {edit}));
    return end;
}

void Document::saveAs(const std::filesystem::path& path) {
    writeFileAtomically(path, text());
    endGesture();
    file_ = FileStamp::of(path);
    if (source_->name != path.string())
        source_ = std::make_shared<const Source>(Source{path.string(), text(), path.parent_path()});
    saved_ = source_;
}

Document::Disk Document::checkDisk() {
    if (!file_ || file_->isCurrent()) return Disk::Unchanged;
    const FileStamp stamp = FileStamp::of(file_->path);
    std::string onDisk;
    try {
        onDisk = readTextFile(stamp.path);
    } catch (const FileError&) {
        // The file is gone, or an editor is in the middle of replacing it. What is open may be the only copy.
        return Disk::Unchanged;
    }
    const bool isNews = onDisk != saved_->text && onDisk != text();
    if (isNews && isModified()) return Disk::Conflict;
    if (isNews) replace(onDisk);
    if (onDisk == text()) saved_ = source_;
    file_ = stamp;
    return isNews ? Disk::Reloaded : Disk::Unchanged;
}

void Document::takeDiskVersion() {
    if (!file_) return;
    const FileStamp stamp = FileStamp::of(file_->path);
    replace(readTextFile(stamp.path));
    file_ = stamp;
    saved_ = source_;
}

void Document::keepOwnVersion() {
    const auto own = source_;
    takeDiskVersion();
    replace(own->text);
}

} // namespace vecscope
