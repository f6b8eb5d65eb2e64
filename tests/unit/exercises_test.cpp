#include "workspace_rig.hpp"

namespace vecscope {
namespace {

class WorkspaceExercises : public WorkspaceRig {
protected:
    [[nodiscard]] const Task& task() const { return workspace.latest().drawing.tasks.at(0).task; }
    [[nodiscard]] AnswerGrid grid(size_t input = 0) { return workspace.exercises().gridsOf(task()).at(input); }

    void type(size_t input, size_t box, std::string_view typed) {
        workspace.exercises().type(grid(input).line, box, typed);
        frame();
    }

    /// Drags v to just beside a place, and gives the snap's tag.
    std::string dragBeside(const glm::dvec3& goal) {
        PointerEvent end = at(goal);
        end.pixel.x += 3;
        workspace.pointer().press(at(placeOf("v")));
        workspace.pointer().dragTo(end);
        frame();
        const auto snap = workspace.pointer().overlay().snap;
        workspace.pointer().release(end);
        frame();
        return snap ? snap->text : "";
    }
};

TEST_F(WorkspaceExercises, TypingRewritesOneNumberAndKeepsEveryDigit) {
    open("_B = [[1, 0], [0, 1]] # mine\nturn = 0°\n"
         "task(\"?\", _B == [[1, 0], [-1 / 3, 1]] and approx(turn, 30°), input: [_B, turn])");
    EXPECT_EQ(grid().name, "B");
    EXPECT_EQ(grid().columns, 2U);
    type(0, 2, " -1/3 ");
    EXPECT_FALSE(task().isDone);
    for (const char* angle : {"30", "30°", "asin(1/2)"}) {
        type(1, 0, angle);
        EXPECT_TRUE(text().starts_with("_B = [[1, 0], [-0.3333333333333333, 1]] # mine\nturn = 30°\n")) << text();
        EXPECT_TRUE(task().isDone);
    }
}

TEST_F(WorkspaceExercises, ABoxTakesOnlyANumber) {
    const std::string scene = "secret = 5\nd = 0\ntask(\"?\", d == secret, input: d)";
    open(scene);
    for (const char* typed :
         {"", "secret", "1,5", "(1, 2)", "1/0", "inf", "5 {hidden: true}", "5\nx = 1", "10 // 2", "1 2", "(5"}) {
        type(0, 0, typed);
        EXPECT_EQ(text(), scene) << typed;
        EXPECT_FALSE(grid().boxes[0].refusal.empty()) << typed;
    }
    type(0, 0, "sqrt(25)");
    EXPECT_TRUE(task().isDone);
    EXPECT_EQ(grid().boxes[0].refusal, "");
}

TEST_F(WorkspaceExercises, WhileATaskShowsADragSnapsOnlyToWholeNumbers) {
    const std::string scene = "view {fit: aabb((-3, -3), (3, 3))}\nA = [[2, 1], [1, 2]] {step: (1, 1)}\nv = (2, 0)\n";
    open(scene + "A * v {step: 2}");
    EXPECT_NE(dragBeside({1.5, 1.5, 0}).find("eigenvector"), std::string::npos);

    open(scene + "task(\"?\", angle(v, A * v) < 0.01°) {step: 2}");
    EXPECT_EQ(dragBeside({1.5, 1.5, 0}), "");
    EXPECT_FALSE(task().isDone);
    EXPECT_EQ(dragBeside({-2, -2, 0}).find("eigenvector"), std::string::npos);
    EXPECT_TRUE(task().isDone);

    open("view {fit: aabb((-3, -3), (3, 3))}\n_A = [[2, 1], [1, 2]]\nv = (2, 0)\n"
         "task(\"?\", _A * v == 3 * v) {step: (1, 1)}\n_A * v {step: 2}");
    EXPECT_EQ(dragBeside({1.5, 1.5, 0}), "");
}

TEST_F(WorkspaceExercises, AStudentsAnswerWaitsForItsTask) {
    workspace.makeAnswersAwaitTasks();
    open("d = 0\ntask(\"?\", d == 5, input: d) {step: 1}\n(5, 0) {answer: true, step: 1, note: \"Five.\"}");
    EXPECT_EQ(workspace.latest().drawing.caption, "");
    EXPECT_FALSE(workspace.playback().withholdsAnswer());
    type(0, 0, "5");
    EXPECT_EQ(workspace.latest().drawing.caption, "Five.");
}

TEST_F(WorkspaceExercises, ANewSeedReachesEveryLineThatDraws) {
    open("draw() = random_integer(1, 1000000)\nn = draw()\n");
    const double first = numberOf("n");
    workspace.exercises().setSeed(2);
    frame();
    EXPECT_NE(numberOf("n"), first);
    workspace.exercises().setSeed(1);
    frame();
    EXPECT_EQ(numberOf("n"), first);
    EXPECT_TRUE(text().ends_with("n = draw()\nseed = 1\n")) << text();
}

} // namespace
} // namespace vecscope
