#include "figure/depict/tasks.hpp"

#include "eval/builtin.hpp"
#include "figure/depict/caption.hpp"

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

void addTasksOfLine(const Evaluation& evaluation, size_t index, Drawing& drawing) {
    constexpr size_t mostTasks = 100;
    const Line& line = evaluation.lines[index];
    // A line that only names other tasks, such as [a, b], does not set them again.
    const auto mayMakeTask = [&](const Reference& reference) {
        return reference.isCall &&
               (evaluation.functionLines.contains(reference.name) ||
                std::ranges::count(builtinsNamed(reference.name), Builtin::Kind::Task, &Builtin::kind) > 0);
    };
    const auto* list = referred<List>(*line.value());
    // A list of anything else may be long, and is told by its first item.
    for (size_t i = 0; i < (list != nullptr ? list->size() : 1); ++i) {
        const Value value = list != nullptr ? (*list)[i] : *line.value();
        const auto* task = recordIn<Task>(value);
        if (task == nullptr || std::ranges::none_of(line.statement->valueReferences, mayMakeTask)) return;
        if (drawing.tasks.size() == mostTasks)
            return drawing.warn(line, "this task is left out: a scene has a limit of 100 tasks");
        const Drawing::Item item = itemFor(line, drawing);
        Drawing::ShownTask& shown = drawing.tasks.emplace_back();
        shown.task = *task;
        shown.task.question = withThemeColors(task->question, *drawing.theme);
        shown.task.hint = withThemeColors(task->hint, *drawing.theme);
        shown.line = index;
        shown.firstStep = item.firstStep;
        shown.isShown = drawing.isInSight(item) && !line.style->hidden.forItem(i).value_or(false);
    }
}

} // namespace

void addTasks(const Evaluation& evaluation, Drawing& drawing) {
    for (size_t index = 0; index < evaluation.lines.size(); ++index) {
        if (evaluation.lines[index].value() != nullptr) addTasksOfLine(evaluation, index, drawing);
    }
}

void makeRoomForTasks(const std::map<std::string, Color, std::less<>>& symbolColors, Drawing& drawing) {
    for (Drawing::ShownTask& shown : drawing.tasks) {
        for (std::string* text : {&shown.task.question, &shown.task.hint})
            *text = withSymbolColors(*text, symbolColors);
    }
    std::erase_if(drawing.readouts, [](const Drawing::Readout& readout) { return !readout.isShown; });
    std::erase_if(drawing.captions, [&](const auto& entry) { return entry.first != std::round(drawing.step); });
    drawing.showsTasksAlone = drawing.items.empty() && drawing.workings.empty();
    if (!drawing.showsTasksAlone) return;
    for (PaneSettings& pane : drawing.panes) pane.grid = pane.axes = false;
}

} // namespace vecscope
