#include "workspace/building/line_actions.hpp"
#include "workspace/building/offers.hpp"
#include "workspace/building/placing.hpp"
#include "workspace/building/typed_line.hpp"
#include "workspace_rig.hpp"

#include <random>

namespace vecscope {
namespace {

class Building : public WorkspaceRig {
protected:
    [[nodiscard]] size_t lineNamed(const std::string& name) const { return workspace.latest().lineOf(name).value(); }

    Offers offersOf(const std::vector<std::string>& keys) {
        return offersFor(workspace.latest(), workspace.latest().linesOf(keys));
    }

    std::vector<std::string> titlesFor(const std::vector<std::string>& keys) {
        std::vector<std::string> titles;
        for (const Offer& offer : offersOf(keys).all) titles.push_back(offer.title);
        return titles;
    }

    bool isOffered(const std::vector<std::string>& keys, const std::string& title) {
        return std::ranges::count(titlesFor(keys), title) == 1;
    }

    void click(Placeable what, const PointerEvent& event) {
        place(workspace, what, spotAt(workspace.views(), event).value());
        frame();
    }

    void enter(std::string_view line) {
        EXPECT_EQ(enterLine(workspace, line), std::nullopt);
        frame();
    }
};

TEST_F(Building, ClicksPlaceThingsWithFreshNamesAndLeaveTheViewAlone) {
    open("B = 1\n");
    workspace.views().showEmptyStage(Projection::Flat);
    PointerEvent nearly = at({2, 1, 0});
    nearly.pixel += glm::dvec2(5, -4);
    click(Placeable::Point, nearly);
    click(Placeable::Point, at({-1.5, 2.5, 0}));
    click(Placeable::Vector, at({0, -3, 0}));
    EXPECT_EQ(text(), "B = 1\nA = point(2, 1)\nC = point(-1.5, 2.5)\nu = (0, -3)\n");
    EXPECT_EQ(at({2, 1, 0}).pixel + glm::dvec2(5, -4), nearly.pixel);
    EXPECT_EQ(workspace.selection().keys(), (std::vector<std::string>{"A", "C", "u"}));
}

TEST_F(Building, WhatIsPlacedIsUnderThePointerFromAnySide) {
    std::mt19937 random(1);
    std::uniform_real_distribution share(0.0, 1.0);
    for (const char* scene : {"", "figure {up: y}", "view {projection: \"orthographic\"}", "a = (3000, 1000)"}) {
        open(scene);
        for (int i = 0; i < 200; ++i) {
            workspace.views().orbit(0, {400 * share(random), 200 * share(random) - 100});
            const PointerEvent event{{800 * share(random), 600 * share(random)}, {.alt = true}};
            const Spot spot = spotAt(workspace.views(), event).value();
            ASSERT_LT(glm::distance(at(spot.position).pixel, event.pixel), 14) << scene << spot.numbers;
        }
    }
}

TEST_F(Building, TheMostUsefulOfferComesFirst) {
    open("A = point(1, 0, 0)\nB = point(0, 2, 0)\nC = point(0, 0, 3)\nP: x + y + z = 4\nQ: x = z\nu = (1, 2, 2)");
    EXPECT_EQ(titlesFor({"A", "B"}).at(0), "Line through A and B");
    EXPECT_EQ(titlesFor({"A", "B", "C"}).at(0), "Plane through A, B and C");
    EXPECT_EQ(titlesFor({"P", "A"}).at(0), "Distance from A to P");
    EXPECT_EQ(titlesFor({"P", "Q"}).at(0), "Line where P and Q meet");
    EXPECT_EQ(titlesFor({"u", "A"}).at(0), "Line through A along u");
}

TEST_F(Building, ABuiltInIsOfferedByItsTypesAlone) {
    open("M = [[1, 2], [3, 4]]\nT = triangle((0, 0), (1, 0), (0, 1))");
    EXPECT_TRUE(isOffered({"M"}, "Trace of M"));
    EXPECT_TRUE(isOffered({"T"}, "Area of T"));
    EXPECT_FALSE(isOffered({"T"}, "Trace of T"));
}

TEST_F(Building, WhatWouldHaveNoValueIsNotOffered) {
    open("S = [[1, 2], [2, 4]]\nW = [[1, 2, 3], [4, 5, 6]]\nv = (1, 0, 2, 1)\nA = point(0, 0)\nB = point(1, 1)\nC = "
         "point(2, 2)");
    EXPECT_TRUE(isOffered({"S"}, "Determinant of S"));
    EXPECT_FALSE(isOffered({"S"}, "Inverse of S"));
    EXPECT_FALSE(isOffered({"W"}, "Determinant of W"));
    EXPECT_FALSE(isOffered({"W", "v"}, "W times v"));
    EXPECT_FALSE(isOffered({"A", "B", "C"}, "Plane through A, B and C"));
}

TEST_F(Building, OneOfManyAnswersIsNotOfferedAsTheAnswer) {
    open("S = [[1, 2], [2, 4]]\nM = [[1, 2], [3, 4]]\nb = (1, 2)\nP: x + y + z = 1\n"
         "L = line((1, 0, 0), (0, 1, 0))\nK = line((1, 0, 0), (0, 1, 1))");
    EXPECT_TRUE(isOffered({"M", "b"}, "Solve M x = b"));
    EXPECT_FALSE(isOffered({"S", "b"}, "Solve S x = b"));
    EXPECT_TRUE(isOffered({"S", "b"}, "All solutions of S x = b"));
    EXPECT_TRUE(isOffered({"K", "P"}, "Point where K and P meet"));
    EXPECT_FALSE(isOffered({"L", "P"}, "Point where L and P meet"));
}

TEST_F(Building, EveryOfferGivesASoundSceneAndIsOneUndoStep) {
    const std::string scene =
        "A = point(1, 0, 2)\nB = (0, 2, 1)\nu = (1, 2, 2)\n(2, -1, 0)\nM = [[2, 1, 0], [1, 2, 0], [0, 0, 1]]\n"
        "x + y = z\nL = line(A, point(3, 1, 1))\nW = span(u)\nk = 2\nsphere(A, 3)\n";
    open(scene);
    std::mt19937 random(1);
    std::vector<size_t> lines{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    size_t built = 0;
    for (size_t round = 0; round < 60; ++round) {
        std::ranges::shuffle(lines, random);
        frame();
        const Offers offers = offersFor(workspace.latest(), std::span(lines).first(1 + round % 3));
        if (offers.all.empty()) continue;
        build(workspace, offers, offers.all[random() % offers.all.size()]);
        ASSERT_TRUE(workspace.latest().diagnostics.empty()) << text();
        ASSERT_NE(typeOf(*workspace.latest().evaluation.lines.at(10).value()), Type::Undefined) << text();
        workspace.undo();
        ASSERT_EQ(text(), scene);
        ++built;
    }
    EXPECT_GT(built, 30U);
}

TEST_F(Building, ATypedLineIsNamedAsATextbookWould) {
    open("");
    for (const char* line : {"2x + y - z = 3", "y = 2x + 1", "y = 3 - x", "z = 0", "[[1, 2], [3, 4]]", "(1, 2)",
                             "B = (0, 1)", "B = (3, 4)", "A * u", "P: x = z"})
        enter(line);
    EXPECT_EQ(
        text(),
        "P: x = z\nL: y = 2x + 1\nK: y = 3 - x\nQ: z = 0\nA = [[1, 2], [3, 4]]\nu = (1, 2)\nB = point(3, 4)\nA * u\n");
    EXPECT_FALSE(workspace.latest().evaluation.hasErrors());
    for (int i = 0; i < 10; ++i) workspace.undo();
    EXPECT_EQ(text(), "");
    EXPECT_TRUE(enterLine(workspace, "a = (1, "));
    EXPECT_EQ(text(), "");
}

TEST_F(Building, APlaneThatIsTypedIntoAFlatViewTurnsIt3D) {
    open("");
    workspace.views().showEmptyStage(Projection::Flat);
    enter("v = (1, 2)");
    EXPECT_EQ(workspace.views().viewpoint(0).projection, Projection::Flat);
    enter("x + y + z = 1");
    EXPECT_EQ(workspace.views().viewpoint(0).projection, Projection::Perspective);
}

TEST_F(Building, AWhatIfIsTakenBackAndOneThatBreaksTheLessonIsRefused) {
    const std::string scene = "a = (3, 4) {color: red}\nn = length(a)\nassert(n == 5)\n";
    open(scene);
    WhatIfs whatIfs(workspace);
    EXPECT_EQ(whatIfs.tryOut("a = (5, 12)"), std::nullopt);
    EXPECT_EQ(whatIfs.tryOut("2 * n"), std::nullopt);
    const std::string both = "a = (5, 12) {color: red}\nn = length(a)\nassert(n == 5)\n2 * n {readout: true}\n";
    EXPECT_EQ(text(), both);
    for (const char* bad : {"a = \"words\"", "nothing + 1", "a = ("}) EXPECT_TRUE(whatIfs.tryOut(bad)) << bad;
    EXPECT_EQ(text(), both);
    whatIfs.takeBack();
    EXPECT_EQ(whatIfs.latest(), "a = (5, 12)");
    whatIfs.takeBack();
    EXPECT_EQ(text(), scene);
    EXPECT_EQ(whatIfs.latest(), "");
}

TEST_F(Building, RenamingChangesEveryUseAndNothingElse) {
    open("a = (1, 2) # a\nb = 2a {from: a, label: \"$a$ has a {a.x}\"}\ns = segment(a, b).a\nl = [a for a in "
         "range(2)]\n");
    EXPECT_EQ(rename(workspace, lineNamed("a"), "v"), std::nullopt);
    EXPECT_EQ(text(), "v = (1, 2) # a\nb = 2v {from: v, label: \"$v$ has a {v.x}\"}\ns = segment(v, b).a\nl = [a for a "
                      "in range(2)]\n");
}

TEST_F(Building, ANameThatWouldChangeTheMeaningIsRefused) {
    const std::string scene = "k = 2\nb = 3k + pi\nl = [k * i for i in range(2)]\nP: k x + y = 1\n";
    open(scene);
    for (const char* name : {"b", "pi", "i", "e1", "x", "for", "two words", "2", ""})
        EXPECT_TRUE(rename(workspace, lineNamed("k"), name)) << name;
    EXPECT_EQ(text(), scene);
}

TEST_F(Building, ACaptionReadsBackAsItWasTyped) {
    const std::string caption = R"(The "length" of $\vec a$ is {length(a)}.)";
    open("a = (3, 4)");
    setWrittenText(workspace, 0, "note", caption);
    frame();
    EXPECT_EQ(writtenText(workspace.latest().evaluation.lines[0], "note"), caption);
    EXPECT_TRUE(workspace.latest().drawing.caption.ends_with(" is 5."));
    setWrittenText(workspace, 0, "note", " ");
    EXPECT_EQ(text(), "a = (3, 4)");
}

TEST_F(Building, DeletingALineTakesWhatIsBuiltOnIt) {
    open("A = point(0, 0)\nB = point(1, 1)\nf(t) = lerp(A, B, t)\nM = f(0.5)\nn = B.x\n");
    removeWithDependents(workspace, std::array{lineNamed("A")});
    EXPECT_EQ(text(), "B = point(1, 1)\nn = B.x\n");
}

TEST_F(Building, AClickOnASpanFindsIt) {
    open("W = span((2, 0, 1), (0, 2, 0))");
    workspace.pointer().hover(at({0.5, 0.5, 0.25}));
    EXPECT_EQ(workspace.pointer().pointedLine(), 0U);
}

TEST_F(Building, EveryHandleHasARingBeforeThePointerComes) {
    open("a = (2, 1)\nb = (0, 1) {locked: true}\nc = a + b\nP = point(-1, 1)");
    const auto rings = workspace.pointer().overlay().rings;
    ASSERT_EQ(rings.size(), 2U);
    EXPECT_EQ(rings[0].pixel, at({2, 1, 0}).pixel);
    EXPECT_EQ(rings[1].pixel, at({-1, 1, 0}).pixel);
}

} // namespace
} // namespace vecscope
