#include "system/atomic_file.hpp"
#include "workspace_rig.hpp"

#include <random>

namespace vecscope {
namespace {

/// Each text that a test writes has another length, so that none depends on how finely the disk keeps time.
class WorkspaceReloading : public WorkspaceRig {
protected:
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("vecscope-" + std::to_string(std::random_device()()));
    const std::filesystem::path file = folder / "test.scene";
    Reloader& reloader = workspace.reloader();

    void SetUp() override { std::filesystem::create_directories(folder); }
    void TearDown() override { std::filesystem::remove_all(folder); }

    void openFile(const std::string& scene) {
        writeFileAtomically(file, scene);
        open(Document(scene, "test.scene", folder, file));
    }
    bool poll() {
        const bool hasNews = reloader.poll();
        frame();
        return hasNews;
    }
};

TEST_F(WorkspaceReloading, AChangeOnDiskIsTakenInAndCanBeUndone) {
    openFile("a = 1");
    EXPECT_FALSE(poll());
    writeFileAtomically(file, "a = 22");
    EXPECT_TRUE(poll());
    EXPECT_EQ(numberOf("a"), 22);
    EXPECT_FALSE(workspace.document().isModified());
    workspace.undo();
    EXPECT_EQ(text(), "a = 1");
}

TEST_F(WorkspaceReloading, EditsAreNeverReplacedUnasked) {
    openFile("a = 1");
    workspace.editor().define("a", "333");
    writeFileAtomically(file, "a = 22");
    poll();
    EXPECT_TRUE(reloader.isInConflict());
    EXPECT_EQ(numberOf("a"), 333);

    reloader.takeDiskVersion();
    poll();
    EXPECT_FALSE(reloader.isInConflict());
    EXPECT_EQ(numberOf("a"), 22);
    workspace.undo();
    EXPECT_EQ(text(), "a = 333");
}

TEST_F(WorkspaceReloading, AFileThatTheSceneReadsIsWatchedToo) {
    writeFileAtomically(folder / "data.csv", "x\n1\n2\n");
    openFile("total = sum(table(\"data.csv\"))");
    EXPECT_EQ(numberOf("total"), 3);
    writeFileAtomically(folder / "data.csv", "x\n1\n2\n40\n");
    EXPECT_TRUE(poll());
    EXPECT_EQ(numberOf("total"), 43);
}

TEST_F(WorkspaceReloading, AFollowedProgramAddsFramesAndTheUsersLinesLastThroughThem) {
    std::optional<FollowedNews> news;
    open("");
    reloader.follow([&] { return std::exchange(news, std::nullopt); });
    news = FollowedNews{.text = "a = 1\n---\na = 2\n"};
    poll();
    workspace.editor().addLines("twice = 2 * a");
    news = FollowedNews{.text = "---\na = 3\n"};
    poll();
    EXPECT_EQ(numberOf("twice"), 6);
    workspace.playback().stepFrames(-2);
    frame();
    EXPECT_EQ(numberOf("twice"), 2);

    news = FollowedNews{.startsOver = true, .text = "a = 7\n---\na = 8\n"};
    poll();
    EXPECT_EQ(numberOf("twice"), 16);
}

} // namespace
} // namespace vecscope
