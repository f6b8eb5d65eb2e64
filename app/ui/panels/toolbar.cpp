#include "ui/panels/toolbar.hpp"

#include "workspace/building/typed_line.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

void drawToolIcon(std::optional<Placeable> tool, const glm::dvec2& middle, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double x, double y) { return toImGui(middle + glm::dvec2(x, y)); };
    if (!tool) {
        list.AddTriangleFilled(at(-4, -7), at(5, 2), at(-4, 5), color);
        list.AddLine(at(-0.5, 1), at(2, 6.5), color, 2);
    } else if (*tool == Placeable::Point) {
        list.AddCircleFilled(at(0, 0), 4, color);
    } else {
        list.AddLine(at(-6, 5), at(3, -4), color, 1.8F);
        list.AddTriangleFilled(at(6.5, -6.5), at(4.5, 0.5), at(-0.5, -4.5), color);
    }
}

} // namespace

void Toolbar::setTool(std::optional<Placeable> tool) {
    // What is placed joins the selection, so that three clicks lead straight to the plane through them.
    if (tool && !tool_) workspace_.selection().clear();
    if (tool) workspace_.pointer().setRayMode(false);
    tool_ = tool;
}

void Toolbar::drawTool(const char* title, std::optional<Placeable> tool, const char* tip) {
    const bool isOn = tool_ == tool;
    const bool hasRoomForTitle = ImGui::GetWindowWidth() >= 440;
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 5.5});
    if (toggleButton(fmt::format("{}###{}", hasRoomForTitle ? std::string("     ") + title : "   ", title).c_str(),
                     isOn, tip, ink_.palette))
        setTool(isOn ? std::nullopt : tool);
    ImGui::PopStyleVar();
    drawToolIcon(tool, corner + 14.0, toImGui(isOn ? ink_.palette.accent : ink_.palette.ink));
    ImGui::SameLine(0, 2);
}

void Toolbar::draw() {
    drawTool("Select", std::nullopt, "A click selects, and Shift-click selects more (Esc)");
    drawTool("Point", Placeable::Point, "A click places a point");
    drawTool("Vector", Placeable::Vector, "A click places the tip of a vector");
    ImGui::SameLine(0, 8);
    const auto take = [this](const std::string& line) {
        auto refusal = enterLine(workspace_, line);
        if (refusal) workspace_.status().complain(*refusal);
        return refusal;
    };
    entry_.draw(ImGui::GetContentRegionAvail().x, take);
}

} // namespace vecscope
