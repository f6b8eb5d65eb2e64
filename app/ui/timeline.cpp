#include "ui/timeline.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

bool hasFrames(const Workspace& workspace) {
    return workspace.latest().evaluation.frameCount > 1 || workspace.follower != nullptr;
}

/// Buttons that go back and on, and then room for a slider. Gives −1, 0 or 1.
int drawSteppers(const char* what, float roomAfter) {
    const bool back = iconButton("back", Icon::Previous, fmt::format("The previous {}", what).c_str());
    ImGui::SameLine(0, 4);
    const bool on = iconButton("on", Icon::Next, fmt::format("The next {}", what).c_str());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1 - roomAfter);
    return back ? -1 : on ? 1 : 0;
}

void drawTime(Workspace& workspace) {
    const double zero = 0;
    const double duration = workspace.latest().duration;
    double time = workspace.request.time.value_or(0);
    if (iconButton("play", workspace.playing ? Icon::Pause : Icon::Play, "Play or pause (P)"))
        workspace.playing = !workspace.playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &zero, &duration, "time %.2f s",
                             ImGuiSliderFlags_AlwaysClamp))
        return;
    workspace.request.time = time;
    workspace.playing = false;
}

void drawSteps(Workspace& workspace) {
    const int last = workspace.latest().evaluation.lastStep;
    auto step = static_cast<int>(std::lround(workspace.stepGoal.value_or(workspace.request.step.value_or(last))));
    const int stride = drawSteppers("step", 0);
    if (ImGui::SliderInt("##step", &step, 1, last, fmt::format("step %d of {}", last).c_str()) || stride != 0)
        workspace.goToStep(step + stride);
}

void drawFrames(Workspace& workspace, const Palette& palette) {
    const auto last = static_cast<int>(workspace.latest().evaluation.frameCount - 1);
    auto frame = static_cast<int>(workspace.request.frame.value_or(last));
    const int stride = drawSteppers("frame", 66);
    if (ImGui::SliderInt("##frame", &frame, 0, last, fmt::format("frame %d of 0 to {}", last).c_str()))
        workspace.request.frame = std::clamp(frame, 0, last);
    if (stride != 0) workspace.stepFrames(stride);
    ImGui::SameLine();
    if (toggleButton("Latest", !workspace.request.frame, "Stay on the newest frame", palette))
        workspace.request.frame.reset();
}

} // namespace

double timelineHeight(const Workspace& workspace) {
    const int rows = (workspace.latest().duration > 0 ? 1 : 0) + (workspace.latest().evaluation.lastStep > 0 ? 1 : 0) +
                     (hasFrames(workspace) ? 1 : 0);
    return rows > 0 ? 8 + 31 * rows : 0;
}

void drawTimeline(Workspace& workspace, const Palette& palette) {
    if (workspace.latest().duration > 0) drawTime(workspace);
    if (workspace.latest().evaluation.lastStep > 0) drawSteps(workspace);
    ImGui::PushID("frames");
    if (hasFrames(workspace)) drawFrames(workspace, palette);
    ImGui::PopID();
}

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
        ImGui::PushClipRect({0, ImGui::GetWindowPos().y},
                            {right - 6, ImGui::GetWindowPos().y + ImGui::GetWindowHeight()}, true);
        ink.draw(hasMessage                 ? workspace.message()
                 : workspace.stages.empty() ? idle
                                            : workspace.stages,
                 baseline,
                 hasMessage                 ? (workspace.messageIsError() ? ink.palette.error : ink.palette.accent)
                 : workspace.stages.empty() ? ink.palette.quiet
                                            : ink.palette.ink);
        ImGui::PopClipRect();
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
    if (ImGui::Combo("##numbers", &mode, "float64\0float32\0fixed\0q16\0"))
        workspace.request.mode = static_cast<NumberMode>(mode);
    tooltip("The arithmetic that the scene is computed in");
}

} // namespace vecscope
