#include "workspace_rig.hpp"

namespace vecscope {
namespace {

using WorkspaceSliders = WorkspaceRig;

TEST_F(WorkspaceSliders, AHeldSliderRewritesItsLiteralAsOneUndoStep) {
    const std::string scene = "turn = 30° {range: (0°, 180°)}\nfixed = 2\n";
    open(scene);
    const std::vector<Slider> sliders = workspace.sliders().inSight();
    ASSERT_EQ(sliders.size(), 1U);
    EXPECT_NEAR(sliders[0].high, 180, 1e-9);

    workspace.sliders().hold(sliders[0].literal);
    for (const double value : {112.345, 7.0, 90.0001}) workspace.sliders().setHeld(value, 1);
    workspace.sliders().letGo();
    EXPECT_EQ(text(), "turn = 90° {range: (0°, 180°)}\nfixed = 2\n");
    workspace.undo();
    EXPECT_EQ(text(), scene);
}

TEST_F(WorkspaceSliders, ACountStopsOnlyAtWholeNumbers) {
    for (const std::string use : {"range(n)", "range(n + 1)", "[(k, 1) for k in range(n)]"}) {
        open("n = 3 {range: (0.5, 9)}\nall = " + use);
        Sliders& sliders = workspace.sliders();
        sliders.nudge(sliders.at(0).value(), 1);
        frame();
        EXPECT_EQ(numberOf("n"), 4) << use;

        sliders.hold(sliders.at(0).value().literal);
        sliders.setHeld(2.2, 0.01);
        sliders.letGo();
        frame();
        EXPECT_EQ(numberOf("n"), 2) << use;

        sliders.setRunning(0, true);
        run(1);
        EXPECT_EQ(numberOf("n"), 4) << use;
        EXPECT_FALSE(workspace.latest().evaluation.hasErrors()) << use;
        sliders.stopAll();
    }
}

TEST_F(WorkspaceSliders, ARunningSliderGoesToAndFroWithinItsRange) {
    open("k = 0.5 {range: (0, 1)}");
    workspace.sliders().setRunning(0, true);
    run(1);
    EXPECT_NEAR(numberOf("k"), 0.75, 0.02);
    run(3);
    EXPECT_NEAR(numberOf("k"), 0.5, 0.02);
    EXPECT_EQ(workspace.nextUpdate(), now);

    workspace.document().replace("k = 0.5");
    run(0.1);
    EXPECT_EQ(text(), "k = 0.5");
    EXPECT_FALSE(workspace.nextUpdate());
}

TEST_F(WorkspaceSliders, WithNoSelectionKeysMoveTheFirstSliderOfTheStep) {
    open("early = 1 {range: (0, 5), step: (1, 1)}\nlate = 4.9 {range: (0, 5), step: 2}");
    for (int i = 0; i < 3; ++i) workspace.nudgeSelection({1, 0});
    frame();
    EXPECT_EQ(numberOf("early"), 1);
    EXPECT_EQ(numberOf("late"), 5);
}

class WorkspaceLesson : public WorkspaceRig {
protected:
    const std::string lesson = "a = (1, 2) {step: 1}\n"
                               "b = (3, 1) {step: 2}\n"
                               "d = dot(a, b) {readout: true, answer: true, step: 2}\n"
                               "c = a + b {step: 3}\n";
    Playback& playback = workspace.playback();

    void SetUp() override { open(lesson); }
};

TEST_F(WorkspaceLesson, AStepIsReachedByAGlideAfterWhichAllIsAtRest) {
    playback.jumpToStep(1);
    workspace.nextStep();
    EXPECT_EQ(playback.step(), 2);
    run(0.3);
    EXPECT_GT(workspace.shown().drawing.step, 1.2);
    EXPECT_LT(workspace.shown().drawing.step, 1.8);
    run(1);
    EXPECT_EQ(workspace.shown().drawing.step, 2);
    EXPECT_FALSE(workspace.nextUpdate());
    EXPECT_FALSE(frame());
}

TEST_F(WorkspaceLesson, GoingOnRevealsTheAnswerBeforeItLeavesTheStep) {
    workspace.setPresenting(true);
    workspace.nextStep();
    run(1);
    EXPECT_TRUE(playback.withholdsAnswer());
    workspace.nextStep();
    run(1);
    EXPECT_EQ(playback.step(), 2);
    EXPECT_FALSE(playback.withholdsAnswer());

    playback.toggleAnswer();
    frame();
    EXPECT_TRUE(playback.withholdsAnswer());
    workspace.nextStep();
    workspace.nextStep();
    EXPECT_EQ(playback.step(), 3);
}

TEST_F(WorkspaceLesson, TheViewHasRoomForAnAnswerBeforeItIsRevealed) {
    workspace.open(Document("a = (1, 2)\nlong = 9 * a {answer: true}\n"));
    workspace.setPresenting(true);
    frame();
    ASSERT_TRUE(playback.withholdsAnswer());
    const glm::dvec2 before = at({9, 18, 0}).pixel;
    workspace.nextStep();
    frame();
    EXPECT_LT(glm::distance(at({9, 18, 0}).pixel, before), 1);
}

TEST_F(WorkspaceLesson, RestartPutsBackTheTextTheStepAndTheView) {
    workspace.setPresenting(true);
    frame();
    workspace.editor().define("a", "(5, 5)");
    playback.jumpToStep(3);
    workspace.views().pan(0, {50, 0});
    frame();
    workspace.restart();
    EXPECT_EQ(text(), lesson);
    EXPECT_EQ(playback.step(), 1);
    EXPECT_FALSE(workspace.views().isSteered());
}

TEST_F(WorkspaceLesson, AnEditThatTakesTheStepAwayMovesToTheLastThatIsLeft) {
    playback.jumpToStep(3);
    workspace.document().replace("a = (1, 2) {step: 1}\nb = (3, 1) {step: 2}\n");
    run(0.05);
    EXPECT_EQ(workspace.shown().drawing.step, 2);
}

using WorkspaceTime = WorkspaceRig;

TEST_F(WorkspaceTime, PlaybackFollowsTheClockAndStartsAgainAtItsEnd) {
    open("figure {duration: 2}\nt = time");
    workspace.playback().setPlaying(true);
    run(2.5);
    EXPECT_NEAR(numberOf("t"), 0.5, 2 * frameSeconds);
    workspace.playback().seek(1.25);
    run(0.1);
    EXPECT_EQ(numberOf("t"), 1.25);
}

TEST_F(WorkspaceTime, AnErrorStaysOutOfThePictureUntilTheTypingPauses) {
    open("a = (1, 2)");
    workspace.document().replace("a = (1, ");
    workspace.snapshots().noteTyping();
    frame();
    EXPECT_TRUE(workspace.latest().evaluation.hasErrors());
    EXPECT_FALSE(workspace.shown().evaluation.hasErrors());
    workspace.update(workspace.nextUpdate().value());
    EXPECT_TRUE(workspace.shown().evaluation.hasErrors());
}

TEST_F(WorkspaceTime, AnErrorMessageGoesWithTheNextEditButAnAlarmOnlyWithTime) {
    Status& status = workspace.status();
    open("a = 1");
    status.complain("wrong");
    run(0.1);
    EXPECT_EQ(status.message(), "wrong");
    workspace.document().replace("a = 2");
    frame();
    EXPECT_EQ(status.message(), "");

    status.raiseAlarm("not saved");
    frame();
    workspace.document().replace("a = 3");
    frame();
    EXPECT_EQ(status.message(), "not saved");
    workspace.update(workspace.nextUpdate().value());
    EXPECT_EQ(status.message(), "");
}

TEST_F(WorkspaceTime, ASceneThatMissesItsDeadlineSaysSoAndIsNotTriedAgain) {
    Workspace hurried(std::make_unique<InPlaceRunner>(std::chrono::milliseconds(0)), typesetter);
    hurried.open(Document("slow = [sum([i * j for j in range(1e5)]) for i in range(1e5)]"));
    EXPECT_TRUE(hurried.status().isError());
    EXPECT_TRUE(hurried.latest().evaluation.lines.empty());
    EXPECT_FALSE(hurried.refresh());
}

} // namespace
} // namespace vecscope
