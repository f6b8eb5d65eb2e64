#include "base/unicode.hpp"
#include "scenes.hpp"
#include "ui/desktop/monitors.hpp"
#include "ui/dialogs/lesson_gallery.hpp"
#include "ui/editor/text_cursor.hpp"
#include "ui/shell/keyboard_layout.hpp"
#include "ui/widgets/fitting.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace vecscope {
namespace {

FitsTest inCharacters(size_t most) {
    return [most](std::string_view text) { return characterCount(text) <= most; };
}

TEST(Fitting, ANumberLosesDigitsAndNeverItsExponent) {
    EXPECT_EQ(fittedNumber(-9.5367431640625e-07, "", inCharacters(20)), "-9.53674e-7");
    EXPECT_EQ(fittedNumber(-9.5367431640625e-07, "", inCharacters(7)), "-9.5e-7");
    EXPECT_EQ(fittedNumber(-9.5367431640625e-07, "", inCharacters(4)), "…");
    EXPECT_EQ(fittedNumber(1200, "", inCharacters(7)), "1200");
    EXPECT_EQ(fittedNumber(12.5, "°", inCharacters(7)), "12.5°");
    EXPECT_EQ(fittedNumber(1.0000001, "", inCharacters(5)), "1.000");
}

TEST(Fitting, WhatIsShownOfANumberIsRightToItsLastDigit) {
    std::mt19937 random(1);
    for (int i = 0; i < 5000; ++i) {
        const double x = std::uniform_real_distribution(-10.0, 10.0)(random) * std::pow(10.0, i % 41 - 20);
        const size_t room = 6 + random() % 6;
        const std::string shown = fittedNumber(x, "", inCharacters(room));
        ASSERT_LE(shown.size(), room);
        const size_t mark = std::min(shown.find('e'), shown.size());
        const int decimals = static_cast<int>(mark - std::min(shown.find('.'), mark - 1) - 1);
        const double lastPlace =
            std::pow(10.0, (mark < shown.size() ? std::stoi(shown.substr(mark + 1)) : 0) - decimals);
        ASSERT_NEAR(std::stod(shown), x, 0.5001 * lastPlace) << shown;
    }
}

TEST(Fitting, ATextIsNeverCutWithinANumber) {
    for (const std::string number : {"-9.537e-07", "−9.537×10⁻⁷", "123456", "73/90"}) {
        const std::string text = "t = " + number + ", and more";
        for (size_t room = 1; room < characterCount(text); ++room) {
            const std::string shown = fittedText(text, inCharacters(room));
            EXPECT_LE(characterCount(shown), room);
            EXPECT_TRUE(shown.find(number) != std::string::npos ||
                        shown.find_first_of("0123456789") == std::string::npos)
                << shown;
        }
    }
}

TEST(Monitors, AWindowIsOnTheOneThatShowsMostOfIt) {
    const std::array<DesktopRect, 3> monitors{
        {{{0, 0}, {1920, 1080}}, {{1920, 0}, {1024, 768}}, {{-1280, -200}, {1280, 1024}}}};
    const auto showing = [&](int x, int y) { return monitorShowing({{x, y}, {800, 600}}, monitors); };
    EXPECT_EQ(showing(100, 100), 0U);
    EXPECT_EQ(showing(1500, 0), 0U);
    EXPECT_EQ(showing(1600, 0), 1U);
    EXPECT_EQ(showing(-500, -100), 2U);
    EXPECT_EQ(showing(9000, 9000), 0U);
}

TEST(KeyboardLayout, AShortcutIsWhereItsKeyCapSays) {
    const auto pressed = [](const SymbolPress& press, std::string_view unshiftedSymbols) {
        const KeyEvent event = asOnKeyCap(
            press, [&](Key key) { return unshiftedSymbols.find(static_cast<char>(key)) != std::string_view::npos; });
        return nameOf(event.key, event.modifiers);
    };
    constexpr Modifiers control{.control = true};
    constexpr Modifiers controlShift{.control = true, .shift = true};
    constexpr std::string_view german = "YZ7+-";
    constexpr std::string_view french = "AZ&-:";
    constexpr std::string_view russian = "17-=";
    EXPECT_EQ(pressed({.place = Key::Y, .unshifted = Key::Z, .modifiers = control}, german), "Ctrl+Z");
    EXPECT_EQ(pressed({.place = Key::Digit7, .unshifted = Key::Digit7, .modifiers = controlShift}, german), "Ctrl+/");
    EXPECT_EQ(pressed({.place = Key::Digit1, .unshifted = Key{'&'}, .modifiers = control}, french), "Ctrl+1");
    EXPECT_EQ(pressed({.place = Key::Digit6, .unshifted = Key::Minus, .modifiers = control}, french), "Ctrl+-");
    EXPECT_EQ(pressed({.place = Key::Digit2, .typed = '2', .modifiers = {.shift = true}}, french), "2");
    EXPECT_EQ(pressed({.place = Key::Z, .modifiers = controlShift}, russian), "Ctrl+Shift+Z");
}

TEST(LessonGallery, EveryLessonHasATitle) {
    for (const EmbeddedFile& scene : embeddedScenes()) {
        if (!isLesson(scene)) continue;
        EXPECT_EQ(titleOf(scene), snapshotOf(std::string(scene.bytes)).drawing.title) << scene.name;
    }
}

/// Both texts have a bar where the caret is.
void expectCaretToFollow(std::string from, std::string to) {
    TextCursor cursor;
    cursor.moveTo(from.find('|'));
    const size_t expected = to.find('|');
    cursor.follow(from.erase(cursor.caret, 1), to.erase(expected, 1));
    EXPECT_EQ(cursor.caret, expected) << to;
}

TEST(TextCursor, KeepsItsPlaceWhenSomethingElseChangesTheText) {
    expectCaretToFollow("a = 1\nb = |", "a = 1\nb = |\na = 2\n");
    expectCaretToFollow("a = 1\n|", "a = 1\na = 2\n|");
    expectCaretToFollow("a = 1\nb = |2\n", "a = 1.25\nb = |2\n");
    expectCaretToFollow("a = 1\n---\nmine = (1, |", "mine = (1, |\n\na = 7\n");
}

std::vector<std::uint32_t> colorsIn(const std::string& scene) {
    std::vector<std::uint32_t> colors;
    for (const Color color : snapshotOf(scene).drawing.lineColors) colors.push_back(color.rgb());
    return colors;
}

TEST(AutomaticColors, DoNotRepeatWhileOneIsFreeAndStayAsLinesAreAdded) {
    std::string scene = "first = (1, 1) {color: red}\n";
    for (const char* line : {"a = (1, 2)", "h = (2, 1)", "o = (0, 1)", "v = (1, 0)", "a + h", "a - h", "ray1 = (3, 3)",
                             "normal = (4, 3)", "angle(a, h)"}) {
        const auto before = colorsIn(scene);
        const auto after = colorsIn((scene += line) += '\n');
        EXPECT_TRUE(std::equal(before.begin(), before.end(), after.begin())) << scene;
        EXPECT_EQ(std::set(after.begin(), after.end()).size(), after.size()) << scene;
    }
}

TEST(AutomaticColors, StayThroughAnErrorAboveAndFromFrameToFrame) {
    EXPECT_EQ(colorsIn("a = (1, 2)\nh = (2, 1)"), colorsIn("a = (1, \nh = (2, 1)"));
    const std::string recording = "a = (1, 2)\nh = (2, 1)\n---\nh = (3, 1)\n";
    EXPECT_EQ(colorsIn(recording).at(0), colorsIn(recording + "---\na = (1, 3)\n").at(1));
}

TEST(AutomaticColors, AreDrawnAnewWhenALineAboveTakesOne) {
    SnapshotMaker maker;
    EvaluationControl unwatched;
    for (const char* scene : {"h = (2, 1)", "a = (1, 2)\nh = (2, 1)"}) {
        const Drawing drawing = maker.make({share(Source{"test", scene, {}})}, unwatched).drawing;
        EXPECT_EQ(drawing.items.back().layer->labels.at(0).color.rgb(), drawing.lineColors.back().rgb());
    }
}

TEST(Labels, OneThatWasWrittenForAHitGivesWayAfterAMiss) {
    const auto labelAt = [](const std::string& height, const std::string& label) {
        const Snapshot snapshot = snapshotOf("h = intersect(ray((-5, " + height +
                                             ", 0), (1, 0, 0)), sphere((0, 0, 0), 1)) {label: " + label + "}");
        return snapshot.drawing.items.at(0).layer->labels.at(0).markup;
    };
    EXPECT_EQ(labelAt("0", R"("entry")"), "entry");
    EXPECT_EQ(labelAt("3", R"("entry")"), "$h$: miss");
    EXPECT_EQ(labelAt("3", R"("t = {h.t}")"), "$h$: miss");
    EXPECT_EQ(labelAt("3", R"("off by {h.gap}")"), "off by 2");
    EXPECT_EQ(labelAt("3", R"(if(h.hit, "in", "out"))"), "out");
}

} // namespace
} // namespace vecscope
