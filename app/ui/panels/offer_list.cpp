#include "ui/panels/offer_list.hpp"

#include <utility>

namespace vecscope {

void OfferList::update() {
    const Snapshot& snapshot = workspace_.latest();
    const std::vector<std::string>& keys = workspace_.selection().keys();
    // A drag changes the text in every frame, and seldom what can be built.
    const bool isMoving =
        workspace_.pointer().isBusy() || workspace_.sliders().isHolding() || workspace_.sliders().isAnyRunning();
    if (keys == keys_ && (isMoving || offers_.source == snapshot.request.source)) return;
    isNewList_ = isNewList_ || keys != keys_;
    keys_ = keys;
    offers_ = offersFor(snapshot, snapshot.linesOf(keys));
}

bool OfferList::drawRow(const Offer& offer, double width) {
    TextStyle style = Ink::plain;
    style.widest = std::max(std::floor(width) - 8, 40.0);
    const auto block = ink_.set(offer.title, style);
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const double height = 17 + (block->descent > Ink::textSize / 2 ? block->descent : 0);
    const bool isChosen = ImGui::Selectable("##offer", false, 0, toImGui(glm::dvec2(width, height)));
    ink_.draw(*block, corner + glm::dvec2(4, 13), offer.isCommon ? ink_.palette.accent : ink_.palette.ink);
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return isChosen;
    beginBubble("offer", corner + glm::dvec2(width + 16, height), true);
    ink_.item(offer.expression, ink_.palette.ink, Ink::code, false);
    style.widest = 320;
    ink_.item("= " + offer.value, ink_.palette.ink, style, false);
    if (!offer.isCommon && !offer.summary.empty()) ink_.item(offer.summary, ink_.palette.quiet, style, false);
    ImGui::End();
    return isChosen;
}

bool OfferList::drawRows(double width) {
    const Offer* chosen = nullptr;
    for (size_t index = 0; index < offers_.all.size(); ++index) {
        const Offer& offer = offers_.all[index];
        if (index > 0 && offers_.all[index - 1].isCommon != offer.isCommon) ImGui::Separator();
        ImGui::PushID(static_cast<int>(index));
        if (drawRow(offer, width)) chosen = &offer;
        ImGui::PopID();
    }
    if (chosen != nullptr) build(workspace_, offers_, *chosen);
    return chosen != nullptr;
}

void OfferList::drawPanel() {
    ImGui::Separator();
    ink_.item("Build", ink_.palette.ink, Ink::bold);
    ImGui::SameLine();
    ink_.item("Shift-click to select more", ink_.palette.quiet);
    ImGui::BeginChild("offers");
    if (std::exchange(isNewList_, false)) ImGui::SetScrollY(0);
    ImGui::Dummy({1, 0});
    drawRows(ImGui::GetContentRegionAvail().x);
    if (isEmpty()) ink_.item("Nothing can be built from just these.", ink_.palette.quiet);
    ImGui::EndChild();
}

} // namespace vecscope
