#include "ui/panels/timeline.hpp"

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
    const double duration = workspace.latest().duration;
    double time = workspace.request.time.value_or(0);
    if (iconButton("play", workspace.playing ? Icon::Pause : Icon::Play, "Play or pause (P)"))
        workspace.playing = !workspace.playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!numberSlider("##time", time, 0, duration, {}, fmt::format("time {:.2f} s", time))) return;
    workspace.request.time = std::clamp(time, 0.0, duration);
    workspace.playing = false;
}

void drawSteps(Workspace& workspace) {
    const int last = workspace.latest().evaluation.lastStep;
    double step =
        std::min<double>(std::round(workspace.stepGoal.value_or(workspace.request.step.value_or(last))), last);
    const int stride = drawSteppers("step", 0);
    if (numberSlider("##step", step, 1, last, {}, fmt::format("step {} of {}", step, last)) || stride != 0)
        workspace.goToStep(std::round(step) + stride);
}

void drawFrames(Workspace& workspace, const Palette& palette) {
    const auto last = static_cast<double>(workspace.latest().evaluation.frameCount - 1);
    double frame = std::min(static_cast<double>(workspace.request.frame.value_or(SIZE_MAX)), last);
    const int stride = drawSteppers("frame", 66);
    if (numberSlider("##frame", frame, 0, last, {}, fmt::format("frame {} (0 to {})", frame, last)))
        workspace.request.frame = static_cast<size_t>(std::clamp(std::round(frame), 0.0, last));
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
