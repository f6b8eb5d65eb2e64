#include "document/document.hpp"
#include "document/recovery_folder.hpp"
#include "system/atomic_file.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <sstream>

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

Document recordingOf(std::string_view run) {
    Document document;
    document.append(run);
    return document;
}

void insertAt(Document& document, size_t offset, std::string text) {
    document.apply({{{offset, offset}, std::move(text)}});
}

TEST(Recording, TypedLinesOutliveEveryRestart) {
    Document document = recordingOf("p = (1, 2)\n---\np = (3, 4)\n---\n");
    insertAt(document, 11, "n = length(p) # mine\nM = [[1, 0],\n  [0, 1]]\n");
    insertAt(document, document.text().size(), "2 * p");
    for (const std::string run : {"p = (5, 6)\n---\n", "q = 1\n"}) {
        document.startOver();
        document.append(run);
        EXPECT_EQ(document.text(), "n = length(p) # mine\nM = [[1, 0],\n  [0, 1]]\n2 * p\n\n" + run);
        EXPECT_TRUE(document.isModified());
    }
}

TEST(Recording, ALineOfTheProgramsThatWasChangedOutlivesARestartAsAComment) {
    Document document = recordingOf("M = [[1, 0],\n  [0, 1]]\nk = 1\n---\nk = 2\n---\n");
    document.replace("M = [[1, 0],\n  [0, 7]]\nk = 1\n---\nk = 2 {color: red}\n---\n");
    document.startOver();
    EXPECT_EQ(document.text(), "# M = [[1, 0],\n#   [0, 7]]\n# k = 2 {color: red}\n");
}

TEST(Recording, ARestartWithNoEditsLeavesNothingToSaveOrUndo) {
    Document document = recordingOf("k = 1\n");
    insertAt(document, 0, "x = 2\n");
    document.append("---\n");
    document.undo();
    EXPECT_FALSE(document.isModified());
    document.startOver();
    document.append("k = 2\n");
    EXPECT_EQ(document.text(), "k = 2\n");
    EXPECT_FALSE(document.isModified() || document.canUndo() || document.canRedo());
}

TEST(Recording, WhateverIsTypedUndoneOrRedoneItHoldsTheWholeLinesOfOneRun) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        Document document;
        std::string run;
        for (int i = 0; i < 40; ++i) {
            const auto action = random() % 12;
            if (action < 4) insertAt(document, document.text().size(), action == 0 ? "\n" : "x");
            else if (action < 6) document.undo();
            else if (action < 8) document.redo();
            else if (action < 11) {
                const std::string frame = "k = " + std::to_string(i) + "\n---\n";
                document.append(frame);
                run += frame;
            } else {
                document.startOver();
                run.clear();
            }
            std::string recorded;
            std::istringstream lines(document.text());
            for (std::string line; std::getline(lines, line);) {
                if (line.find_first_not_of('x') != std::string::npos) recorded += line + "\n";
            }
            ASSERT_EQ(recorded, run) << "seed " << seed;
        }
    }
}

class DocumentOnDisk : public testing::Test {
protected:
    DocumentOnDisk() {
        std::string pattern = (std::filesystem::temp_directory_path() / "vecscope-XXXXXX").string();
        folder = mkdtemp(pattern.data());
        file = folder / "a.scene";
        writeFileAtomically(file, "a = 1\n");
    }
    ~DocumentOnDisk() override { std::filesystem::remove_all(folder); }

    [[nodiscard]] Document opened() const { return Document(readFile(file), file.string(), folder, file); }

    /// As the next window would have it after a crash.
    [[nodiscard]] Document recovered() const {
        const Recovery::Work work = RecoveryFolder(folder).adoptAbandoned().value();
        Document document = opened();
        document.restore(work.text, work.base);
        return document;
    }
    void crashWith(const Document& document) const {
        RecoveryFolder recovery(folder);
        recovery.adoptAbandoned();
        recovery.keep({document.text(), file, folder, document.base()});
    }

    std::filesystem::path folder, file;
};

TEST_F(DocumentOnDisk, RecoveredWorkIsSavedUnaskedOnlyOverTheFileThatItWasMadeFrom) {
    Document document = opened();
    document.replace("a = 2\n");
    crashWith(document);
    EXPECT_EQ(recovered().text(), "a = 2\n");
    EXPECT_EQ(recovered().checkDiskBeforeSaving(), Document::Disk::Unchanged);

    writeFileAtomically(file, "a = 1\nnewer = 3\n");
    // A second crash must not make it forget.
    crashWith(recovered());
    document = recovered();
    EXPECT_EQ(document.checkDisk(), Document::Disk::Unchanged);
    document.undo();
    EXPECT_EQ(document.checkDiskBeforeSaving(), Document::Disk::Unchanged);
    document.redo();
    EXPECT_EQ(document.checkDiskBeforeSaving(), Document::Disk::Conflict);
    document.keepOwnVersion();
    EXPECT_EQ(document.checkDiskBeforeSaving(), Document::Disk::Unchanged);
    EXPECT_EQ(document.text(), "a = 2\n");
}

TEST_F(DocumentOnDisk, ACopyOfTheFirstVersionOpensWholeAndAsksBeforeItIsSaved) {
    writeFileAtomically(folder / "old.recovery",
                        "vecscope recovery 1\n" + file.string() + '\0' + folder.string() + '\0' + "12 * 3\n");
    EXPECT_EQ(recovered().text(), "12 * 3\n");
    EXPECT_EQ(recovered().checkDiskBeforeSaving(), Document::Disk::Conflict);
}

TEST_F(DocumentOnDisk, ADeletedFileIsUnsavedWorkUntilItIsBack) {
    Document document = opened();
    std::filesystem::rename(file, folder / "away");
    document.checkDisk();
    EXPECT_TRUE(document.isModified());
    std::filesystem::rename(folder / "away", file);
    document.checkDisk();
    EXPECT_FALSE(document.isModified());

    std::filesystem::remove(file);
    document.checkDisk();
    writeFileAtomically(file, "a = 5\n");
    EXPECT_EQ(document.checkDisk(), Document::Disk::Reloaded);
    EXPECT_FALSE(document.isModified());
}

TEST_F(DocumentOnDisk, SavingNoticesAChangeThatKeptTheFilesTimeAndSize) {
    Document document = opened();
    document.checkDisk();
    document.replace("a = 2\n");
    const auto time = std::filesystem::last_write_time(file);
    writeFileAtomically(file, "a = 9\n");
    std::filesystem::last_write_time(file, time);
    EXPECT_EQ(document.checkDiskBeforeSaving(), Document::Disk::Conflict);
}

TEST_F(DocumentOnDisk, AFileThatCanNoLongerBeReadIsNotSavedOver) {
    Document document = opened();
    writeFileAtomically(file, std::string("a\0=\0", 4));
    EXPECT_THROW(document.checkDiskBeforeSaving(), FileError);
}

} // namespace
} // namespace vecscope
