#include "ui/widgets/widgets.hpp"

#include "ui/widgets/fitting.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

namespace vecscope {
namespace {

/// Dear ImGui shows nothing after "##", so this serves only for typing, which must start from every digit.
std::string typingFormatFor(double value) { return fmt::format("##%.{}g", std::max(exactDigitsOf(value), 9)); }

bool isLastItemTypedIn() { return ImGui::TempInputIsActive(ImGui::GetItemID()); }

/// Writes `text`, or else the number, in the middle of the last item.
void writeOnLastItem(double value, std::string_view unit, const std::string& text) {
    // A long number is set a little smaller before it loses digits.
    constexpr float smallest = 0.8F;
    const ImRect frame(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const float room = frame.GetWidth() - 4;
    const auto widthOf = [](std::string_view words) {
        return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    };
    const auto fits = [&](std::string_view words) { return smallest * widthOf(words) <= room; };
    const std::string shown = text.empty() ? fittedNumber(value, unit, fits) : fittedText(text, fits);
    const float scale = std::clamp(room / widthOf(shown), smallest, 1.0F);
    const glm::dvec2 size(scale * widthOf(shown), scale * ImGui::GetFontSize());
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), static_cast<float>(size.y),
                                        toImGui(fromImGui(frame.GetCenter()) - size / 2.0),
                                        ImGui::GetColorU32(ImGuiCol_Text), shown.c_str());
    if (!text.empty() || !ImGui::IsItemHovered()) return;
    const std::string exact = fmt::format("{}{}", value, unit);
    if (exact != shown) tooltip(exact.c_str());
}

} // namespace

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

bool numberCell(const char* id, double& value, double pace, std::string_view unit, float width) {
    ImGui::SetNextItemWidth(width);
    const bool changed = ImGui::DragScalar(id, ImGuiDataType_Double, &value, static_cast<float>(pace), nullptr, nullptr,
                                           typingFormatFor(value).c_str(), ImGuiSliderFlags_NoRoundToFormat);
    if (!isLastItemTypedIn()) writeOnLastItem(value, unit, {});
    return changed;
}

bool numberSlider(const char* id, double& value, double low, double high, std::string_view unit,
                  const std::string& text) {
    const ImU32 accent = ImGui::GetColorU32(ImGuiCol_SliderGrabActive);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
    const bool changed = ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &low, &high,
                                             typingFormatFor(value).c_str(), ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(2);
    if (isLastItemTypedIn()) return changed;

    // The middle of Dear ImGui's own grab stops this far short of each end.
    const double inset = 2 + ImGui::GetStyle().GrabMinSize / 2;
    const glm::dvec2 start(ImGui::GetItemRectMin().x + inset, ImGui::GetItemRectMax().y - 0.5);
    const double length = ImGui::GetItemRectSize().x - 2 * inset;
    const double share = high != low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 1;
    const glm::dvec2 grab = start + glm::dvec2(share * length, 0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto track = [&](double to, ImU32 color) {
        list.AddRectFilled(toImGui(start - 1.5), toImGui(glm::dvec2(to, start.y) + 1.5), color, 1.5F);
    };
    track(start.x + length, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    track(grab.x, accent);
    list.AddCircleFilled(toImGui(grab), 4, accent);
    writeOnLastItem(value, unit, text);
    return changed;
}

bool isAnythingStillHidden() {
    return std::ranges::any_of(ImGui::GetCurrentContext()->Windows, [](const ImGuiWindow* window) {
        return window->Active && window->HiddenFramesCannotSkipItems > 0;
    });
}

void leaveActiveControl() { ImGui::ClearActiveID(); }

bool choose(const char* label, int& chosen, std::span<const std::string_view> names) {
    std::string items;
    for (const std::string_view name : names) (items += name) += '\0';
    return ImGui::Combo(label, &chosen, items.c_str());
}

void tooltip(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", text);
}

bool iconButton(const char* id, Icon icon, const char* tip) {
    const float side = ImGui::GetFrameHeight();
    const glm::dvec2 middle = fromImGui(ImGui::GetCursorScreenPos()) + side / 2.0;
    ImGui::PushID(id);
    const bool pressed = ImGui::Button("##icon", {side, side});
    ImGui::PopID();
    tooltip(tip);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    const auto at = [&](double x, double y) {
        return toImGui(middle + glm::dvec2(icon == Icon::Previous ? -x : x, y));
    };
    if (icon == Icon::Play) list.AddTriangleFilled(at(-4, -5.5), at(5.5, 0), at(-4, 5.5), color);
    for (const double way : {-1, 1}) {
        if (icon == Icon::Pause) list.AddLine(at(2.8 * way - 0.5, -5.5), at(2.8 * way - 0.5, 4.5), color, 3);
        if (icon == Icon::Previous || icon == Icon::Next)
            list.AddLine(at(-2.5, 5 * way - 0.5), at(2.5, -0.5), color, 1.8F);
    }
    return pressed;
}

bool toggleButton(const char* label, bool on, const char* tip, const Palette& palette) {
    ImGui::PushStyleColor(ImGuiCol_Button, toImGui(on ? palette.field.mixed(palette.accent, 0.2) : palette.panel));
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(on ? palette.accent : palette.quiet));
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    tooltip(tip);
    return pressed;
}

void beginPanel(const char* id, const glm::dvec2& corner, const glm::dvec2& size, ImGuiWindowFlags more) {
    ImGui::SetNextWindowPos(toImGui(corner));
    ImGui::SetNextWindowSize(toImGui(glm::max(size, 1.0)));
    // The window is cleared to the panels' colour, which saves software GL from painting it again.
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing | more);
}

GlTexture textureOf(const Image& image) {
    GlTexture texture = makeTexture(image.size, GL_RGBA8);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return texture;
}

bool beginDialog(const char* title, float width) {
    // The window sleeps between events, so the dimming cannot be left to fade in.
    ImGui::GetCurrentContext()->DimBgRatio = 1;
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width, room.x), 0});
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

} // namespace vecscope
