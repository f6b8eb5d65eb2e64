#include "ui/panels/what_if_bar.hpp"

#include "base/unicode.hpp"

namespace vecscope {

void WhatIfBar::draw(double width) {
    constexpr double buttonWidth = 92;
    const bool isInForce = !whatIfs_.latest().empty();
    const auto take = [this](const std::string& line) { return whatIfs_.tryOut(line); };
    // The keys go back to the lesson, so that a clicker works again at once.
    if (entry_.draw(width - (isInForce ? buttonWidth + 6 : 0), take)) entry_.focus(false);
    if (!isInForce) return;
    ImGui::SameLine(0, 6);
    if (ImGui::Button("Take back", toImGui(glm::dvec2(buttonWidth, ImGui::GetFrameHeight() + 3)))) whatIfs_.takeBack();
    tooltip("Put the scene back as it was before this \"what if\"");
}

void WhatIfBar::drawBanner(const Rect& picture) {
    const std::string typed = whatIfs_.latest();
    if (typed.empty()) return;
    const auto block = ink_.set("What if  " + shortened(typed, 200),
                                {TextStyle::Reading::Literal, 17, Font::Bold, std::floor(0.28 * picture.size.x)});
    const glm::dvec2 corner = picture.origin + 10.0;
    const glm::dvec2 padding(10, 8);
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(corner), toImGui(corner + block->size() + 2.0 * padding),
                                              toImGui(ink_.palette.accent), 6);
    ink_.draw(*block, glm::round(corner + padding + glm::dvec2(0, block->ascent)), ink_.palette.panel);
}

} // namespace vecscope
