#include "document/follower.hpp"

#include "base/unicode.hpp"
#include "language/outline.hpp"
#include "system/file_access.hpp"
#include "system/terminal.hpp"

#include <fstream>
#include <utility>

namespace vecscope {
namespace {

constexpr std::chrono::milliseconds pollInterval(10);
constexpr int pollsInPause = 20;

/// Up to the last line end that is outside all brackets.
size_t finishedLength(std::string_view text) {
    // Only the last statement can be unfinished, so only the last frame needs a look.
    const size_t lastBreak = text.rfind("\n---");
    const size_t start = lastBreak == std::string_view::npos ? 0 : lastBreak + 1;
    const size_t lineEnd = text.rfind('\n') + 1;
    if (lineEnd <= start) return lineEnd;
    Outline outline;
    outline.extend(text.substr(start, lineEnd - start));
    const auto open = outline.openFrom();
    return open ? start + *open : lineEnd;
}

std::string readPart(std::ifstream& file, size_t begin, size_t end) {
    std::string bytes(end - begin, '\0');
    file.clear();
    file.seekg(static_cast<std::streamoff>(begin)).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(static_cast<size_t>(file.gcount()));
    return bytes;
}

} // namespace

Follower::Follower(std::optional<std::filesystem::path> path, std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this, path = std::move(path)](const std::stop_token& stop) {
          path ? followFile(*path, stop) : followInput(stop);
      }) {}

std::optional<FollowedNews> Follower::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, std::nullopt);
}

std::string Follower::decoded(std::string_view bytes) {
    // In UTF-8, the first bytes are kept only to show that they are no mark.
    if (undecoded_.size() >= utf16MarkSize && !hasUtf16Mark(undecoded_)) return std::string(bytes);
    undecoded_ += bytes;
    if (hasUtf16Mark(undecoded_)) return takeUtf16(undecoded_);
    return undecoded_.size() < utf16MarkSize ? "" : undecoded_;
}

void Follower::deliver(std::string_view text, bool startsOver) {
    if (startsOver) {
        unfinished_.clear();
        translator_ = {};
    }
    unfinished_ += text;
    const size_t length = text.empty() ? 0 : finishedLength(unfinished_);
    const Translation translation = translator_.add(std::string_view(unfinished_).substr(0, length), text.empty());
    unfinished_.erase(0, length);
    if (translation.text.empty() && !startsOver) return;
    {
        const std::scoped_lock lock(mutex_);
        if (startsOver || !news_) news_ = FollowedNews{startsOver, {}};
        news_->text += translation.text;
        news_->warnings.insert(news_->warnings.end(), translation.warnings.begin(), translation.warnings.end());
    }
    wake_();
}

void Follower::followInput(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        const auto bytes = awaitInput(pollsInPause * pollInterval);
        if (!bytes) {
            if (!unfinished_.empty()) deliver("\n", false);
            return deliver("", false);
        }
        deliver(decoded(*bytes), false);
    }
}

void Follower::followFile(const std::filesystem::path& path, const std::stop_token& stop) {
    // A file that was written anew can already be longer than it was, so both ends of what was read are compared.
    constexpr size_t compared = 4096;
    std::string head;
    std::string tail;
    size_t done = 0;
    size_t quietPolls = 0;
    std::filesystem::file_time_type written;
    for (; !stop.stop_requested(); std::this_thread::sleep_for(pollInterval)) {
        const FileFacts facts = factsOf(path);
        const auto size = static_cast<size_t>(facts.size);
        if (facts.type != std::filesystem::file_type::regular || facts.error ||
            (size == done && facts.written == written)) {
            if (++quietPolls == pollsInPause) deliver("", false);
            continue;
        }
        quietPolls = 0;
        written = facts.written;
        std::ifstream file(path, std::ios::binary);
        const bool startsOver =
            size < done || readPart(file, 0, head.size()) != head || readPart(file, done - tail.size(), done) != tail;
        const std::string bytes = readPart(file, startsOver ? 0 : done, size);
        done = (startsOver ? 0 : done) + bytes.size();
        head = readPart(file, 0, std::min(done, compared));
        tail = readPart(file, done - std::min(done, compared), done);
        if (startsOver) undecoded_.clear();
        deliver(decoded(bytes), startsOver);
    }
}

} // namespace vecscope
