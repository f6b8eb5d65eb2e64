#include "ui/panels/objects_panel.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"
#include "notation/format.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

constexpr double nameLeft = 24;
constexpr double bodyLeft = 68;

const Derivation& withoutDegrees(const Derivation& d) {
    return d.isCall("°") && d.operands.size() == 1 ? d.operands[0] : d;
}

bool isLiteralNumber(const Derivation& d) {
    return withoutDegrees(d).kind == ExprKind::Number && withoutDegrees(d).value &&
           typeOf(withoutDegrees(d).value.value_or(false)) == Type::Number;
}

/// The numbers of a literal number, vector or point; none for anything else.
std::span<const Derivation> literalNumbers(const Derivation& d) {
    if (isLiteralNumber(d)) return {&d, 1};
    const bool isTuple = d.kind == ExprKind::Tuple || d.kind == ExprKind::List || d.isCall("point") ||
                         d.isCall("quat") || (d.kind == ExprKind::Call && d.operation.starts_with("vec"));
    return isTuple && d.operands.size() <= 4 && std::ranges::all_of(d.operands, isLiteralNumber)
               ? std::span(d.operands)
               : std::span<const Derivation>();
}

bool isLiteralMatrix(const Line& line) {
    const auto& rows = line.outcome->derivation.operands;
    return line.value() != nullptr && typeOf(*line.value()) == Type::Matrix &&
           line.outcome->derivation.kind == ExprKind::List && !rows.empty() && rows.size() <= 6 &&
           std::ranges::none_of(rows, [](const Derivation& row) { return literalNumbers(row).empty(); });
}

/// A number that is dragged is rounded to its pace. One that is typed keeps its digits.
double resolutionOf(double value, double pace) {
    return ImGui::IsMouseDown(0) ? pace : std::max(std::abs(value), 1e-280) * 1e-14;
}

/// Swaps a square literal's entries across its diagonal, and drops the comment that said which way was guessed.
std::vector<Edit> transposition(const Line& line) {
    const std::string_view text = line.statement->text;
    const auto& rows = line.outcome->derivation.operands;
    std::vector<Edit> edits;
    for (size_t i = 0; i < rows.size(); ++i) {
        for (size_t k = 0; k < rows.size(); ++k)
            edits.push_back(
                {rows[i].operands[k].span.shifted(line.offset), std::string(rows[k].operands[i].span.in(text))});
    }
    if (const size_t guess = text.find("# guessed"); guess != std::string_view::npos)
        edits.push_back({Span{guess, text.find_first_of("\r\n", guess)}.shifted(line.offset), "# flipped"});
    return edits;
}

} // namespace

void ObjectsPanel::editWhileHeld(bool changed, Span literal, const std::function<Edit(std::string_view, Span)>& edit) {
    // Each new value is written into the text as it was at the start, so it need not wait for evaluation.
    if (ImGui::IsItemActivated())
        std::tie(heldSource_, heldLiteral_) =
            std::pair(workspace_.isCurrent() ? workspace_.document.source() : nullptr, literal);
    if (changed && heldSource_) {
        workspace_.runningSliders.clear();
        workspace_.document.replace(applied(heldSource_->text, {edit(heldSource_->text, heldLiteral_)}), "number");
    }
    if (!ImGui::IsItemDeactivated()) return;
    workspace_.document.endGesture();
    if (!ImGui::IsAnyItemActive()) heldSource_.reset();
}

void ObjectsPanel::drawNumbers(const Line& line, std::span<const Derivation> numbers, double left) {
    constexpr float gap = 3;
    ImGui::SetCursorPosX(static_cast<float>(left));
    const float width =
        (ImGui::GetContentRegionAvail().x - 4 + gap) / static_cast<float>(std::max<size_t>(numbers.size(), 3)) - gap;
    for (const Derivation& number : numbers) {
        const Derivation& literal = withoutDegrees(number);
        double value = std::get<Number>(literal.value.value_or(Value())).value;
        const bool inDegrees = &literal != &number;
        const double pace = inDegrees                              ? 0.5
                            : std::abs(value) >= 100               ? std::abs(value) / 200
                            : value != 0 && std::abs(value) < 1e-3 ? std::abs(value) / 100
                                                                   : 0.02;
        ImGui::PushID(static_cast<int>(&number - numbers.data()));
        if (&number != numbers.data()) ImGui::SameLine(0, gap);
        const bool changed = numberCell("##number", value, pace, inDegrees ? "°" : "", width);
        editWhileHeld(
            changed && std::isfinite(value), literal.span.shifted(line.offset),
            [&](std::string_view text, Span span) { return numberEdit(text, span, value, resolutionOf(value, pace)); });
        ImGui::PopID();
    }
}

void ObjectsPanel::drawMatrix(const Line& line, double left) {
    const auto& rows = line.outcome->derivation.operands;
    for (const Derivation& row : rows) {
        ImGui::PushID(static_cast<int>(&row - rows.data()));
        drawNumbers(line, row.operands, rows[0].operands.size() > 3 ? std::min(left, nameLeft + 20) : left);
        ImGui::PopID();
    }
    const std::string_view text = line.statement->text;
    const size_t remark = text.find("# ");
    if (remark == std::string_view::npos || rows.size() != rows[0].operands.size()) return;
    ImGui::SetCursorPosX(nameLeft);
    ink_.item(text.substr(remark + 2, text.find_first_of("\r\n", remark) - remark - 2), ink_.palette.warning);
    ImGui::SetCursorPosX(nameLeft);
    if (ImGui::SmallButton("Flip rows and columns")) workspace_.edit(transposition(line));
}

void ObjectsPanel::drawArguments(const Line& line, const Derivation& call) {
    for (const Derivation& operand : call.operands) {
        ImGui::PushID(static_cast<int>(&operand - call.operands.data()));
        if (const auto numbers = literalNumbers(operand); !numbers.empty()) {
            const glm::dvec2 at = fromImGui(ImGui::GetCursorScreenPos());
            ink_.draw(operand.parameter, at + glm::dvec2(nameLeft, 17), ink_.palette.quiet);
            drawNumbers(line, numbers, bodyLeft + 32);
        } else if (operand.operands.size() <= 12) {
            drawArguments(line, operand);
        }
        ImGui::PopID();
    }
}

void ObjectsPanel::drawSlider(size_t index, float width) {
    const auto slider =
        workspace_.latest().isEditable(index) ? sliderOf(workspace_.latest().evaluation.lines[index]) : std::nullopt;
    if (!slider) return;
    const std::string key = workspace_.latest().keyOf(index);
    double value = slider->value;
    ImGui::SetNextItemWidth(width - ImGui::GetFrameHeight() - 4);
    const bool changed = numberSlider("##slider", value, slider->low, slider->high, slider->inDegrees ? "°" : "");
    editWhileHeld(changed && std::isfinite(value), slider->literal, [&](std::string_view text, Span span) {
        return numberEdit(text, span, value, resolutionOf(value, (slider->high - slider->low) / 100));
    });
    ImGui::SameLine(0, 4);
    const bool isRunning = workspace_.runningSliders.contains(key);
    if (!iconButton("run", isRunning ? Icon::Pause : Icon::Play, isRunning ? "Pause" : "Run it to and fro")) return;
    if (isRunning) workspace_.runningSliders.erase(key);
    else workspace_.runningSliders[key] = 1;
}

void ObjectsPanel::drawBody(size_t index) {
    const Snapshot& snapshot = workspace_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const Statement& statement = *line.statement;
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const bool isNamed = statement.kind == Statement::Kind::Definition;
    const double nameWidth = !isNamed
                                 ? 0
                                 : ink_.draw(texName(shortened(statement.name, 16)), corner + glm::dvec2(nameLeft, 18),
                                             snapshot.drawing.lineColors[index], {TextStyle::Reading::Math, 19});
    const double left = isNamed ? std::max(bodyLeft, nameLeft + nameWidth + 10) : nameLeft;
    const bool isEditable = snapshot.isEditable(index) && line.value() != nullptr;
    const Derivation& derivation = line.outcome->derivation;
    if (isEditable && sliderOf(line)) {
        ImGui::SetCursorPosX(static_cast<float>(left));
        return drawSlider(index, ImGui::GetContentRegionAvail().x - 4);
    }
    if (isEditable && derivation.kind != ExprKind::List && !literalNumbers(derivation).empty())
        return drawNumbers(line, literalNumbers(derivation), left);
    if (isEditable && isLiteralMatrix(line)) {
        if (left > nameLeft + 20 && derivation.operands[0].operands.size() > 3) ImGui::Dummy({1, 20});
        return drawMatrix(line, left);
    }

    // A long call is named by its function; its numbers show when it is selected.
    const std::string source =
        onOneLine(isNamed && statement.value ? statement.value->span.in(statement.text)
                  : isNamed ? trimmed(std::string_view(statement.text).substr(headingAt(statement.text, 0).bodyBegin))
                  : line.title().empty() || !statement.value || !statement.name.empty() ? statement.text
                                                                                        : line.title());
    const double room = ImGui::GetContentRegionAvail().x - left;
    const bool fits = ink_.set(source, Ink::plain)->width < room;
    ink_.draw(fits || derivation.kind != ExprKind::Call || !statement.value || statement.value->kind != ExprKind::Call
                  ? ink_.fitted(source, room)
                  : statement.value->text + "(…)",
              corner + glm::dvec2(left, 17), line.value() != nullptr ? ink_.palette.ink : ink_.palette.quiet);
    ImGui::Dummy({1, line.value() != nullptr && shapeIn(*line.value()) == nullptr ? 19.0F : 25.0F});
    if (line.value() != nullptr && shapeIn(*line.value()) == nullptr) {
        ImGui::SetCursorPosX(static_cast<float>(std::min(left, bodyLeft)));
        ink_.item("= " + shortened(formatValue(*line.value(), {snapshot.request.mode}), 110),
                  typeOf(*line.value()) == Type::Undefined ? ink_.palette.warning : ink_.palette.quiet);
    }
    if (isEditable && workspace_.isSelected(index)) drawArguments(line, derivation);
}

void ObjectsPanel::drawMenu(size_t index) {
    const Line& line = workspace_.latest().evaluation.lines[index];
    for (const std::string_view name : std::span(colorNames).first(8)) {
        if (name != colorNames[0]) ImGui::SameLine(0, 4);
        const ImVec4 swatch = ImGui::ColorConvertU32ToFloat4(toImGui(workspace_.theme().named(name)));
        if (ImGui::ColorButton(name.data(), swatch, ImGuiColorEditFlags_NoTooltip))
            workspace_.setStyle(index, "color", name);
        tooltip(name.data());
    }
    const auto toggle = [&](const char* title, std::string_view key, std::string_view value) {
        const bool isSet = line.style->setting(key) != nullptr;
        if (ImGui::MenuItem(title, nullptr, isSet)) workspace_.setStyle(index, key, isSet ? "" : value);
    };
    toggle("Hidden", "hidden", "true");
    toggle("Dashed", "dashed", "true");
    toggle("Opaque", "opacity", "1");
    toggle("Working on the picture", "working", "true");
    if (line.style->setting("label_offset") != nullptr) toggle("Label pinned", "label_offset", "");
    if (isLiteralNumber(line.outcome->derivation))
        toggle("Slider", "range", line.outcome->derivation.isCall("°") ? "(0°, 360°)" : "(-5, 5)");
    ImGui::Separator();
    const auto* matrix = isLiteralMatrix(line) ? referred<Matrix>(*line.value()) : nullptr;
    if (matrix != nullptr && matrix->rows == matrix->columns && ImGui::MenuItem("Flip rows and columns"))
        workspace_.edit(transposition(line));
    if (ImGui::MenuItem("Edit as text")) showInText_(line.span());
    if (ImGui::MenuItem("Delete", "Del")) workspace_.edit({removal(line)});
}

void ObjectsPanel::drawRow(size_t index) {
    const Snapshot& snapshot = workspace_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const glm::dvec2 far = corner + glm::dvec2(ImGui::GetContentRegionAvail().x, rowHeights_[index] - 5);
    const bool isHovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(toImGui(corner), toImGui(far));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isHovered || workspace_.isSelected(index)) {
        list.AddRectFilled(toImGui(corner - glm::dvec2(0, 2)), toImGui(far + glm::dvec2(0, 1)),
                           toImGui(ink_.palette.accent.withOpacity(workspace_.isSelected(index) ? 0.13 : 0.05)), 6);
    }
    const bool isOverDot =
        isHovered && glm::distance(fromImGui(ImGui::GetMousePos()), corner + glm::dvec2(11, 12.5)) < 9;
    const Value* hidden = line.style->setting("hidden");
    const bool isHidden = hidden != nullptr && typeOf(*hidden) == Type::Truth && std::get<bool>(*hidden);
    if (line.value() != nullptr) {
        list.AddCircleFilled(toImGui(corner + glm::dvec2(11, 12.5)), 5,
                             toImGui(snapshot.drawing.lineColors[index].withOpacity(isHidden ? 0 : 1)));
        list.AddCircle(toImGui(corner + glm::dvec2(11, 12.5)), 5, toImGui(snapshot.drawing.lineColors[index]), 0, 1.4F);
        if (isOverDot) ImGui::SetTooltip(isHidden ? "Show it" : "Hide it");
    }
    drawBody(index);
    for (const Diagnostic& d :
         workspace_.showsErrors() ? std::span(snapshot.diagnostics) : std::span<const Diagnostic>()) {
        if (d.file != line.source->name || d.span.begin < line.offset || d.span.begin > line.span().end ||
            typeOf(line.value() != nullptr ? *line.value() : false) == Type::Undefined)
            continue;
        ImGui::SetCursorPosX(nameLeft);
        ink_.item(d.message + (d.suggestion.empty() ? "" : "; " + d.suggestion),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
    }
    rowHeights_[index] = static_cast<float>(ImGui::GetCursorScreenPos().y - corner.y);

    const bool isFree =
        isHovered && !ImGui::IsAnyItemHovered() && (!ImGui::IsAnyItemActive() || ImGui::GetIO().WantTextInput);
    if (isOverDot && ImGui::IsMouseClicked(0)) workspace_.setStyle(index, "hidden", isHidden ? "" : "true");
    else if (isFree && ImGui::IsMouseDoubleClicked(0) && snapshot.isEditable(index)) showInText_(line.span());
    else if (isFree && ImGui::IsMouseClicked(0))
        workspace_.select(index, ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    if (isHovered && ImGui::IsMouseReleased(1) && snapshot.isEditable(index)) ImGui::OpenPopup("menu");
    if (!ImGui::BeginPopup("menu")) return;
    drawMenu(index);
    ImGui::EndPopup();
}

void ObjectsPanel::addEntry() {
    const std::string text(trimmed(entry_.text()));
    const Statement statement = parseStatement(text);
    if (text.empty()) return;
    if (statement.problem && !text.starts_with('#'))
        return workspace_.say(statement.problem->message + "; " + statement.problem->suggestion, true);
    if (statement.kind == Statement::Kind::Definition && !statement.styleSpan && statement.value)
        workspace_.define(statement.name, trimmed(std::string_view(text).substr(headingAt(text, 0).bodyBegin)));
    else workspace_.addLines(text);
    entry_.set("");
    scrollsToEnd_ = true;
}

void ObjectsPanel::draw() {
    const auto& lines = workspace_.latest().evaluation.lines;
    rowHeights_.resize(lines.size(), 31);
    ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeightWithSpacing() - 4});
    ImGui::Dummy({1, 0});
    // Rows out of sight are passed over in one stride.
    float skipped = 0;
    for (size_t index = 0; index < lines.size(); ++index) {
        const float top = ImGui::GetCursorPosY() + skipped - ImGui::GetScrollY();
        if (top + rowHeights_[index] < 0 || top > ImGui::GetWindowHeight()) {
            skipped += rowHeights_[index];
            continue;
        }
        if (lines[index].source->name == "inspector") continue;
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::exchange(skipped, 0));
        ImGui::PushID(static_cast<int>(index));
        drawRow(index);
        ImGui::PopID();
    }
    ImGui::Dummy({1, skipped});
    if (lines.empty() && workspace_.isCurrent())
        ink_.item("The scene is empty. Choose something from the Add menu, or type below.", ink_.palette.quiet);
    if (std::exchange(scrollsToEnd_, false)) ImGui::SetScrollY(ImGui::GetCursorPosY() + 100);
    ImGui::EndChild();
    if (entry_.draw("entry", ImGui::GetContentRegionAvail().x)) addEntry();
}

} // namespace vecscope
