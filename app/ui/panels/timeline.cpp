#include "ui/panels/timeline.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

bool hasFrames(Workspace& workspace) {
    return workspace.playback().lastFrame() > 0 || workspace.reloader().isFollowing();
}

/// Buttons that go back and on, and then room for a slider. Gives −1, 0 or 1.
int drawSteppers(const char* what, float roomAfter) {
    int stride = 0;
    if (iconButton("back", Icon::Previous, fmt::format("The previous {}", what).c_str())) stride = -1;
    ImGui::SameLine(0, 4);
    if (iconButton("on", Icon::Next, fmt::format("The next {}", what).c_str())) stride = 1;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1 - roomAfter);
    return stride;
}

void drawTimeRow(Playback& playback) {
    double time = playback.time();
    if (iconButton("play", playback.isPlaying() ? Icon::Pause : Icon::Play, "Play or pause (P)"))
        playback.setPlaying(!playback.isPlaying());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (numberSlider("##time", time, 0, playback.duration(), {}, fmt::format("time {:.2f} s", time)))
        playback.seek(time);
}

void drawStepRow(Playback& playback) {
    const double last = playback.lastStep();
    double step = playback.step();
    const int stride = drawSteppers("step", 0);
    if (numberSlider("##step", step, 1, last, {}, fmt::format("step {} of {}", step, last)) || stride != 0)
        playback.goToStep(static_cast<int>(std::clamp(std::round(step), 1.0, last)) + stride);
}

void drawFrameRow(Playback& playback, const Palette& palette) {
    const auto last = static_cast<double>(playback.lastFrame());
    auto frame = static_cast<double>(playback.frame());
    const int stride = drawSteppers("frame", 66);
    if (numberSlider("##frame", frame, 0, last, {}, fmt::format("frame {} (0 to {})", frame, last)))
        playback.goToFrame(static_cast<size_t>(std::clamp(std::round(frame), 0.0, last)));
    if (stride != 0) playback.stepFrames(stride);
    ImGui::SameLine();
    if (toggleButton("Latest", !playback.moment().frame, "Stay on the newest frame", palette))
        playback.followNewestFrame();
}

} // namespace

double timelineHeight(Workspace& workspace) {
    const Playback& playback = workspace.playback();
    const std::array hasRow{playback.duration() > 0, playback.lastStep() > 0, hasFrames(workspace)};
    const auto rows = static_cast<double>(std::ranges::count(hasRow, true));
    return rows > 0 ? 8 + 31 * rows : 0;
}

void drawTimeline(const UiContext& context) {
    Playback& playback = context.workspace.playback();
    if (playback.duration() > 0) drawTimeRow(playback);
    if (playback.lastStep() > 0) drawStepRow(playback);
    ImGui::PushID("frames");
    if (hasFrames(context.workspace)) drawFrameRow(playback, context.ink.palette);
    ImGui::PopID();
}

} // namespace vecscope
