#include "ui/dialogs/manual.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace vecscope {
namespace {

std::vector<ManualRun> allRunsOf(const Manual::Page& page) {
    std::vector<ManualRun> runs;
    for (const ManualBlock& block : page.blocks) {
        runs.insert(runs.end(), block.text.begin(), block.text.end());
        for (const auto& row : block.rows) {
            for (const ManualText& cell : row) runs.insert(runs.end(), cell.begin(), cell.end());
        }
    }
    return runs;
}

TEST(ManualPage, HasItsBlocks) {
    const auto blocks =
        readManualPage("# Title\n\nSee **the**\n[`a[0]`](x.md#y).\n- one\n  more\n\n"
                       "| picture | b |\n| --- | --- |\n| <img src=\"p.svg\"> | `\\|u\\|` |\n\n```scene\na = 1\n```\n");
    ASSERT_EQ(blocks.size(), 5U);
    EXPECT_EQ(plainTextOf(blocks[1].text), "See the a[0].");
    EXPECT_EQ(blocks[1].text.at(3).link, "x.md#y");
    EXPECT_EQ(plainTextOf(blocks[2].text), "• one more");
    EXPECT_EQ(plainTextOf(blocks[3].rows.at(1).at(0)), "|u|");
    EXPECT_EQ(blocks[4].kind, ManualBlock::Kind::Scene);
    EXPECT_EQ(blocks[4].text.at(0).text, "a = 1\n");
}

TEST(Manual, ShowsNoMarkupAndItsLinksFindTheirHeadings) {
    const Manual manual;
    size_t followed = 0;
    for (size_t page = 0; page < manual.pages().size(); ++page) {
        for (const ManualRun& run : allRunsOf(manual.pages()[page])) {
            for (const char* markup : {"`", "](", "**", "<img", "<picture", "| "})
                EXPECT_TRUE(run.isCode || run.text.find(markup) == std::string::npos ||
                            manual.pages()[page].path == "reference.md")
                    << manual.pages()[page].path << ": " << run.text;
            const auto place = run.link.empty() ? std::nullopt : manual.follow(page, run.link);
            if (!place) continue;
            EXPECT_EQ(place->block > 0, run.link.find('#') != std::string::npos) << run.link;
            ++followed;
        }
    }
    EXPECT_GT(followed, 50U);
}

TEST(Manual, ASearchFindsTheSection) {
    const Manual manual;
    const auto found = manual.search("WHAT IF");
    EXPECT_TRUE(std::ranges::any_of(found, [&](const Manual::Place& place) {
        return plainTextOf(manual.pages()[place.page].blocks[place.block].text) == "Presenting";
    }));
}

} // namespace
} // namespace vecscope
