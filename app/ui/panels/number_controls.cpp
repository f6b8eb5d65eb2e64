#include "ui/panels/number_controls.hpp"

#include "notation/tex.hpp"

namespace vecscope {
namespace {

/// How much a cell's number changes for each pixel of a drag.
double paceOf(const LiteralNumber& number) {
    const double size = std::abs(number.value);
    if (number.inDegrees) return 0.5;
    if (size >= 100) return size / 200;
    if (size != 0 && size < 1e-3) return size / 100;
    return 0.02;
}

/// Passes on what the user has done with the last control. `changedTo` is its new value, if it has one.
void editWhileHeld(Workspace& workspace, Span literal, std::optional<double> changedTo, double pace) {
    Sliders& sliders = workspace.sliders();
    if (ImGui::IsItemActivated()) sliders.hold(literal);
    if (changedTo) {
        // A number that is dragged is rounded to its pace. One that is typed keeps its digits.
        const double lastDigit = std::max(std::abs(*changedTo), 1e-280) * 1e-14;
        sliders.setHeld(*changedTo, ImGui::IsMouseDown(ImGuiMouseButton_Left) ? pace : lastDigit);
    }
    if (!ImGui::IsItemDeactivated()) return;
    // Another control may have taken hold of its own number earlier in this frame.
    if (ImGui::IsAnyItemActive()) workspace.document().endGesture();
    else sliders.letGo();
}

} // namespace

void drawNumberCell(Workspace& workspace, const Line& line, const LiteralNumber& number, float width) {
    double value = number.value;
    const bool changed = numberCell("##number", value, paceOf(number), number.inDegrees ? "°" : "", width);
    editWhileHeld(workspace, number.span.shifted(line.offset), changed ? std::optional(value) : std::nullopt,
                  paceOf(number));
}

void drawSlider(Workspace& workspace, const Slider& slider, float width) {
    double value = slider.value;
    ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight() - 4);
    const bool changed = numberSlider("##slider", value, slider.low, slider.high, slider.inDegrees ? "°" : "");
    editWhileHeld(workspace, slider.literal, changed ? std::optional(value) : std::nullopt,
                  (slider.high - slider.low) / 100);
    ImGui::SameLine(0, 4);
    const bool isRunning = workspace.sliders().isRunning(slider.line);
    if (iconButton("run", isRunning ? Icon::Pause : Icon::Play, isRunning ? "Pause" : "Run it to and fro"))
        workspace.sliders().setRunning(slider.line, !isRunning);
}

void drawSliderRow(const UiContext& context, float width) {
    constexpr float gap = 24;
    const Snapshot& snapshot = context.workspace.latest();
    const std::vector<Slider> sliders = context.workspace.sliders().inSight();
    for (const Slider& slider : sliders) {
        ImGui::PushID(static_cast<int>(slider.line));
        if (slider.line != sliders[0].line) ImGui::SameLine(0, gap);
        const float start = ImGui::GetCursorPosX();
        context.ink.item(texName(snapshot.evaluation.lines[slider.line].title()),
                         snapshot.drawing.lineColors[slider.line], {TextStyle::Reading::Math, 21}, false);
        ImGui::SameLine();
        const float nameWidth = ImGui::GetCursorPosX() - start;
        drawSlider(context.workspace, slider, width / static_cast<float>(sliders.size()) - gap - nameWidth);
        ImGui::PopID();
    }
}

} // namespace vecscope
