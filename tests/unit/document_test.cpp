#include "document/document.hpp"

#include <gtest/gtest.h>

#include <random>

namespace vecscope {
namespace {

TEST(Document, AGestureIsOneUndoStep) {
    Document document("a = 1");
    for (const char* text : {"a = 2", "a = 2.5", "a = 30"}) document.replace(text, "drag");
    document.endGesture();
    document.replace("a = 4", "drag");
    document.undo();
    EXPECT_EQ(document.text(), "a = 30");
    document.undo();
    EXPECT_EQ(document.text(), "a = 1");
    EXPECT_FALSE(document.isModified());
}

TEST(Document, ACancelledGestureLeavesNothingBehind) {
    Document document("a = 1");
    document.replace("a = 2", "drag");
    document.cancelGesture("drag");
    EXPECT_EQ(document.text(), "a = 1");
    EXPECT_FALSE(document.canUndo() || document.canRedo());
}

TEST(Document, UndoingEverythingGivesBackTheFirstTextAndRedoingTheLast) {
    const std::string first = "θ = 1 # 𝒙\r\nb = (1, 2)\n";
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        Document document(first);
        for (int i = 0; i < 40; ++i) {
            const size_t begin = random() % (document.text().size() + 1);
            const size_t end = std::min(begin + random() % 4, document.text().size());
            if (random() % 6 == 0) document.undo();
            else
                document.apply({{{begin, end}, std::string(random() % 4, "ab\n"[random() % 3])}},
                               random() % 2 == 0 ? "typing" : "");
        }
        while (document.canRedo()) document.redo();
        const std::string last = document.text();
        while (document.canUndo()) document.undo();
        ASSERT_EQ(document.text(), first) << "seed " << seed;
        while (document.canRedo()) document.redo();
        ASSERT_EQ(document.text(), last) << "seed " << seed;
    }
}

} // namespace
} // namespace vecscope
