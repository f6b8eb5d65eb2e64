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

void beginBubble(const char* id, const glm::dvec2& at, bool above) {
    ImGui::SetNextWindowPos(toImGui(at), ImGuiCond_Always, {0, above ? 1.0F : 0.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 5);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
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
