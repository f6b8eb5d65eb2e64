#include "language/edits.hpp"
#include "notation/format.hpp"
#include "scenes.hpp"
#include "workspace/building/add_menu.hpp"

#include <gtest/gtest.h>

namespace vecscope {
namespace {

Request requestFor(std::string text) {
    Request request{share(Source{"test", std::move(text), {}})};
    request.theme = "light";
    return request;
}

TEST(AddMenu, EveryEntryWorksOnAnEmptySceneAndWhenRepeated) {
    for (const Addable& addable : addables()) {
        const std::string once = linesFor(addable, snapshotOf("")).text;
        const Snapshot twice = snapshotOf(once + linesFor(addable, snapshotOf(once)).text);
        for (const Diagnostic& diagnostic : twice.diagnostics)
            ADD_FAILURE() << twice.request.source->text << diagnostic.message;
        EXPECT_GE(twice.evaluation.lines.size(), 2U) << addable.title;
    }
}

TEST(Snapshot, TwoSelectedVectorsShowAllThatRelatesThem) {
    const Snapshot snapshot = snapshotOf("a = (2, 0, 0)\nb = (1, 1, 0)", {"a", "b"});
    std::vector<std::string> shown;
    for (const Readout& readout : snapshot.readouts)
        shown.push_back(readout.title + " " + formatValue(readout.value, {}));
    EXPECT_EQ(shown, (std::vector<std::string>{"Dot product 2", "Angle 0.7854 (45°)", "Cross product (0, 0, 2)",
                                               "Projection (1, 1, 0)"}));
}

TEST(Snapshot, AnEditLeavesAnUnrelatedListUnevaluatedAndUndrawn) {
    const std::string list = "\ncloud = random_vectors(5000, 1)\nb = 2 * a";
    SnapshotMaker maker;
    EvaluationControl unwatched;
    const Snapshot before = maker.make(requestFor("a = (1, 2, 3)" + list), unwatched);
    const Snapshot after = maker.make(requestFor("a = (1.25, 2, 3)" + list), unwatched);
    EXPECT_EQ(before.evaluation.lines[1].outcome, after.evaluation.lines[1].outcome);
    EXPECT_EQ(before.drawing.items[1].layer, after.drawing.items[1].layer);
    EXPECT_EQ(std::get<Vector>(valueIn(after, "b"))[0], 2.5);
}

TEST(Snapshot, SaysWhereFloat32Parts) {
    const Snapshot snapshot = snapshotOf(
        "h = intersect(ray((1.00000002, 0, 1), (0, 0, -1)), triangle((0, 0, 0), (1, 0, 0), (0, 1, 0)))", {"h"});
    const Disagreement disagreement = snapshot.readouts.at(0).disagreement.value_or(Disagreement());
    EXPECT_EQ(disagreement.summary, "In float32 this is a hit, not a miss.");
    EXPECT_TRUE(disagreement.otherStep && disagreement.otherStep->passed);
}

TEST(Snapshot, AnAnswerIsKeptBackUntilItsStepIsRevealed) {
    Request request = requestFor(
        "a = (1, 2) {step: 1, note: \"Why?\"}\nb = 2 * a {step: 1, answer: true, readout: true, note: \"Because.\"}");
    request.revealed = 0;
    EvaluationControl unwatched;
    const Drawing hidden = SnapshotMaker().make(request, unwatched).drawing;
    EXPECT_EQ(hidden.caption, "Why?");
    EXPECT_EQ(hidden.items.size(), 1U);
    EXPECT_TRUE(hidden.withholdsAnswer && hidden.readouts.at(0).markup.ends_with("$?$"));
    request.revealed = 1;
    const Drawing shown = SnapshotMaker().make(request, unwatched).drawing;
    EXPECT_EQ(shown.caption, "Why? Because.");
    EXPECT_EQ(shown.items.size(), 2U);
}

TEST(Snapshot, AProductGlidesFromTheIdentityWithoutShrinking) {
    Request request = requestFor("[[-1, 0], [0, -1]] * (2, 0) {step: 2}");
    request.step = 1.5;
    EvaluationControl unwatched;
    const glm::dvec3 tip =
        SnapshotMaker().make(request, unwatched).drawing.items.at(0).layer->primitives.arrows.at(0).to;
    EXPECT_NEAR(tip.x, 0, 1e-12);
    EXPECT_NEAR(std::abs(tip.y), 2, 1e-12);
}

} // namespace
} // namespace vecscope
