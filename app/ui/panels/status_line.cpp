#include "ui/panels/status_line.hpp"

namespace vecscope {
namespace {

void drawProgress(const UiContext& context) {
    Snapshots& snapshots = context.workspace.snapshots();
    const auto loaded = snapshots.progress();
    const auto sweep = static_cast<float>(std::fmod(context.platform.host().now() / 2, 1.0));
    ImGui::ProgressBar(loaded.value_or(sweep), {220, 0}, loaded ? "Loading…" : "Working…");
    ImGui::SameLine();
    if (!ImGui::Button("Cancel")) return;
    snapshots.cancel();
    context.workspace.status().say("Cancelled. The next edit tries again.");
}

/// A message that is too long for the line rises above it.
void drawLongMessage(Ink& ink, const std::string& message, Color color, float width) {
    ImGui::SetNextWindowPos({6, ImGui::GetIO().DisplaySize.y - 2}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::Begin("message", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
    ink.item(message, color);
    ImGui::End();
}

void drawStatusText(const UiContext& context, float right, std::string_view stages, std::string_view advice) {
    Ink& ink = context.ink;
    const Status& status = context.workspace.status();
    const glm::dvec2 baseline = fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(0, 17);
    const auto write = [&](std::string_view text, Color color) {
        ink.draw(ink.fitted(text, right - 6 - baseline.x), baseline, color);
        ImGui::Dummy({1, 1});
    };
    if (!status.message().empty() && (status.isError() || status.isFresh() || stages.empty())) {
        const Color color = status.isError() ? ink.palette.error : ink.palette.accent;
        write(status.message(), color);
        if (ink.set(status.message(), Ink::plain)->width > right - 24)
            drawLongMessage(ink, status.message(), color, right - 12);
    } else if (!stages.empty()) {
        write(stages, ink.palette.ink);
    } else {
        write(advice, ink.palette.quiet);
    }
}

} // namespace

void drawStatusLine(const UiContext& context, bool showsEngineTools, std::string_view advice) {
    constexpr float modeWidth = 100;
    constexpr double slowSeconds = 0.25;
    Workspace& workspace = context.workspace;
    const float right = ImGui::GetWindowWidth() - (showsEngineTools ? modeWidth : 0) - 8;
    if (workspace.snapshots().busySeconds() > slowSeconds) drawProgress(context);
    else drawStatusText(context, right, showsEngineTools ? workspace.pointer().stages() : "", advice);
    if (!showsEngineTools) return;

    auto mode = static_cast<int>(workspace.numberMode());
    ImGui::SameLine(right);
    ImGui::SetNextItemWidth(modeWidth);
    if (choose("##numbers", mode, numberModeNames)) workspace.setNumberMode(static_cast<NumberMode>(mode));
    tooltip("The arithmetic that the scene is computed in");
}

} // namespace vecscope
