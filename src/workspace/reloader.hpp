#pragma once

#include "document/followed_news.hpp"
#include "workspace/scene_editor.hpp"

namespace vecscope {

/// Takes in the changes that come from outside: to the document's file, to the files that the scene reads, and from a
/// program that is being followed.
class Reloader {
public:
    /// Gives what a running program has written since the last call, if anything.
    using Feed = std::function<std::optional<FollowedNews>()>;

    Reloader(SceneEditor& editor, Snapshots& snapshots, Playback& playback, Status& status)
        : editor_(editor), snapshots_(snapshots), playback_(playback), status_(status) {}

    /// An empty feed ends the following.
    void follow(Feed feed);
    [[nodiscard]] bool isFollowing() const { return static_cast<bool>(feed_); }

    /// True if anything has changed. Do not call it during a drag, which would write the old text back.
    bool poll();

    /// Reads the file whatever its time says, so that nobody's work is saved over unseen. Throws FileError.
    void checkBeforeSaving() { heed(editor_.document().checkDiskBeforeSaving()); }

    /// Whether the file changed on disk while the document had edits. Each of the three functions below
    /// settles that, and may throw FileError.
    [[nodiscard]] bool isInConflict() const { return isInConflict_; }
    void takeDiskVersion();
    void keepOwnVersion();

    /// Goes on with a file of another name, and follows no program any more.
    void saveAs(const std::filesystem::path& path);

    /// The last text that came from outside or was marked, which is what a presentation is put back to.
    [[nodiscard]] const Ref<Source>& baseline() const { return baseline_; }
    void markBaseline() { baseline_ = editor_.document().source(); }

    /// Goes up with each reload, so that a host can end the editing of a number from the old text.
    [[nodiscard]] size_t reloadCount() const { return reloadCount_; }

    /// As for a scene that has just been opened.
    void reset();

private:
    void takeNews(const FollowedNews& news);
    void heed(Document::Disk disk);

    SceneEditor& editor_;
    Snapshots& snapshots_;
    Playback& playback_;
    Status& status_;
    Feed feed_;
    Ref<Source> baseline_;
    size_t reloadCount_ = 0;
    bool isInConflict_ = false;
};

} // namespace vecscope
