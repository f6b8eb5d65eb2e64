#include "ui/panels/working_panel.hpp"

#include "figure/compose/composer.hpp"
#include "notation/code.hpp"
#include "notation/tex.hpp"
#include "value/fields.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using StepKind = WorkingLine::Kind;

constexpr TextStyle mathStyle{TextStyle::Reading::Math, 17};

void drawCopyMenu(const UiContext& context, const Readout& readout) {
    Workspace& workspace = context.workspace;
    if (ImGui::SmallButton("Copy")) ImGui::OpenPopup("copy");
    if (!ImGui::BeginPopup("copy")) return;
    for (const auto& [title, language] :
         {std::pair(isDiagnosis(readout.value) ? "As a C++ test" : "As C++ with glm", CodeLanguage::Cpp),
          {"As GLSL", CodeLanguage::Glsl},
          {"As LaTeX", CodeLanguage::Latex},
          {"As JSON", CodeLanguage::Json}}) {
        if (!ImGui::MenuItem(title)) continue;
        context.platform.host().setClipboard(codeFor(readout.value, readout.name, language, workspace.numberMode()));
        workspace.status().say("Copied.");
    }
    if (ImGui::MenuItem("The working, as LaTeX", nullptr, false, !readout.working.empty())) {
        std::string rows;
        // The colours are dropped, since they would need a package.
        for (const WorkingLine& step : readout.working) rows += "  & " + withoutColors(step.text.tex) + " \\\\\n";
        context.platform.host().setClipboard(portableTex("\\begin{aligned}\n" + rows + "\\end{aligned}\n"));
    }
    if (ImGui::MenuItem("The working, as text", "Ctrl+Shift+C")) copyWorking(context);
    ImGui::EndPopup();
}

void drawValue(Ink& ink, const Readout& readout, NumberMode mode) {
    const auto* record = referred<Record>(readout.value);
    // The working of a row reduction ends on its value.
    if (recordIn<RowReduction>(readout.value) != nullptr && !readout.working.empty()) return;
    const bool isVerdict = isDiagnosis(readout.value);
    if (typeOf(readout.value) == Type::Matrix)
        return ink.item(texValue(readout.value, {mode}), readout.color, mathStyle);
    if (shapeIn(readout.value) == nullptr && (record == nullptr || isVerdict)) {
        return ink.item(formatValue(readout.value, {mode, 4, 8}), isVerdict ? ink.palette.ink : readout.color,
                        {TextStyle::Reading::Literal, isVerdict ? 14.5 : 17, isVerdict ? Font::Sans : Font::Bold});
    }
    for (const Field& field : fieldsOf(readout.value, mode)) {
        if (const auto* text = std::get_if<std::string>(&field.value); text != nullptr && text->empty()) continue;
        if (field.name == "model" && !readout.working.empty()) continue;
        ink.item(field.name, ink.palette.quiet);
        ImGui::SameLine(112);
        if (typeOf(field.value) == Type::Matrix)
            ink.item(texValue(field.value, {mode, 3}), ink.palette.ink, {TextStyle::Reading::Math, 15});
        else
            ink.item(formatValue(typeOf(field.value) == Type::Point ? toVector(std::get<Point>(field.value).position)
                                                                    : field.value,
                                 {mode}),
                     ink.palette.ink);
    }
}

void drawDisagreement(const UiContext& context, const Disagreement& disagreement) {
    Workspace& workspace = context.workspace;
    Ink& ink = context.ink;
    ink.item(disagreement.summary + (disagreement.otherStep ? " They part at the marked step, where float32 has" : ""),
             ink.palette.warning, Ink::bold);
    if (disagreement.otherStep) ink.item(texOf(*disagreement.otherStep, workspace.theme()), ink.palette.ink, mathStyle);
    if (ImGui::SmallButton("Switch to float32")) workspace.setNumberMode(NumberMode::Float32);
}

void drawWorkingSteps(const UiContext& context, size_t index) {
    Workspace& workspace = context.workspace;
    Ink& ink = context.ink;
    const auto& readouts = workspace.latest().readouts;
    const Readout& readout = readouts[index];
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = ImGui::GetCursorScreenPos().x;
    const float right = left + ImGui::GetContentRegionAvail().x;
    for (size_t i = 0; i < readout.working.size(); ++i) {
        const WorkingLine& step = readout.working[i];
        if (step.isHeldBack) continue;
        // What an earlier readout of the same things has worked out is not repeated.
        const auto repeats = [&](const Readout& earlier) {
            return std::ranges::find(earlier.working, step.text, &WorkingLine::text) != earlier.working.end();
        };
        if (i + 1 < readout.working.size() && std::ranges::any_of(std::span(readouts).first(index), repeats)) continue;
        if (step.kind == StepKind::Given && i > 0 && readout.working[i - 1].kind == StepKind::Given &&
            ImGui::GetItemRectMax().x + 16 + ink.set(step.text.tex, mathStyle)->width < right)
            ImGui::SameLine(0, 16);
        const bool isWords = step.kind == StepKind::Heading || step.kind == StepKind::Remark;
        if (isWords)
            ink.item(step.text.plain, ink.palette.quiet, step.kind == StepKind::Heading ? Ink::code : Ink::plain);
        else ink.item(texOf(step, workspace.theme()), ink.palette.ink, mathStyle, step.kind != StepKind::Given);

        const ImVec2 low{ImGui::GetItemRectMin().x - 5, ImGui::GetItemRectMin().y - 2};
        const ImVec2 high{step.kind == StepKind::Given ? ImGui::GetItemRectMax().x + 5 : right + 5,
                          ImGui::GetItemRectMax().y + 3};
        const bool isHovered = !step.marks.empty() && ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high);
        const bool isLit = isHovered || workspace.pointer().litStep() == std::pair(index, i);
        if (isHovered) workspace.picture().light(step.marks);
        if (isLit) list.AddRectFilled(low, high, toImGui(ink.palette.accent.withOpacity(0.13)), 5);
        if (readout.disagreement && readout.disagreement->step == i)
            list.AddRect(low, high, toImGui(ink.palette.warning), 5.0F, ImDrawFlags_None, 2.0F);
    }
}

} // namespace

void copyWorking(const UiContext& context) {
    Workspace& workspace = context.workspace;
    std::string text;
    for (const Readout& readout : workspace.latest().readouts)
        text += fmt::format("{}: {}\n{}", readout.title, formatValue(readout.value, {workspace.numberMode()}),
                            plainText(readout.working, "    "));
    context.platform.host().setClipboard(text);
    workspace.status().say("Copied the working.");
}

void drawWorkingPanel(const UiContext& context) {
    Workspace& workspace = context.workspace;
    Ink& ink = context.ink;
    const auto& readouts = workspace.latest().readouts;
    for (size_t index = 0; index < readouts.size(); ++index) {
        const Readout& readout = readouts[index];
        const bool canBeKept = !readout.expression.empty();
        ImGui::PushID(static_cast<int>(index));
        if (index > 0) ImGui::Separator();
        const float buttonsAt =
            ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (canBeKept ? 108.0F : 52.0F);
        TextStyle heading = canBeKept ? Ink::bold : Ink::code;
        heading.widest = std::max(std::floor(buttonsAt) - 20, 40.0F);
        ink.item(readout.title, ink.palette.ink, heading, false);
        ImGui::SameLine(buttonsAt);
        if (canBeKept) {
            if (ImGui::SmallButton("Keep"))
                workspace.editor().addLines(
                    fmt::format("{} = {}", unusedName(workspace.document().text(), readout.name), readout.expression));
            tooltip("Add it to the scene as a line");
            ImGui::SameLine();
        }
        drawCopyMenu(context, readout);
        drawValue(ink, readout, workspace.latest().request.mode);
        if (readout.disagreement) drawDisagreement(context, *readout.disagreement);
        if (shapeIn(readout.value) != nullptr && !readout.working.empty()) ImGui::Separator();
        drawWorkingSteps(context, index);
        ImGui::PopID();
    }
    const auto hasWorking = [](const Readout& readout) { return !readout.working.empty(); };
    if (std::ranges::any_of(readouts, hasWorking) &&
        toggleButton("Show it large", workspace.enlargesWorking(), "The working in place of the picture (B)",
                     ink.palette))
        workspace.setEnlargesWorking(!workspace.enlargesWorking());
    if (workspace.selection().keys().size() >= 2 || workspace.selection().inspection()) return;
    if (!readouts.empty()) ImGui::Separator();
    ink.item(workspace.selection().keys().empty()
                 ? "Click a thing to see its working. Shift-click a second to see what relates the two."
                 : "Shift-click a second thing to see what relates the two.",
             ink.palette.quiet);
}

} // namespace vecscope
