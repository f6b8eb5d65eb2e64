#include "ui/panels/entry_field.hpp"

namespace vecscope {

bool EntryField::draw(double width, const Taker& take) {
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    if (field_.draw("entry", width)) {
        const auto refusal = take(field_.text());
        reason_ = refusal.value_or("");
        refused_ = field_.text();
        field_.set(refusal ? refused_ : "");
        if (!refusal) return true;
    }
    if (reason_.empty() || refused_ != field_.text() || !field_.isFocused()) return false;
    const bool above = corner.y > ImGui::GetIO().DisplaySize.y / 2;
    beginBubble("refusal", corner + glm::dvec2(0, above ? -4 : ImGui::GetFrameHeight() + 7), above);
    TextStyle style = Ink::plain;
    style.widest = std::max(std::floor(width) - 24, 200.0);
    ink_.item(reason_, ink_.palette.error, style, false);
    ImGui::End();
    return false;
}

} // namespace vecscope
