#include "workspace_rig.hpp"

#include <random>

namespace vecscope {
namespace {

class WorkspacePointer : public WorkspaceRig {
protected:
    /// x runs to the right and z up, so a free drag stays in the plane y = 0.
    const std::string scene = "view {eye: (0, -12, 0), target: (0, 0, 0)}\n"
                              "a =  (2, 0, 1)  # the one to drag\n"
                              "b = (-1.50, 0, 2.0)\n";
    PointerTool& pointer = workspace.pointer();

    void SetUp() override { open(scene); }

    void drag(const PointerEvent& from, const PointerEvent& to) {
        pointer.press(from);
        pointer.dragTo(to);
        frame();
        pointer.release(to);
        frame();
    }
    void click(const PointerEvent& event) { drag(event, event); }
};

TEST_F(WorkspacePointer, AHandleLandsUnderThePointerAndEachDragIsOneUndoStep) {
    std::mt19937 random(1);
    std::uniform_real_distribution coordinate(0.5, 2.5);
    for (int i = 0; i < 10; ++i) {
        const glm::dvec3 goal(coordinate(random), 0, -coordinate(random));
        pointer.press(at({2, 0, 1}));
        for (const glm::dvec3& point : {goal / 2.0, goal}) {
            pointer.dragTo(at(point, {.alt = true}));
            frame();
        }
        pointer.release(at(goal));
        EXPECT_LT(glm::distance(placeOf("a"), goal), 0.02);
        EXPECT_TRUE(text().ends_with(")  # the one to drag\nb = (-1.50, 0, 2.0)\n")) << text();
        workspace.undo();
        frame();
        ASSERT_EQ(text(), scene);
    }
}

TEST_F(WorkspacePointer, AHandleSnapsAndSaysToWhatUnlessAltIsHeld) {
    const glm::dvec3 nearlyPerpendicular(1.64, 0, 1.2);
    pointer.press(at({2, 0, 1}));
    pointer.dragTo(at(nearlyPerpendicular));
    frame();
    EXPECT_NEAR(glm::dot(placeOf("a"), placeOf("b")), 0, 1e-9);
    EXPECT_EQ(pointer.overlay().snap.value().text, "perpendicular to b");

    pointer.dragTo(at(nearlyPerpendicular, {.alt = true}));
    frame();
    EXPECT_GT(std::abs(glm::dot(placeOf("a"), placeOf("b"))), 0.03);
    EXPECT_FALSE(pointer.overlay().snap);
}

TEST_F(WorkspacePointer, AKeyConfinesADragAndEscapeTakesItBack) {
    const PointerEvent goal = at({0.6, 0, -1.7}, {.alt = true});
    pointer.press(at({2, 0, 1}));
    pointer.dragTo(goal);
    pointer.handleKey({Key::Z});
    frame();
    EXPECT_EQ(placeOf("a").x, 2);
    EXPECT_NEAR(placeOf("a").z, -1.7, 0.1);

    pointer.handleKey({Key::Escape});
    pointer.dragTo(goal);
    pointer.release(goal);
    EXPECT_EQ(text(), scene);
    EXPECT_FALSE(workspace.document().canUndo());
}

TEST_F(WorkspacePointer, AFingerReachesAHandleThatAMouseMisses) {
    PointerEvent beside = at({2, 0, 1});
    beside.pixel.y += 18;
    pointer.hover(beside);
    EXPECT_FALSE(pointer.isOverHandle());

    beside.isTouch = true;
    drag(beside, {.pixel = beside.pixel + glm::dvec2(0, 100), .isTouch = true});
    EXPECT_LT(placeOf("a").z, 0.5);
}

TEST_F(WorkspacePointer, ClicksSelectAndTheReadoutsFollow) {
    click(at({2, 0, 1}));
    click(at({-1.5, 0, 2}, {.shift = true}));
    EXPECT_EQ(workspace.selection().keys(), (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(workspace.latest().readouts.at(0).expression, "dot(a, b)");
    EXPECT_EQ(text(), scene);

    click(at({2, 0, -2}));
    EXPECT_TRUE(workspace.selection().keys().empty());
}

TEST_F(WorkspacePointer, ADragOnNothingOrbitsAndTheWheelZoomsAboutThePointer) {
    const glm::dvec3 empty(2, 0, -2);
    const PointerEvent before = at(empty);
    pointer.scroll(before, {0, 3});
    EXPECT_LT(workspace.views().viewpoint(0).distance, 9);
    EXPECT_LT(glm::distance(at(empty).pixel, before.pixel), 1e-6);

    const double yaw = workspace.views().viewpoint(0).yaw;
    drag(before, {.pixel = before.pixel + glm::dvec2(60, 0)});
    EXPECT_LT(workspace.views().viewpoint(0).yaw, yaw - 0.2);
    EXPECT_EQ(text(), scene);
}

TEST_F(WorkspacePointer, KeysMoveAHandleAlongEachAxisOfTheScreen) {
    const HandleId tip = handlesInSight(workspace.views()).at(0).id;
    for (const auto& [onScreen, inWorld] : {std::pair(glm::dvec3(1, 0, 0), glm::dvec3(1, 0, 0)),
                                            {glm::dvec3(0, -1, 0), glm::dvec3(0, 0, 1)},
                                            {glm::dvec3(0, 0, 1), glm::dvec3(0, -1, 0)}}) {
        const glm::dvec3 before = placeOf("a");
        workspace.nudge(tip, onScreen);
        frame();
        EXPECT_GT(glm::dot(glm::normalize(placeOf("a") - before), inWorld), 0.99);
    }
}

TEST_F(WorkspacePointer, OpeningASceneEndsADragThatWouldWriteTheOldOneBack) {
    pointer.press(at({2, 0, 1}));
    pointer.dragTo(at({1, 0, -1}));
    open("c = (1, 1, 1)");
    pointer.dragTo(at({1, 0, -2}));
    EXPECT_EQ(text(), "c = (1, 1, 1)");
}

TEST_F(WorkspacePointer, AFrozenRayHitsWhatWasClicked) {
    open("view {eye: (0, -12, 0), target: (0, 0, 0)}\nball = sphere((1, 0, 1), 1)");
    pointer.setRayMode(true);
    click(at({1, 0, 1}));
    workspace.editor().addLines("entry = picked.point");
    frame();
    const glm::dvec3 towardsTheEye = glm::normalize(glm::dvec3(-1, -12, -1));
    EXPECT_LT(glm::distance(placeOf("entry"), glm::dvec3(1, 0, 1) + towardsTheEye), 0.01) << text();
}

} // namespace
} // namespace vecscope
