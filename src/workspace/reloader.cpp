#include "workspace/reloader.hpp"

namespace vecscope {

void Reloader::follow(Feed feed) {
    feed_ = std::move(feed);
    editor_.setGrowing(isFollowing());
}

void Reloader::takeNews(const FollowedNews& news) {
    Document& document = editor_.document();
    if (news.startsOver || document.text().empty()) snapshots_.reframe();
    if (news.startsOver) {
        document.startOver();
        playback_.followNewestFrame();
        if (document.isModified())
            status_.say(
                "The program started over. Your lines are at the top, and your changes to its lines are comments.");
    }
    document.append(news.text);
    if (!news.warnings.empty()) status_.complain(summaryOf(news.warnings));
    markBaseline();
    status_.excuseChange(document.source());
}

bool Reloader::poll() {
    Document& document = editor_.document();
    const Ref<Source> before = document.source();
    const bool wasFileGone = document.isFileGone();
    if (const auto news = feed_ ? feed_() : std::nullopt) takeNews(*news);
    const Document::Disk disk = isInConflict_ ? Document::Disk::Unchanged : document.checkDisk();
    heed(disk);
    const bool dataChanged = snapshots_.checkDataFiles();
    return dataChanged || disk != Document::Disk::Unchanged || document.source() != before ||
           document.isFileGone() != wasFileGone;
}

void Reloader::heed(Document::Disk disk) {
    isInConflict_ = isInConflict_ || disk == Document::Disk::Conflict;
    if (disk != Document::Disk::Reloaded) return;
    status_.say("Reloaded: the file changed on disk. Ctrl+Z brings back what was here.");
    markBaseline();
    ++reloadCount_;
}

void Reloader::takeDiskVersion() {
    isInConflict_ = false;
    editor_.document().takeDiskVersion();
    markBaseline();
}

void Reloader::keepOwnVersion() {
    isInConflict_ = false;
    editor_.document().keepOwnVersion();
    status_.say("Your version is kept, and is not saved yet: Ctrl+S writes it over the one on disk.");
}

void Reloader::saveAs(const std::filesystem::path& path) {
    editor_.document().saveAs(path);
    follow({});
    isInConflict_ = false;
}

void Reloader::reset() {
    follow({});
    isInConflict_ = false;
    markBaseline();
}

} // namespace vecscope
