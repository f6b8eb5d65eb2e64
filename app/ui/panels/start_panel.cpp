#include "ui/panels/start_panel.hpp"

namespace vecscope {
namespace {

struct StartButton {
    const char* title;
    StartChoice choice;
};

void drawStartButtons(std::initializer_list<StartButton> buttons, std::optional<StartChoice>& chosen) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {11, 7});
    for (const StartButton& button : buttons) {
        const float right = ImGui::GetItemRectMax().x + ImGui::CalcTextSize(button.title).x + 40;
        if (&button != buttons.begin() && right < ImGui::GetWindowWidth()) ImGui::SameLine();
        if (ImGui::Button(button.title)) chosen = button.choice;
    }
    ImGui::PopStyleVar();
}

} // namespace

std::optional<StartChoice> drawStartPanel(Ink& ink) {
    std::optional<StartChoice> chosen;
    const auto drawJob = [&](std::string_view title, std::string_view words,
                             std::initializer_list<StartButton> buttons) {
        ImGui::Dummy({1, 4});
        ImGui::Separator();
        ImGui::Dummy({1, 4});
        ink.item(title, ink.palette.ink, {TextStyle::Reading::Literal, 18, Font::Bold});
        ink.item(words, ink.palette.quiet);
        ImGui::PushStyleColor(ImGuiCol_Button, toImGui(ink.palette.accent));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, toImGui(ink.palette.accent.mixed(ink.palette.ink, 0.25)));
        ImGui::PushStyleColor(ImGuiCol_Text, toImGui(ink.palette.panel));
        drawStartButtons(buttons, chosen);
        ImGui::PopStyleColor(3);
    };
    ImGui::BeginChild("start");
    ink.item("What would you like to do?", ink.palette.ink, {TextStyle::Reading::Literal, 21, Font::Bold});
    drawJob("Teach or learn",
            "Open a ready lesson, or place points and vectors, type equations and matrices, and see the working.",
            {{"Lessons", StartChoice::Lessons},
             {"Start in 2D", StartChoice::EmptyPlane},
             {"Start in 3D", StartChoice::EmptySpace}});
    drawJob("Debug picking", "Paste your program's matrices and ray, and be told why its clicks miss.",
            {{"Open the picking form", StartChoice::Picking}});
    drawJob("Make a figure", "Write a few lines, and export them as SVG, PDF, PNG or a web page.",
            {{"Start from a figure", StartChoice::Figure}});
    ImGui::Dummy({1, 4});
    ImGui::Separator();
    ImGui::Dummy({1, 4});
    drawStartButtons({{"Try this scene", StartChoice::ThisScene}, {"Read the manual", StartChoice::Manual}}, chosen);
    ImGui::EndChild();
    return chosen;
}

} // namespace vecscope
