#include "document/document.hpp"

#include "base/unicode.hpp"
#include "document/own_lines.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <algorithm>
#include <utility>

namespace vecscope {

Edit difference(std::string_view from, std::string_view to) {
    const auto prefix = static_cast<size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    from.remove_prefix(prefix);
    to.remove_prefix(prefix);
    const auto suffix =
        static_cast<size_t>(std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
    return {{prefix, prefix + from.size() - suffix}, std::string(to.substr(0, to.size() - suffix))};
}

Document::Document(std::string text, std::string name, std::filesystem::path folder,
                   std::optional<std::filesystem::path> file)
    : source_(std::make_shared<const Source>(Source{std::move(name), std::move(text), std::move(folder)})),
      saved_(source_) {
    // With an empty stamp, the first check reads the file, which may have changed since `text` was read.
    if (file) file_ = FileStamp{*file, {}};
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
    if (gestureHasStep_ && undo_.back().span.end == text.size()) wasEditedAtEnd_ = true;
    redo_.clear();
    setText(std::move(text));
}

void Document::restore(std::string text, const std::optional<std::string>& base) {
    const bool fileHasText = file_ && !saved_->text.empty();
    hasUnseenChange_ = fileHasText && saved_->text != base && saved_->text != text;
    replace(std::move(text));
}

void Document::cancelGesture(std::string_view gesture) {
    if (gesture == gesture_) replace(beforeGesture_->text, gesture);
    endGesture();
}

void Document::append(std::string_view more) {
    if (more.empty()) return;
    endGesture();
    if (!text().empty() && more.starts_with(byteOrderMark)) more.remove_prefix(byteOrderMark.size());
    // A line end of its own keeps the news off the user's last line, whatever is typed, undone or redone there later.
    const std::string_view lineEnd = std::exchange(wasEditedAtEnd_, false) ? "\n" : "";
    const auto lengthened = [&](const Source& source) {
        std::string longer;
        longer.reserve(source.text.size() + lineEnd.size() + more.size());
        longer.append(source.text).append(lineEnd).append(more);
        return std::make_shared<const Source>(Source{source.name, std::move(longer), source.folder});
    };
    const bool hadEdits = hasEdits();
    source_ = lengthened(*source_);
    saved_ = hadEdits ? lengthened(*saved_) : source_;
}

void Document::startOver() {
    std::string ownLines = hasEdits() ? ownLinesOf(text(), saved_->text) : "";
    *this = Document({}, source_->name, source_->folder);
    replace(std::move(ownLines));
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
    if (source_->name != utf8Of(path))
        source_ = std::make_shared<const Source>(Source{utf8Of(path), text(), path.parent_path()});
    agreeWithDisk(FileStamp::of(path));
}

void Document::agreeWithDisk(const FileStamp& stamp) {
    file_ = stamp;
    saved_ = source_;
    isFileGone_ = hasUnseenChange_ = false;
}

Document::Disk Document::compareWithDisk(const FileStamp& stamp, const std::string& onDisk) {
    isFileGone_ = false;
    const bool isNews = onDisk != saved_->text && onDisk != text();
    if (isNews && hasEdits()) return Disk::Conflict;
    if (isNews) replace(onDisk);
    // Undo can bring back restored work, so merely looking at the file's text does not settle that conflict.
    if (onDisk == text()) saved_ = source_;
    file_ = stamp;
    return isNews ? Disk::Reloaded : Disk::Unchanged;
}

Document::Disk Document::checkDisk() {
    if (!file_ || (file_->isCurrent() && !isFileGone_)) return Disk::Unchanged;
    const FileStamp stamp = FileStamp::of(file_->path);
    try {
        return compareWithDisk(stamp, readTextFile(stamp.path));
    } catch (const FileError&) {
        // The file is gone or is no longer text, or an editor is replacing it. What is open may be the only copy.
        isFileGone_ = true;
        return Disk::Unchanged;
    }
}

Document::Disk Document::checkDiskBeforeSaving() {
    std::error_code ignored;
    if (!file_ || !std::filesystem::exists(file_->path, ignored)) return Disk::Unchanged;
    const FileStamp stamp = FileStamp::of(file_->path);
    const Disk disk = compareWithDisk(stamp, readTextFile(stamp.path));
    return hasUnseenChange_ && hasEdits() ? Disk::Conflict : disk;
}

void Document::takeDiskVersion() {
    if (!file_) return;
    const FileStamp stamp = FileStamp::of(file_->path);
    replace(readTextFile(stamp.path));
    agreeWithDisk(stamp);
}

void Document::keepOwnVersion() {
    const auto own = source_;
    takeDiskVersion();
    replace(own->text);
}

} // namespace vecscope
