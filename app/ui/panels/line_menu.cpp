#include "ui/panels/line_menu.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"
#include "workspace/building/line_actions.hpp"
#include "workspace/literals.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {

void LineMenu::open(size_t line) {
    if (!workspace_.selection().contains(line)) workspace_.selection().select(line);
    key_ = workspace_.latest().keyOf(line);
    opens_ = true;
}

void LineMenu::askFor(const Question& question, const Line& line) {
    if (!ImGui::MenuItem(fmt::format("{}…", question.title).c_str())) return;
    question_ = &question;
    refusal_.clear();
    answer_.set(question.key.empty() ? line.statement->name : writtenText(line, question.key), true);
}

void LineMenu::drawToggle(const char* title, std::span<const size_t> lines, std::string_view key,
                          std::string_view value, bool isSet) {
    if (ImGui::MenuItem(title, nullptr, isSet)) workspace_.editor().setStyle(lines, key, isSet ? "" : value);
}

void LineMenu::drawColors(std::span<const size_t> lines) {
    for (const std::string_view name : std::span(colorNames).first(8)) {
        if (name != colorNames[0]) ImGui::SameLine(0, 4);
        const ImVec4 swatch = ImGui::ColorConvertU32ToFloat4(toImGui(workspace_.theme().named(name)));
        if (ImGui::ColorButton(name.data(), swatch, ImGuiColorEditFlags_NoTooltip)) {
            workspace_.editor().setStyle(lines, "color", name);
            ImGui::CloseCurrentPopup();
        }
        tooltip(name.data());
    }
}

void LineMenu::drawStepMenu(const Line& line, std::span<const size_t> lines) {
    if (!ImGui::BeginMenu("Step")) return;
    const int last = workspace_.playback().lastStep();
    if (ImGui::MenuItem("Always shown", nullptr, line.style->firstStep == 0))
        workspace_.editor().setStyle(lines, "step", "");
    for (int step = 1; step <= last + 1; ++step) {
        const std::string title = fmt::format("From step {}{}", step, step > last ? " (new)" : "");
        if (!ImGui::MenuItem(title.c_str(), nullptr, line.style->firstStep == step)) continue;
        workspace_.editor().setStyle(lines, "step", std::to_string(step));
        // Otherwise the line would vanish from the picture.
        if (workspace_.playback().moment().step && workspace_.playback().step() < step)
            workspace_.playback().jumpToStep(step);
    }
    ImGui::EndMenu();
}

void LineMenu::drawLessonItems(const Line& line, std::span<const size_t> lines) {
    static constexpr Question caption{"Caption", "note",
                                      "It stands under the picture in this line's step. Put math between $ signs, and "
                                      "a live value in braces: {length(u)}.",
                                      4};
    drawStepMenu(line, lines);
    askFor(caption, line);
    const bool isAnswer = line.style->isAnswer.value_or(false);
    if (ImGui::MenuItem("Answer: kept back until revealed", nullptr, isAnswer)) setAnswer(workspace_, lines, !isAnswer);
    drawToggle("Value under the picture", lines, "readout", "true", line.style->readout.has_value());
    drawToggle("Working on the picture", lines, "working", "true", line.style->showsWorking.has_value());
}

void LineMenu::drawLookItems(const Line& line, std::span<const size_t> lines) {
    const LineStyle& style = *line.style;
    drawToggle("Hidden", lines, "hidden", "true", style.hidden.isSet());
    if (!ImGui::BeginMenu("More")) return;
    drawToggle("No label", lines, "label", "false", style.label.forAll() == TextOrSwitch(false));
    drawToggle("Dashed", lines, "dashed", "true", style.dashed.isSet());
    drawToggle("Opaque", lines, "opacity", "1", style.opacity.isSet());
    drawToggle("Locked against dragging", lines, "locked", "true", style.isLocked.has_value());
    if (style.labelOffset) drawToggle("Label pinned", lines, "label_offset", "", true);
    const auto* matrix = isLiteralMatrix(line) ? referred<Matrix>(*line.value()) : nullptr;
    if (matrix != nullptr && matrix->rows == matrix->columns && ImGui::MenuItem("Flip rows and columns"))
        workspace_.editor().apply(transposition(line));
    ImGui::EndMenu();
}

void LineMenu::drawItems(size_t index) {
    static constexpr Question name{"Rename", "", "Every line that uses the old name gets the new one."};
    static constexpr Question label{
        "Label", "label",
        "What it is called in the picture. Put math between $ signs. Leave it empty for the usual label."};
    constexpr double offerWidth = 300;
    // An item may have the scene evaluated again, so this keeps the line alive.
    const Ref<Snapshot> snapshot = workspace_.snapshots().latest();
    const Line& line = snapshot->evaluation.lines[index];
    const std::vector<size_t> lines = linesMeantBy(workspace_, index);
    ink_.item(lines.size() > 1 ? fmt::format("{} selected", lines.size()) : shortened(onOneLine(line.title()), 30),
              snapshot->drawing.lineColors[index], Ink::bold, false);
    if (ImGui::BeginMenu("Build", !offers_.isEmpty())) {
        const bool hasBuilt = offers_.drawRows(offerWidth);
        ImGui::EndMenu();
        if (hasBuilt) return;
    }
    if (ImGui::MenuItem("Show the working", "W")) actions_.showWorking();
    if (!snapshot->isEditable(index)) return;
    if (line.value() != nullptr) {
        ImGui::Separator();
        drawColors(lines);
        askFor(name, line);
        askFor(label, line);
        if (const auto number = literalNumberIn(line.outcome->derivation))
            drawToggle("Slider", {&index, 1}, "range", number->inDegrees ? "(0°, 360°)" : "(-5, 5)",
                       line.style->range.has_value());
        drawLookItems(line, lines);
        ImGui::Separator();
        drawLessonItems(line, lines);
    }
    ImGui::Separator();
    if (!workspace_.isPresenting() && ImGui::MenuItem("Edit as text")) actions_.showInText(line.span());
    if (ImGui::MenuItem("Delete", "Del")) removeWithDependents(workspace_, lines);
}

void LineMenu::draw() {
    if (std::exchange(opens_, false)) ImGui::OpenPopup("line");
    if (!ImGui::BeginPopup("line")) return;
    if (const auto line = workspace_.latest().lineOf(key_)) drawItems(*line);
    else ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void LineMenu::drawQuestion() {
    if (!beginDialog(question_->title, 560)) return;
    ink_.item(question_->help, ink_.palette.quiet);
    answer_.focus();
    bool confirms = answer_.draw("answer", ImGui::GetContentRegionAvail().x, question_->rows);
    if (!refusal_.empty()) ink_.item(refusal_, ink_.palette.error);
    confirms = ImGui::Button("OK", {80, 0}) || confirms;
    ImGui::SameLine();
    const auto line = workspace_.latest().lineOf(key_);
    bool closes = ImGui::Button("Cancel", {80, 0}) || platform_.takeKey(Key::Escape) || !line;
    if (confirms && !closes) {
        if (question_->key.empty()) refusal_ = rename(workspace_, *line, answer_.text()).value_or("");
        else setWrittenText(workspace_, *line, question_->key, answer_.text());
        closes = refusal_.empty();
    }
    if (closes) {
        question_ = nullptr;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace vecscope
