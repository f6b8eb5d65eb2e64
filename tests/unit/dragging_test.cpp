#include "figure/interact/snapping.hpp"
#include "scenes.hpp"

#include <fmt/format.h>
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

/// Each handle of the scene's first drawn line, as "name x y z" with its place in the world.
std::vector<std::string> handlesIn(const std::string& text) {
    const Snapshot snapshot = snapshotOf(text);
    std::vector<std::string> found;
    for (const Handle& handle : snapshot.drawing.items.at(0).layer->handles) {
        const glm::dvec3 place = handle.isRadius ? handle.worldFromNumbers[3] : handle.position();
        found.push_back(fmt::format("{} {:g} {:g} {:g}", handle.name, place.x + 0.0, place.y + 0.0, place.z + 0.0));
    }
    return found;
}

TEST(Handles, StandWhereTheirArgumentsLie) {
    // A radius is listed at the centre that it is measured from.
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"(1, 2) {from: (3, 0)}", {"tip 4 2 0", "tail 3 0 0"}},
        {"2 * vec2(1, 2)", {"tip 2 4 0"}},
        {"translate((5, 0, 0)) * point(y: 2, x: 1)", {"point 6 2 0"}},
        {"mat2((1, 2), (3, 4))", {"column 1 1 2 0", "column 2 3 4 0"}},
        {"[[1, 2], [3, 4]]", {"column 1 1 3 0", "column 2 2 4 0"}},
        {"[1 2; 3 4]", {"column 1 1 3 0", "column 2 2 4 0"}},
        {"[1; 2]", {"tip 1 2 0"}},
        {"[2 0; 0 2] ⟨1, 2⟩", {"tip 2 4 0"}},
        {"ray((1, 0, 0), (0, 2, 0))", {"origin 1 0 0", "direction 1 2 0"}},
        {"plane(normal: (0, 0, 1), point: (1, 1, 1))", {"normal 1 1 2", "point 1 1 1"}},
        {"obb((1, 1, 1), (2, 1, 1), quat(0, 0, 0, 1))", {"center 1 1 1", "corner -1 0 2"}},
        {"sphere((1, 2, 3), 2)", {"center 1 2 3", "radius 1 2 3"}},
        {"cylinder((0, 0, 0), (0, 0, 4), 1)", {"a 0 0 0", "b 0 0 4", "radius 0 0 2"}},
        {"cone((0, 0, 4), (0, 0, 1), 1)", {"apex 0 0 4", "base 0 0 1", "radius 0 0 1"}},
        {"circle((1, 0), 2, (1, 0, 0))", {"center 1 0 0", "radius 1 0 0", "normal 2 0 0"}},
        {"particle((1, 1), (2, 0), radius: 1)", {"position 1 1 0", "velocity 3 1 0", "radius 1 1 0"}},
        {"parallelogram((1, 0), (0, 1)) {from: (2, 2)}", {"a 3 2 0", "b 2 3 0", "tail 2 2 0"}},
        {"signed_angle((1, 0), (0, 1), (0, 0, 1))", {"a 1 0 0", "b 0 1 0"}},
        {"rotation((0, 1, 0), 1)", {"axis 0 1 0"}},
        {"closest(segment((0, 0), (4, 0)), (1, 2))", {"p 1 2 0"}},
        {"cross((1, 0, 0), (0, 1, 0))", {}},
        {"sphere((1, 2, 3), 2) {locked: true}", {}},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(handlesIn(text), expected) << text;
}

TEST(Dragging, RewritesOnlyTheNumbersThatMoved) {
    EXPECT_EQ(drop("a = ( 1.50 ,2.5f )  # mine\r\nb = 3", {1.5, -1.5, 0}, Projection::Flat, {0, 0}).text,
              "a = ( 1.50 ,-1.5f )  # mine\r\nb = 3");
}

TEST(Dragging, AnEntryThatTurnsNegativeStaysAnEntry) {
    EXPECT_EQ(drop("A = [1 2; 0 1]", {-1, -2, 0}, Projection::Flat).text, "A = [-1 2; -2 1]");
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
