#include "ui/panels/objects_panel.hpp"

#include "base/unicode.hpp"
#include "eval/working/typed_exactly.hpp"
#include "notation/format.hpp"
#include "notation/tex.hpp"
#include "ui/panels/number_controls.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

constexpr double nameLeft = 24;
constexpr double bodyLeft = 68;

/// What a row shows of its line: the right side of a definition, and otherwise all of it.
std::string_view bodyOf(const Line& line) {
    const Statement& statement = *line.statement;
    const std::string_view text = statement.text;
    if (statement.kind == Statement::Kind::Definition)
        return statement.value ? statement.value->span.in(text) : trimmed(text.substr(headingAt(text, 0).bodyBegin));
    const bool isBareExpression = statement.value && statement.name.empty() && !line.title().empty();
    return isBareExpression ? line.title() : text;
}

} // namespace

void ObjectsPanel::drawNumbers(const Line& line, std::span<const LiteralNumber> numbers, double left) {
    constexpr float gap = 3;
    ImGui::SetCursorPosX(static_cast<float>(left));
    const auto columns = static_cast<float>(std::max<size_t>(numbers.size(), 3));
    const float width = (ImGui::GetContentRegionAvail().x - 4 + gap) / columns - gap;
    for (size_t i = 0; i < numbers.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (i > 0) ImGui::SameLine(0, gap);
        drawNumberCell(workspace_, line, numbers[i], width);
        ImGui::PopID();
    }
}

void ObjectsPanel::drawMatrix(const Line& line, double left) {
    const auto& rows = line.outcome->derivation.operands;
    for (const Derivation& row : rows) {
        ImGui::PushID(static_cast<int>(&row - rows.data()));
        drawNumbers(line, literalNumbersIn(row), rows[0].operands.size() > 3 ? std::min(left, nameLeft + 20) : left);
        ImGui::PopID();
    }
    const std::string_view text = line.statement->text;
    const size_t remark = text.find("# ");
    if (remark == std::string_view::npos || rows.size() != rows[0].operands.size()) return;
    ImGui::SetCursorPosX(nameLeft);
    ink_.item(text.substr(remark + 2, text.find_first_of("\r\n", remark) - remark - 2), ink_.palette.warning);
    ImGui::SetCursorPosX(nameLeft);
    if (ImGui::SmallButton("Flip rows and columns")) workspace_.editor().apply(transposition(line));
}

void ObjectsPanel::drawArguments(const Line& line, const Derivation& call) {
    for (const Derivation& operand : call.operands) {
        ImGui::PushID(static_cast<int>(&operand - call.operands.data()));
        if (const auto numbers = literalNumbersIn(operand); !numbers.empty()) {
            const glm::dvec2 at = fromImGui(ImGui::GetCursorScreenPos());
            ink_.draw(operand.parameter, at + glm::dvec2(nameLeft, 17), ink_.palette.quiet);
            drawNumbers(line, numbers, bodyLeft + 32);
        } else if (operand.operands.size() <= 12) {
            drawArguments(line, operand);
        }
        ImGui::PopID();
    }
}

void ObjectsPanel::drawBody(size_t index) {
    const Snapshot& snapshot = workspace_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const Statement& statement = *line.statement;
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    double left = nameLeft;
    if (statement.kind == Statement::Kind::Definition) {
        const double nameWidth = ink_.draw(texName(shortened(statement.name, 16)), corner + glm::dvec2(nameLeft, 18),
                                           snapshot.drawing.lineColors[index], {TextStyle::Reading::Math, 19});
        left = std::max(bodyLeft, nameLeft + nameWidth + 10);
    }
    const bool isEditable = snapshot.isEditable(index) && line.value() != nullptr;
    const Derivation& derivation = line.outcome->derivation;
    if (const auto slider = workspace_.sliders().at(index)) {
        ImGui::SetCursorPosX(static_cast<float>(left));
        return drawSlider(workspace_, *slider, ImGui::GetContentRegionAvail().x - 4);
    }
    if (isEditable && derivation.kind != ExprKind::List && !literalNumbersIn(derivation).empty())
        return drawNumbers(line, literalNumbersIn(derivation), left);
    if (isEditable && isLiteralMatrix(line)) {
        if (left > nameLeft + 20 && derivation.operands[0].operands.size() > 3) ImGui::Dummy({1, 20});
        return drawMatrix(line, left);
    }
    drawExpression(index, left);
    if (isEditable && workspace_.selection().contains(index)) drawArguments(line, derivation);
}

/// For a line that is more than numbers: its text, and under that its value.
void ObjectsPanel::drawExpression(size_t index, double left) {
    const Snapshot& snapshot = workspace_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const auto& expression = line.statement->value;
    const std::string source = onOneLine(bodyOf(line));
    const double room = ImGui::GetContentRegionAvail().x - left;
    // A long call of numbers is named by its function; they show when it is selected. Any other text wraps.
    const bool isCall =
        expression && expression->kind == ExprKind::Call && line.outcome->derivation.kind == ExprKind::Call;
    const bool isAbridged = isCall && ink_.set(source, Ink::plain)->width >= room &&
                            std::ranges::all_of(line.statement->valueReferences, &Reference::isCall);
    TextStyle wrapped = Ink::plain;
    wrapped.widest = std::max(std::floor(room), 40.0);
    const auto block = ink_.set(isAbridged ? expression->text + "(…)" : ink_.fitted(source, 3.5 * room), wrapped);
    ink_.draw(*block, fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(left, 17),
              line.value() != nullptr ? ink_.palette.ink : ink_.palette.quiet);
    const bool showsValue = line.value() != nullptr && shapeIn(*line.value()) == nullptr;
    const double furtherRows = block->descent > Ink::textSize / 2 ? std::floor(block->descent) : 0;
    ImGui::Dummy(toImGui(glm::dvec2(1, furtherRows + (showsValue ? 19 : 25))));
    if (!showsValue) return;
    ImGui::SetCursorPosX(static_cast<float>(std::min(left, bodyLeft)));
    ink_.item("= " + shortened(formatResult(*line.value(), {.mode = snapshot.request.mode,
                                                            .exact = isTypedExactly(snapshot.evaluation, line)}),
                               110),
              typeOf(*line.value()) == Type::Undefined ? ink_.palette.warning : ink_.palette.quiet);
}

void ObjectsPanel::drawProblems(const Line& line) {
    // An undefined value already says what is wrong.
    const bool isUndefined = line.value() != nullptr && typeOf(*line.value()) == Type::Undefined;
    if (isUndefined || !workspace_.snapshots().showsLatest()) return;
    for (const Diagnostic& d : workspace_.latest().diagnostics) {
        if (d.file != line.source->name || d.span.begin < line.offset || d.span.begin > line.span().end) continue;
        ImGui::SetCursorPosX(nameLeft);
        ink_.item(d.message + (d.suggestion.empty() ? "" : "; " + d.suggestion),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
    }
}

void ObjectsPanel::drawRow(size_t index) {
    const Snapshot& snapshot = workspace_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const glm::dvec2 end = corner + glm::dvec2(ImGui::GetContentRegionAvail().x, rowHeights_[index] - 5);
    const bool isHovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(toImGui(corner), toImGui(end));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isHovered || workspace_.selection().contains(index)) {
        list.AddRectFilled(
            toImGui(corner - glm::dvec2(0, 2)), toImGui(end + glm::dvec2(0, 1)),
            toImGui(ink_.palette.accent.withOpacity(workspace_.selection().contains(index) ? 0.13 : 0.05)), 6);
    }
    const bool isOverDot =
        isHovered && glm::distance(fromImGui(ImGui::GetMousePos()), corner + glm::dvec2(11, 12.5)) < 9;
    const bool isHidden = line.style->hidden.forAll().value_or(false);
    if (line.value() != nullptr) {
        list.AddCircleFilled(toImGui(corner + glm::dvec2(11, 12.5)), 5,
                             toImGui(snapshot.drawing.lineColors[index].withOpacity(isHidden ? 0 : 1)));
        list.AddCircle(toImGui(corner + glm::dvec2(11, 12.5)), 5, toImGui(snapshot.drawing.lineColors[index]), 0, 1.4F);
        if (isOverDot) ImGui::SetTooltip(isHidden ? "Show it" : "Hide it");
    }
    drawBody(index);
    drawProblems(line);
    rowHeights_[index] = static_cast<float>(ImGui::GetCursorScreenPos().y - corner.y);

    const bool isFree =
        isHovered && !ImGui::IsAnyItemHovered() && (!ImGui::IsAnyItemActive() || ImGui::GetIO().WantTextInput);
    if (isHovered && ImGui::GetIO().KeyShift && ImGui::IsMouseClicked(0)) {
        // Most of a row may be cells, which would otherwise take the click.
        leaveActiveControl();
        workspace_.selection().select(index, true);
    } else if (isOverDot && ImGui::IsMouseClicked(0))
        workspace_.editor().setStyle(index, "hidden", isHidden ? "" : "true");
    else if (isFree && ImGui::IsMouseDoubleClicked(0) && snapshot.isEditable(index)) showInText_(line.span());
    else if (isFree && ImGui::IsMouseClicked(0)) workspace_.selection().select(index, ImGui::GetIO().KeyCtrl);
    if (isHovered && ImGui::IsMouseReleased(1)) menu_.open(index);
}

void ObjectsPanel::draw(float roomBelow) {
    const auto& lines = workspace_.latest().evaluation.lines;
    rowHeights_.resize(lines.size(), 31);
    ImGui::BeginChild("rows", {0, -roomBelow});
    const auto newest = workspace_.selection().newest();
    const bool follows = std::exchange(followed_, newest) != newest && !ImGui::IsWindowHovered();
    ImGui::Dummy({1, 0});
    // Rows out of sight are passed over in one stride.
    float skipped = 0;
    for (size_t index = 0; index < lines.size(); ++index) {
        const float top = ImGui::GetCursorPosY() + skipped - ImGui::GetScrollY();
        if (follows && index == newest && (top < 0 || top + 2 * rowHeights_[index] > ImGui::GetWindowHeight()))
            ImGui::SetScrollFromPosY(top);
        if (top + rowHeights_[index] < 0 || top > ImGui::GetWindowHeight()) {
            skipped += rowHeights_[index];
            continue;
        }
        if (lines[index].source == workspace_.latest().inspectorPane) continue;
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::exchange(skipped, 0));
        ImGui::PushID(static_cast<int>(index));
        drawRow(index);
        ImGui::PopID();
    }
    ImGui::Dummy({1, skipped});
    if (lines.empty() && workspace_.editor().isCurrent())
        ink_.item("The scene is empty. Above the picture, choose Point or Vector and click, or type a line. The Add "
                  "menu has more.",
                  ink_.palette.quiet);
    ImGui::EndChild();
}

} // namespace vecscope
