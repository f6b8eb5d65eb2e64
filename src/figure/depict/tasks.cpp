#include "figure/depict/tasks.hpp"

#include "eval/builtin.hpp"

#include <algorithm>

namespace vecscope {
namespace {

void addTasksOfLine(const Evaluation& evaluation, const Line& line, Drawing& drawing) {
    constexpr size_t mostTasks = 100;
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
        shown.firstStep = item.firstStep;
        shown.isShown = drawing.isInSight(item) && !line.style->hidden.forItem(i).value_or(false);
    }
}

} // namespace

void addTasks(const Evaluation& evaluation, Drawing& drawing) {
    for (const Line& line : evaluation.lines) {
        if (line.value() != nullptr) addTasksOfLine(evaluation, line, drawing);
    }
}

} // namespace vecscope
