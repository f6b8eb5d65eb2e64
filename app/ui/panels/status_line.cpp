#include "ui/panels/status_line.hpp"

namespace vecscope {

void drawStatusLine(Workspace& workspace, Ink& ink) {
    constexpr float modeWidth = 100;
    const glm::dvec2 baseline = fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(0, 17);
    const float right = ImGui::GetWindowWidth() - modeWidth - 8;
    if (workspace.worker.busyFor() > 0.25) {
        const float progress = workspace.worker.progress();
        ImGui::ProgressBar(progress >= 0 ? progress : static_cast<float>(std::fmod(glfwGetTime() / 2, 1.0)), {220, 0},
                           progress >= 0 ? "Loading…" : "Working…");
        ImGui::SameLine();
        if (ImGui::Button("Cancel")) {
            workspace.worker.cancel();
            workspace.say("Cancelled. The next edit tries again.");
        }
    } else {
        const bool hasMessage = !workspace.message().empty() &&
                                (workspace.messageIsError() || workspace.stages.empty() || workspace.messageIsFresh());
        const std::string_view idle =
            "Drag to orbit · right-drag to pan · scroll to zoom · drag a tip, a corner or a label to move it";
        const std::string_view text = hasMessage                 ? workspace.message()
                                      : workspace.stages.empty() ? idle
                                                                 : workspace.stages;
        ink.draw(ink.fitted(text, right - 6 - baseline.x), baseline,
                 hasMessage                 ? (workspace.messageIsError() ? ink.palette.error : ink.palette.accent)
                 : workspace.stages.empty() ? ink.palette.quiet
                                            : ink.palette.ink);
        ImGui::Dummy({1, 1});
        // A message that is too long for the line rises above it.
        if (hasMessage && ink.set(workspace.message(), Ink::plain)->width > right - 24) {
            const ImVec2 room = ImGui::GetIO().DisplaySize;
            ImGui::SetNextWindowPos({6, room.y - 2}, ImGuiCond_Always, {0, 1});
            ImGui::SetNextWindowSize({right - 12, 0});
            ImGui::Begin("message", nullptr,
                         ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
            ink.item(workspace.message(), workspace.messageIsError() ? ink.palette.error : ink.palette.accent);
            ImGui::End();
        }
    }
    auto mode = static_cast<int>(workspace.request.mode);
    ImGui::SameLine(right);
    ImGui::SetNextItemWidth(modeWidth);
    if (choose("##numbers", mode, numberModeNames)) workspace.request.mode = static_cast<NumberMode>(mode);
    tooltip("The arithmetic that the scene is computed in");
}

} // namespace vecscope
