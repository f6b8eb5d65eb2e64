#include "ui/panels/row_operation_panel.hpp"

#include "eval/row_operation_text.hpp"
#include "geometry/numbers/bounded.hpp"
#include "notation/hand_writer.hpp"
#include "workspace/building/row_choices.hpp"

namespace vecscope {
namespace {

constexpr TextStyle operationStyle{TextStyle::Reading::Math, 17};

/// Centred on the last item, and smaller if it would not fit there.
void drawOnItem(Ink& ink, const std::string& tex, Color color) {
    const glm::dvec2 low = fromImGui(ImGui::GetItemRectMin());
    const glm::dvec2 size = fromImGui(ImGui::GetItemRectSize());
    TextStyle style = operationStyle;
    const glm::dvec2 room = (size - 4.0) / glm::max(ink.set(tex, style)->size(), 1.0);
    style.size = std::max(std::floor(style.size * std::min({room.x, room.y, 1.0})), 4.0);
    const auto block = ink.set(tex, style);
    ink.draw(*block, glm::round(low + (size - block->size()) / 2.0 + glm::dvec2(0, block->ascent)), color);
}

/// The items of an open menu. Gives the one that was clicked.
std::optional<RowOperation> chooseOperation(Ink& ink, const HandWriter& write,
                                            std::span<const RowOperation> operations) {
    std::optional<RowOperation> chosen;
    for (const RowOperation& operation : operations) {
        const std::string tex = write.operation(operation).tex;
        const glm::dvec2 size = glm::max(ink.set(tex, operationStyle)->size() + 10.0, glm::dvec2(170, 26));
        ImGui::PushID(static_cast<int>(&operation - operations.data()));
        if (ImGui::Selectable("##operation", false, ImGuiSelectableFlags_None, toImGui(size))) chosen = operation;
        drawOnItem(ink, tex, ink.palette.ink);
        ImGui::PopID();
    }
    return chosen;
}

/// The column after the last stands for the row's name.
std::vector<RowOperation> operationsOffered(const HandMatrix& m, size_t row, size_t column) {
    std::vector<RowOperation> swaps;
    for (size_t other = 0; other < m.rows && column == m.columns; ++other) {
        if (other != row) swaps.push_back(RowOperation::swap(std::min(row, other), std::max(row, other)));
    }
    try {
        return column == m.columns ? swaps : operationsForEntry(m, row, column);
    } catch (const ArithmeticFault&) {
        return {};
    }
}

std::optional<RowOperation> drawMatrixButtons(Ink& ink, const HandWriter& write, const HandMatrix& m) {
    constexpr float gap = 3;
    constexpr float gapAtBar = 11;
    const auto cells = static_cast<float>(m.columns + 1);
    const ImVec2 size(std::clamp((ImGui::GetContentRegionAvail().x - gapAtBar) / cells - gap, 8.0F, 64.0F), 36);
    const std::vector<size_t> pivots = settledPivotsOf(m);
    std::optional<RowOperation> chosen;
    const auto drawCell = [&](size_t row, size_t column, const std::string& tex, Color color) {
        ImGui::PushID(static_cast<int>(row * (m.columns + 1) + column));
        if (ImGui::Button("##cell", size) && !operationsOffered(m, row, column).empty()) ImGui::OpenPopup("operations");
        drawOnItem(ink, tex, color);
        if (ImGui::BeginPopup("operations")) {
            if (const auto operation = chooseOperation(ink, write, operationsOffered(m, row, column)))
                chosen = operation;
            ImGui::EndPopup();
        }
        ImGui::PopID();
    };
    for (size_t row = 0; row < m.rows; ++row) {
        drawCell(row, m.columns, numbered("R", row).tex, ink.palette.quiet);
        for (size_t column = 0; column < m.columns; ++column) {
            const bool isAfterBar = column > 0 && column == m.columnsBeforeBar;
            ImGui::SameLine(0, isAfterBar ? gapAtBar : gap);
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            if (isAfterBar) {
                const float x = std::round(corner.x - gapAtBar / 2);
                ImGui::GetWindowDrawList()->AddRectFilled({x - 1, corner.y - gap}, {x + 1, corner.y + size.y + gap},
                                                          toImGui(ink.palette.ink));
            }
            const bool isPivot = row < pivots.size() && pivots[row] == column;
            const std::string tex = write.number(m(row, column)).tex;
            drawCell(row, column, isPivot ? "\\boxed{" + tex + "}" : tex,
                     isPivot ? ink.palette.accent : ink.palette.ink);
        }
    }
    return chosen;
}

} // namespace

void RowOperationPanel::draw() {
    Workspace& workspace = context_.workspace;
    Ink& ink = context_.ink;
    // An edit refreshes the workspace, so this keeps what is being drawn alive.
    const Ref<Snapshot> snapshot = workspace.snapshots().latest();
    const auto shown = shownReductionOf(*snapshot);
    if (!shown) return;
    std::optional<std::pair<size_t, std::string>> edit;
    ink.item("Click an entry to make it 0 or 1, or a row's name to swap it.", ink.palette.quiet);
    if (const auto chosen = drawMatrixButtons(ink, HandWriter(shown->reduction->stages[0]), shown->matrix()))
        edit = {shown->stage, textOfRowOperation(*chosen)};
    ImGui::BeginDisabled(shown->stage == 0);
    if (ImGui::Button("Take one back")) edit = {shown->stage - 1, ""};
    ImGui::SameLine();
    if (ImGui::Button("Start again")) edit = {0, ""};
    ImGui::EndDisabled();
    const bool hasTyped = field_.draw(ImGui::GetContentRegionAvail().x, [&](const std::string& text) {
        return continueReduction(workspace, *shown, shown->stage, text);
    });
    if (const auto refusal =
            edit && !hasTyped ? continueReduction(workspace, *shown, edit->first, edit->second) : std::nullopt)
        workspace.status().complain(*refusal);
    ImGui::Separator();
}

} // namespace vecscope
