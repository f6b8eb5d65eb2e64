#include "workspace_rig.hpp"

#include "workspace/view_text.hpp"

namespace vecscope {
namespace {

class WorkspaceCharts : public WorkspaceRig {
protected:
    const std::string data = "D = [(1990, 1.2e6), (2000, 1.9e6), (2010, 2.4e6), (2020, 3.3e6)]\n";
    PointerTool& pointer = workspace.pointer();

    [[nodiscard]] glm::dvec2 pixelOf(const glm::dvec3& point) { return at(point).pixel; }

    std::optional<size_t> lineAt(const glm::dvec2& pixel) {
        pointer.hover({.pixel = pixel});
        pointer.press({.pixel = pixel});
        pointer.release({.pixel = pixel});
        return workspace.selection().newest();
    }
};

TEST_F(WorkspaceCharts, APointLandsUnderThePointerWhateverTheScales) {
    open(data + "P = point(2005, 1000000)\n");
    const PointerEvent goal = at({2013.3, 2.87e6, 0}, {.alt = true});
    pointer.press(at(placeOf("P")));
    pointer.dragTo(goal);
    frame();
    pointer.release(goal);
    frame();
    EXPECT_LT(glm::distance(pixelOf(placeOf("P")), goal.pixel), 1.5) << text();
}

TEST_F(WorkspaceCharts, SnappingReachesAFewPixelsAlongEachAxis) {
    open("view {scales: (1, 8), x: (-6, 6), y: (-1, 1)}\nP = point(1.5, 0.5)\n");
    const auto draggedTo = [&](const glm::dvec2& pixel) {
        pointer.press(at(placeOf("P")));
        pointer.dragTo({.pixel = pixel});
        frame();
        pointer.release({.pixel = pixel});
        frame();
        return placeOf("P");
    };
    EXPECT_EQ(draggedTo(pixelOf({3, 1, 0}) + glm::dvec2(4, 4)), glm::dvec3(3, 1, 0));
    EXPECT_NE(draggedTo(pixelOf({-2, 1, 0}) + glm::dvec2(0, 14)).y, 1);
}

TEST_F(WorkspaceCharts, ADotIsPickedWithinACircleOfPixels) {
    open(data);
    const glm::dvec2 dot = pixelOf({2010, 2.4e6, 0});
    for (const glm::dvec2 way : {glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
        EXPECT_EQ(lineAt(dot + 6.0 * way), 0U);
        EXPECT_EQ(lineAt(dot + 16.0 * way), std::nullopt);
    }
}

TEST_F(WorkspaceCharts, PanningAndZoomingKeepThePlaceUnderThePointer) {
    open(data);
    const glm::dvec3 place(2000, 1.9e6, 0);
    const glm::dvec2 before = pixelOf(place);
    workspace.views().pan(0, {30, -20});
    workspace.views().zoomAtPixel(0, before + glm::dvec2(30, -20), 0.4);
    EXPECT_LT(glm::distance(pixelOf(place), before + glm::dvec2(30, -20)), 1e-6);
}

TEST_F(WorkspaceCharts, TheWrittenViewKeepsTheScales) {
    open(data);
    workspace.views().zoomAtPixel(0, {300, 200}, 0.7);
    const glm::dvec2 before = pixelOf({2010, 2.4e6, 0});
    open(applied(text(), viewLineEdits(workspace.views())));
    EXPECT_LT(glm::distance(pixelOf({2010, 2.4e6, 0}), before), 1) << text();
}

TEST_F(WorkspaceCharts, ACurveIsPickedWhereverTheViewHasGone) {
    open("y = sin(x)\n");
    workspace.views().pan(0, {-20000, 0});
    frame();
    const double x = workspace.views().viewpoint(0).target.x;
    ASSERT_GT(x, 50);
    EXPECT_EQ(lineAt(pixelOf({x, std::sin(x), 0})), 0U);
    EXPECT_EQ(lineAt(pixelOf({x, std::sin(x) + 0.5, 0})), std::nullopt);
}

TEST_F(WorkspaceCharts, ASurfaceIsPickedOnlyWhereItIsDrawn) {
    open("view {x: (-1, 1), y: (-1, 1), z: (-1, 1), eye: (0, 0, 20), target: (0, 0, 0)}\nz = x y / 4\n");
    EXPECT_EQ(lineAt(pixelOf({0.6, 0.6, 0.09})), 1U);
    EXPECT_EQ(lineAt(pixelOf({2, 2, 1})), std::nullopt);
}

} // namespace
} // namespace vecscope
