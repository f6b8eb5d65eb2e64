#include "ui/panels/text_panel.hpp"

#include <fmt/format.h>

namespace vecscope {

void TextPanel::drawProblems() {
    constexpr size_t mostListed = 30;
    const auto& diagnostics = workspace_.latest().diagnostics;
    ImGui::BeginChild("problems");
    for (const Diagnostic& d : std::span(diagnostics).first(std::min(diagnostics.size(), mostListed))) {
        const bool isHere = d.file == workspace_.document().source()->name;
        ink_.item(fmt::format("{} {}: {}{}{}", isHere ? "Line" : d.file + ", line", d.line, d.message,
                              d.suggestion.empty() ? "" : "; ", d.suggestion),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
        if (!ImGui::IsItemClicked() || !isHere) continue;
        editor_.goTo(d.span);
        editor_.focus();
    }
    ImGui::EndChild();
}

void TextPanel::draw() {
    constexpr double problemsHeight = 96;
    const bool listsProblems = workspace_.snapshots().showsLatest() && !workspace_.latest().diagnostics.empty();
    for (const char* symbol : {"°", "·", "×", "π", "θ", "φ", "α", "β", "λ"}) {
        if (ImGui::Button(symbol, {27, 0})) editor_.insert(workspace_.document(), symbol);
        tooltip("Or type a backslash and its name, such as \\theta or \\times");
        ImGui::SameLine(0, 3);
    }
    ImGui::NewLine();
    const glm::dvec2 room = fromImGui(ImGui::GetContentRegionAvail());
    editor_.draw("text", workspace_.document(), room - glm::dvec2(0, listsProblems ? problemsHeight : 0));
    if (!listsProblems) return;
    ImGui::Separator();
    drawProblems();
}

} // namespace vecscope
