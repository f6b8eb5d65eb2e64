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
    if (ImGui::SliderInt("##frame", &frame, 0, last, fmt::format("frame %d (0 to {})", last).c_str()))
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

} // namespace vecscope
