#include "figure/interact/snapping.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

#include <random>

namespace vecscope {
namespace {

struct Dropped {
    std::string text;
    std::string snap;
};

Lens lensFor(Projection projection) {
    Viewpoint viewpoint;
    viewpoint.projection = projection;
    viewpoint.distance = 16;
    return {viewpoint, {{0, 0}, {800, 600}}};
}

/// Drags a handle of the first line to where `goal` shows, but `missPx` off it.
Dropped drop(const std::string& text, const glm::dvec3& goal, Projection projection, const glm::dvec2& missPx = {2, -2},
             size_t index = 0, const Confinement& confinement = {}) {
    const Snapshot snapshot = snapshotOf(text);
    const Lens lens = lensFor(projection);
    const Handle handle = snapshot.drawing.items.at(0).layer->handles.at(index);
    const Drag drag(handle, snapshot.request.source, snapshot.evaluation.lines[0].offset, lens,
                    lens.toPixel(handle.position()));
    const glm::dvec3 numbers = drag.numbersAt(lens.toPixel(goal) + missPx, confinement);
    const auto snap = Snapper(snapshot.evaluation, snapshot.drawing, 0, handle).near(drag, numbers, confinement);
    return {drag.textWith(snap ? snap->numbers : numbers, snap.has_value()), snap ? snap->name : ""};
}

bool holds(const std::string& text, const std::string& test) {
    return std::get<bool>(valueIn(snapshotOf(text + "\nclaim = " + test), "claim"));
}

TEST(Dragging, RewritesOnlyTheNumbersThatMoved) {
    EXPECT_EQ(drop("a = ( 1.50 ,2.5f )  # mine\r\nb = 3", {1.5, -1.5, 0}, Projection::Flat, {0, 0}).text,
              "a = ( 1.50 ,-1.5f )  # mine\r\nb = 3");
}

TEST(Dragging, AHandleStaysUnderTheMouse) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> coordinate(-2.5, 2.5);
    const Lens lens = lensFor(Projection::Perspective);
    for (int i = 0; i < 20; ++i) {
        const glm::dvec3 goal{coordinate(random), coordinate(random), coordinate(random)};
        const Dropped dropped = drop("p = point(1, 2, 0.5)", goal, Projection::Perspective, {0, 0});
        const glm::dvec3 landed = std::get<Point>(valueIn(snapshotOf(dropped.text), "p")).position;
        EXPECT_LT(glm::distance(lens.toPixel(landed), lens.toPixel(goal)), dropped.snap.empty() ? 1.5 : 8)
            << dropped.text;
    }
}

TEST(Snapping, LandsOnWholeNumbers) {
    const Dropped dropped = drop("a = (0.5, 0.5)", {2, -1, 0}, Projection::Flat);
    EXPECT_EQ(dropped.text, "a = (2, -1)");
    EXPECT_EQ(dropped.snap, "whole numbers");
}

TEST(Snapping, LeavesAnOrdinaryPlaceAlone) {
    EXPECT_EQ(drop("a = (0.5, 0.5)\nb = (3, 1)", {-1.5, 2.5, 0}, Projection::Flat).snap, "");
}

TEST(Snapping, ParallelAndPerpendicularAreExact) {
    const std::string scene = "a = (0.5, 0.5)\nb = (2.3, 0.7)";
    const Dropped along = drop(scene, {1.61, 0.49, 0}, Projection::Flat);
    EXPECT_EQ(along.snap, "parallel to b");
    EXPECT_TRUE(holds(along.text, "span(a, b).dimension == 1")) << along.text;
    const Dropped across = drop(scene, {-0.49, 1.61, 0}, Projection::Flat);
    EXPECT_EQ(across.snap, "perpendicular to b");
    EXPECT_TRUE(holds(across.text, "abs(dot(a, b)) < 1e-15")) << across.text;
    EXPECT_LT(across.text.size(), scene.size() + 8) << "the numbers should stay short: " << across.text;
}

TEST(Snapping, FallsIntoASpanInSpace) {
    const Dropped dropped = drop("c = (0.4, 1.3, 2)\na = (2, 0.3, 0.2)\nb = (0.4, 2, 0.5)", {0.4, 1.3, 0.336},
                                 Projection::Perspective, {0, 1}, 0, {{0, 0, 1}});
    EXPECT_EQ(dropped.snap, "in the span of a and b");
    EXPECT_TRUE(holds(dropped.text, "span(a, b, c).dimension == 2 and c.x == 0.4 and c.y == 1.3")) << dropped.text;
}

TEST(Snapping, FindsAnIrrationalEigenvector) {
    const Dropped dropped =
        drop("v = (0.5, -1)\nA = [[1, 1], [1, 0]] {hidden: true}", {2.427, 1.5, 0}, Projection::Flat);
    EXPECT_EQ(dropped.snap, "an eigenvector of A, with λ = 1.618");
    EXPECT_TRUE(holds(dropped.text, "span(v, A * v).dimension == 1")) << dropped.text;
}

TEST(Snapping, AColumnCanMakeItsMatrixSingular) {
    const Dropped dropped = drop("A = [[1.2, -1], [0.7, 1]]", {2.4, 1.4, 0}, Projection::Flat, {2, -2}, 1);
    EXPECT_EQ(dropped.snap, "parallel to column 1");
    EXPECT_TRUE(holds(dropped.text, "det(A) == 0")) << dropped.text;
}

TEST(Snapping, IgnoresWhatFollowsTheDraggedLine) {
    EXPECT_EQ(drop("a = (1.5, 1.5)\nb = 2 * a\nc = -b", {1.45, 1.5, 0}, Projection::Flat).snap, "");
}

} // namespace
} // namespace vecscope
