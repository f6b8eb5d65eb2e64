#include "ui/widgets/ink.hpp"

#include "ui/widgets/fitting.hpp"

#include <imgui_internal.h>

namespace vecscope {

Palette::Palette(const Theme& theme)
    : panel(Color::fromRgb(theme.isDark ? 0x1c2028 : 0xf5f6f9)),
      field(Color::fromRgb(theme.isDark ? 0x2a303c : 0xe7eaf0)),
      border(Color::fromRgb(theme.isDark ? 0x353c4a : 0xd6dae2)), ink(theme.ink), quiet(theme.axis),
      accent(Color::fromRgb(theme.isDark ? 0x5aaeff : 0x1f6fd0)),
      error(Color::fromRgb(theme.isDark ? 0xff7a70 : 0xc4281c)), warning(theme.named("orange")) {}

void Palette::install() const {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {7, 6};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 5;
    style.ScrollbarSize = 11;
    style.WindowTitleAlign = {0.5F, 0.5F};
    const auto set = [&](Color color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(toImGui(color));
    };
    set(ink, {ImGuiCol_Text});
    set(quiet.mixed(panel, 0.2), {ImGuiCol_TextDisabled});
    set(panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg});
    set(panel.withOpacity(0), {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    set(field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(field.mixed(accent, 0.16),
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header});
    set(field.mixed(accent, 0.3),
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    set(quiet, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
    set(accent.withOpacity(0.38), {ImGuiCol_SliderGrab});
    set({0, 0, 0, 70}, {ImGuiCol_ModalWindowDimBg});
}

void Ink::draw(const TextBlock& block, const glm::dvec2& origin, Color color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double scale = platform_.scale();
    if (origin.y + block.descent < list.GetClipRectMin().y || origin.y - block.ascent > list.GetClipRectMax().y) return;
    atlas_.forEachQuad(block, origin * scale, scale, color, 0, [&](const GlyphQuad& quad) {
        list.AddImage(textureId(quad.texture), toImGui(glm::dvec2(quad.low) / scale),
                      toImGui(glm::dvec2(quad.high) / scale), toImGui(quad.texelLow), toImGui(quad.texelHigh),
                      toImGui(quad.color));
    });
}

double Ink::draw(std::string_view text, const glm::dvec2& origin, Color color, const TextStyle& style) {
    const auto block = set(text, style);
    draw(*block, origin, color);
    return block->width;
}

std::string Ink::fitted(std::string_view text, double width, const TextStyle& style) {
    return fittedText(text, [&](std::string_view part) { return set(part, style)->width <= width; });
}

void Ink::item(std::string_view text, Color color, TextStyle style, bool wraps) {
    if (wraps) style.widest = std::max(std::floor(ImGui::GetContentRegionAvail().x), 40.0F);
    const auto whole = set(text, style);
    auto block = whole;
    const bool windowGrows = (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
    const double room = ImGui::GetWindowDrawList()->GetClipRectMax().x - ImGui::GetCursorScreenPos().x;
    while (!windowGrows && room > 0 && block->width > room && style.size > 2) {
        style.size = std::max(std::floor(2 * style.size * room / block->width) / 2, 2.0);
        block = set(text, style);
    }
    const double ascent = std::max(block->ascent + 1, 0.95 * style.size);
    draw(*block, fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(0, ascent), color);
    ImGui::Dummy(toImGui(glm::dvec2(block->width, ascent + std::max(block->descent, 0.25 * style.size))));
    if (block == whole || !ImGui::IsItemHovered() || whole->width > ImGui::GetIO().DisplaySize.x - 30) return;
    ImGui::BeginTooltip();
    draw(*whole, fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(0, whole->ascent), color);
    ImGui::Dummy(toImGui(glm::dvec2(whole->width, whole->ascent + whole->descent)));
    ImGui::EndTooltip();
}

} // namespace vecscope
