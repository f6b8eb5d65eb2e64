#include "ui/panels/task_bar.hpp"

#include "notation/tex.hpp"

#include <array>
#include <utility>

namespace vecscope {

TaskBar::TaskBar(const UiContext& context)
    : workspace_(context.workspace), platform_(context.platform), ink_(context.ink) {
    workspace_.views().setTexts({.tasks = false});
}

double TaskBar::height() const {
    const double most = 0.45 * ImGui::GetIO().DisplaySize.y;
    return workspace_.shown().drawing.showsTask() ? std::floor(std::min(height_, most)) : 0;
}

void TaskBar::drawTick(bool isDone, double typeSize, double drop) const {
    const double radius = 0.62 * typeSize;
    const glm::dvec2 middle = fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(radius, radius + drop);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isDone) {
        list.AddCircleFilled(toImGui(middle), static_cast<float>(radius), toImGui(workspace_.theme().named("green")));
        const std::array stroke{toImGui(middle + radius * glm::dvec2(-0.5, 0)),
                                toImGui(middle + radius * glm::dvec2(-0.15, 0.38)),
                                toImGui(middle + radius * glm::dvec2(0.5, -0.38))};
        list.AddPolyline(stroke.data(), static_cast<int>(stroke.size()), toImGui(ink_.palette.panel), 0,
                         static_cast<float>(radius / 4));
    } else {
        list.AddCircle(toImGui(middle), static_cast<float>(radius - 1), toImGui(ink_.palette.quiet), 0, 1.5F);
    }
    ImGui::Dummy(toImGui(glm::dvec2(2 * radius + 3, 2 * radius)));
}

void TaskBar::drawBox(size_t line, size_t index, const AnswerBox& box) {
    std::array<char, 100> text{};
    box.shown.copy(text.data(), text.size() - 1);
    ImGui::PushID(static_cast<int>(index));
    ImGui::SetNextItemWidth(5 * ImGui::GetFontSize());
    // Dear ImGui keeps the text of the box that is being typed in, and gives it back in each frame.
    ImGui::InputText("##answer", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) typing_ = {line, index, text.data()};
    if (ImGui::IsItemDeactivatedAfterEdit() && typing_.line == line && typing_.box == index) typed_ = typing_;
    ImGui::PopID();
    if (!box.inDegrees) return;
    ImGui::SameLine(0, 2);
    ImGui::TextUnformatted("°");
}

void TaskBar::drawGrid(const AnswerGrid& grid, double typeSize) {
    ImGui::PushID(static_cast<int>(grid.line));
    ink_.item(texName(grid.name) + " =", ink_.palette.ink, {TextStyle::Reading::Math, typeSize}, false);
    ImGui::SameLine();
    ImGui::BeginGroup();
    for (size_t i = 0; i < grid.boxes.size(); ++i) {
        if (i % grid.columns > 0) ImGui::SameLine(0, 4);
        drawBox(grid.line, i, grid.boxes[i]);
    }
    ImGui::EndGroup();
    ImGui::SameLine(0, 18);
    ImGui::PopID();
}

void TaskBar::drawTask(size_t index, const Task& task, double typeSize, bool isLast) {
    ImGui::PushID(static_cast<int>(index));
    const TextStyle style{TextStyle::Reading::Label, typeSize, Font::Sans};
    // A matrix in the question pushes its first line down.
    drawTick(task.isDone, typeSize, std::max(ink_.set(task.question, style)->ascent - 0.95 * typeSize, 0.0));
    ImGui::SameLine();
    ImGui::BeginGroup();
    ink_.item(task.question, ink_.palette.ink, style);
    std::string refusal;
    for (const AnswerGrid& grid : workspace_.exercises().gridsOf(task)) {
        drawGrid(grid, typeSize);
        for (const AnswerBox& box : grid.boxes) refusal = refusal.empty() ? box.refusal : refusal;
    }
    const bool showsHint = !task.hint.empty() && openHints_.contains(index);
    if (!task.hint.empty()) {
        if (ImGui::Button(showsHint ? "Hide the hint###hint" : "Hint###hint") && openHints_.erase(index) == 0)
            openHints_.insert(index);
        ImGui::SameLine();
    }
    if (isLast && workspace_.latest().evaluation.drawsFromSeed()) {
        constexpr int largestSeed = 999'999;
        if (ImGui::Button("New numbers")) newSeed_ = std::uniform_int_distribution(2, largestSeed)(seeds_);
        tooltip("Writes another seed into the scene");
        ImGui::SameLine();
    }
    ImGui::Dummy({});
    if (!refusal.empty()) ink_.item(refusal, ink_.palette.error);
    if (showsHint) ink_.item(task.hint, ink_.palette.quiet, {TextStyle::Reading::Label, 0.9 * typeSize, Font::Sans});
    ImGui::EndGroup();
    ImGui::PopID();
}

void TaskBar::draw(const Rect& area) {
    const Ref<Snapshot> snapshot = workspace_.snapshots().shown();
    const auto& tasks = snapshot->drawing.tasks;
    if (!snapshot->drawing.showsTask()) return openHints_.clear();
    beginPanel("tasks", area.origin, glm::max(area.size, 1.0));
    const double typeSize = workspace_.isPresenting() ? std::clamp(std::round(area.size.x / 58), 17.0, 32.0) : 17;
    for (size_t i = 0; i < tasks.size(); ++i) {
        const bool isLast = std::ranges::none_of(std::span(tasks).subspan(i + 1), &Drawing::ShownTask::isShown);
        if (tasks[i].isShown) drawTask(i, tasks[i].task, typeSize, isLast);
    }
    const double needed = std::ceil(ImGui::GetCursorPosY()) + 5;
    ImGui::End();
    const bool hasChanged = std::exchange(height_, needed) != needed || typed_ || newSeed_;
    if (const auto typed = std::exchange(typed_, {})) {
        workspace_.settle();
        workspace_.exercises().type(typed->line, typed->box, typed->text);
    }
    if (const auto seed = std::exchange(newSeed_, {})) workspace_.exercises().setSeed(*seed);
    if (hasChanged) platform_.wakeIn(0);
}

} // namespace vecscope
