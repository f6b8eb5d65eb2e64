#include "task_report.hpp"

#include "export/page/page_text.hpp"
#include "notation/tex.hpp"

namespace vecscope {
namespace {

JsonObject jsonOfGrid(const AnswerGrid& grid, const Theme& theme) {
    std::vector<JsonObject> boxes;
    for (const AnswerBox& box : grid.boxes) {
        JsonObject& json = boxes.emplace_back();
        json.number("value", box.value).text("shown", box.shown).text("refusal", box.refusal);
        json.truth("inDegrees", box.inDegrees);
    }
    JsonObject json;
    json.number("line", static_cast<double>(grid.line)).text("name", grid.name);
    json.text("symbol", htmlOfTex(texName(grid.name) + " =", theme.ink, theme));
    return json.number("columns", static_cast<double>(grid.columns))
        .truth("isMatrix", grid.isMatrix)
        .list("boxes", boxes);
}

} // namespace

std::vector<JsonObject> tasksOf(Workspace& workspace) {
    const Drawing& drawing = workspace.latest().drawing;
    const Theme& theme = *drawing.theme;
    std::vector<JsonObject> tasks;
    for (const Drawing::ShownTask& shown : drawing.tasks) {
        JsonObject& json = tasks.emplace_back();
        if (!shown.isShown) continue;
        std::vector<JsonObject> grids;
        for (const AnswerGrid& grid : workspace.exercises().gridsOf(shown.task))
            grids.push_back(jsonOfGrid(grid, theme));
        JsonObject content;
        content.text("question", htmlOfLabel(shown.task.question, theme));
        content.text("hint", htmlOfLabel(shown.task.hint, theme));
        json.raw("shown", content.truth("isDone", shown.task.isDone).list("grids", grids).json());
    }
    return tasks;
}

} // namespace vecscope
