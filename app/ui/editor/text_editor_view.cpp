#include "base/unicode.hpp"
#include "ui/editor/text_editor.hpp"

namespace vecscope {
namespace {

constexpr double baselinePx = 15;
constexpr double scrollbarPx = 12;

Color colorOfHelp(const Ink& ink, HelpLine::Kind kind) {
    if (kind == HelpLine::Kind::CurrentParameter) return ink.palette.accent;
    return kind == HelpLine::Kind::Words ? ink.palette.quiet : ink.palette.ink;
}

void drawHelpLines(Ink& ink, const std::vector<HelpLine>& lines) {
    for (const HelpLine& line : lines) {
        TextStyle style = line.kind == HelpLine::Kind::Code ? Ink::code : Ink::plain;
        style.widest = 560;
        ink.item(line.text, colorOfHelp(ink, line.kind), style, false);
    }
}

void underline(const glm::dvec2& from, double length, Color color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int i = 0; i <= std::min(length / 2, 1000.0); ++i)
        list.PathLineTo(toImGui(from + glm::dvec2(2 * i, i % 2 * 2)));
    list.PathStroke(toImGui(color), 0, 1.2F);
}

} // namespace

void TextEditor::wrap(const Ref<Source>& source, size_t columns) {
    if (std::exchange(indexed_, source) != source || rows_.columns() != columns)
        rows_ = TextRows(source->text, columns);
}

glm::dvec2 TextEditor::placeOf(size_t row, size_t offset) const {
    return origin_ + cell_ * glm::dvec2(static_cast<double>(rows_.columnOf(row, offset)),
                                        static_cast<double>(row) - static_cast<double>(topRow_));
}

size_t TextEditor::offsetAt(const glm::dvec2& place, bool nearestEdge) const {
    const glm::dvec2 cell = (place - origin_) / cell_;
    const double row =
        std::clamp(std::floor(cell.y) + static_cast<double>(topRow_), 0.0, static_cast<double>(rows_.count() - 1));
    return rows_.offsetAt(static_cast<size_t>(row),
                          static_cast<size_t>(std::max(cell.x + (nearestEdge ? 0.5 : 0), 0.0)));
}

void TextEditor::scrollToCaret(const glm::dvec2& room) {
    const size_t row = rows_.rowOf(cursor_.caret);
    topRow_ = std::clamp(topRow_, row + 1 - std::min(row + 1, pageRows_), row);
    if (rows_.columns() != TextRows::unwrapped) return;
    const double x = cell_.x * static_cast<double>(rows_.columnOf(row, cursor_.caret));
    left_ = std::max(std::min(left_, x - 2 * cell_.x), std::max(x + 2 * cell_.x - room.x, 0.0));
}

void TextEditor::handleMouse(std::string_view text) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMouseClicked(0) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId))
        isFocused_ = ImGui::IsItemHovered();
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
        double lines = 0;
        partOfALine_ = std::modf(partOfALine_ + 3 * io.MouseWheel, &lines);
        topRow_ = static_cast<size_t>(std::max(static_cast<double>(topRow_) - lines, 0.0));
    }
    if (!ImGui::IsItemActive() || !(ImGui::IsItemActivated() || ImGui::IsMouseDragging(0))) return;
    cursor_.moveTo(offsetAt(fromImGui(io.MousePos), true), !ImGui::IsItemActivated() || io.KeyShift);
    if (ImGui::IsMouseDoubleClicked(0)) cursor_.selectWord(text);
    isFocused_ = caretMoved_ = true;
    showsCallHelp_ = false;
    completions_ = {};
}

Color TextEditor::colorOf(const Token& token, const Token& next) const {
    if (!isSceneText_) return ink_.palette.ink;
    const Theme& theme = workspace_.theme();
    switch (token.kind) {
    case Token::Kind::Comment: return ink_.palette.quiet.mixed(ink_.palette.panel, 0.15);
    case Token::Kind::Superscript:
    case Token::Kind::Number: return theme.named("brown");
    case Token::Kind::Text:
    case Token::Kind::OpenText: return theme.named("green");
    case Token::Kind::Name: break;
    default: return ink_.palette.ink;
    }
    if (next.is(":") && token.span.begin > 0) return ink_.palette.quiet;
    // A name has the colour of the thing in the picture.
    const Snapshot& snapshot = workspace_.shown();
    const auto& names = snapshot.evaluation.valueLines;
    const auto owner =
        names.find(names.contains(token.text) ? token.text : token.text.substr(0, transposeMarkIn(token.text)));
    if (owner != names.end() && (!next.is("(") || builtinsNamed(token.text).empty()))
        return snapshot.drawing.lineColors[owner->second];
    return isKeyword(token.text) ? theme.named("purple") : ink_.palette.ink;
}

/// Runs of ASCII are drawn whole. Characters from other fonts are put into their cells one by one.
void TextEditor::drawPiece(std::string_view piece, glm::dvec2 place, Color color) {
    const double right = ImGui::GetWindowDrawList()->GetClipRectMax().x;
    for (size_t begin = 0, end = 0; begin < piece.size() && place.x < right; begin = end) {
        for (bool isPlain = nextCharacter(piece, end) < 0x7F && piece[begin] != '\t';
             isPlain && end < piece.size() && end - begin < 64 && piece[end] >= ' ' && piece[end] < 0x7F;)
            ++end;
        ink_.draw(piece.substr(begin, end - begin), place + glm::dvec2(0, baselinePx), color, Ink::code);
        place.x += cell_.x * static_cast<double>(columnsOf(piece.substr(begin, end - begin)));
    }
}

/// The rows must be of one line. A token's colour depends on how the line starts, which may be out of sight.
void TextEditor::drawTokens(size_t firstRow, size_t endRow) {
    const std::string_view text = indexed_->text;
    const double right = ImGui::GetWindowDrawList()->GetClipRectMax().x;
    const Span line = lineAround(text, rows_.span(firstRow).begin);
    Lexer lexer(text.substr(0, line.end), line.begin);
    size_t row = firstRow;
    size_t measured = rows_.span(row).begin;
    glm::dvec2 place = placeOf(row, measured);
    for (Token token = lexer.next(), next = lexer.next(); token.kind != Token::Kind::End;
         token = std::exchange(next, lexer.next())) {
        for (size_t begin = std::max(token.span.begin, measured); begin < token.span.end;) {
            while (begin >= rows_.span(row).end) {
                if (++row == endRow) return;
                measured = rows_.span(row).begin;
                place = placeOf(row, measured);
            }
            place.x += cell_.x * static_cast<double>(columnsOf(Span{std::exchange(measured, begin), begin}.in(text)));
            const Span piece{begin, std::min(token.span.end, rows_.span(row).end)};
            const double end = place.x + cell_.x * static_cast<double>(piece.size());
            begin = piece.end;
            if (end < origin_.x + left_ || place.x >= right) continue;
            // A number that runs over the edge of a field would read as another. One that is being typed in has to
            // show.
            const double signAt = text.substr(0, piece.begin).ends_with('-') ? place.x - cell_.x : place.x;
            const bool hasCaret = isFocused_ && cursor_.caret >= piece.begin && cursor_.caret <= piece.end;
            const bool isCut = rows_.columns() == TextRows::unwrapped && isSceneText_ && !hasCaret &&
                               token.kind == Token::Kind::Number && (signAt < origin_.x + left_ - 1 || end > right);
            if (isCut) drawPiece("…", {std::max(place.x, origin_.x + left_), place.y}, colorOf(token, next));
            else drawPiece(piece.in(text), place, colorOf(token, next));
        }
    }
}

void TextEditor::drawSelection(size_t row) {
    const Span span = rows_.span(row);
    const Span selection = cursor_.selection();
    if (!isFocused_ || selection.size() == 0 || selection.begin > span.end || selection.end <= span.begin) return;
    const bool takesLineEnd = selection.end > span.end && !rows_.continues(row + 1);
    const glm::dvec2 end = placeOf(row, selection.end) + glm::dvec2(takesLineEnd ? 5 : 0, cell_.y);
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(placeOf(row, selection.begin)), toImGui(end),
                                              ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
}

void TextEditor::drawErrorMarks(size_t row, std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& d : diagnostics) {
        const size_t last = d.span.end - std::min<size_t>(d.span.size(), 1);
        if (d.file != indexed_->name || rows_.rowOf(d.span.begin) > row || rows_.rowOf(last) < row) continue;
        const glm::dvec2 start = placeOf(row, d.span.begin);
        underline(start + glm::dvec2(0, baselinePx + 3), std::max(placeOf(row, d.span.end).x - start.x, cell_.x),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
    }
}

void TextEditor::drawHelp(std::string_view text, std::span<const Diagnostic> diagnostics, bool hovered) {
    constexpr size_t shownItems = 8;
    const Evaluation& evaluation = workspace_.shown().evaluation;
    const glm::dvec2 caret = placeOf(cursor_.caret);
    const bool above = caret.y > 0.6 * ImGui::GetIO().DisplaySize.y;
    const glm::dvec2 beside{std::max(caret.x - 60, 8.0), caret.y + (above ? -4 : cell_.y + 4)};
    const auto helpAt = [&](size_t offset, auto help) {
        const Span statement = statementAround(text, offset);
        return statement.size() <= longestHelpedStatement
                   ? help(statement.in(text), offset - statement.begin, evaluation)
                   : std::vector<HelpLine>();
    };
    if (isFocused_ && !completions_.items.empty()) {
        beginBubble("completions", beside, above);
        const size_t first = chosen_ - std::min(chosen_, shownItems - 1);
        for (size_t i = first; i < std::min(first + shownItems, completions_.items.size()); ++i) {
            ink_.item(completions_.items[i].insertion, i == chosen_ ? ink_.palette.accent : ink_.palette.ink,
                      i == chosen_ ? Ink::bold : Ink::plain, false);
            ImGui::SameLine(140);
            ink_.item(shortened(completions_.items[i].detail, 60), ink_.palette.quiet, Ink::plain, false);
        }
        ImGui::TextDisabled("Tab completes");
        return ImGui::End();
    }
    if (const auto lines = isFocused_ && showsCallHelp_ ? helpAt(cursor_.caret, callHelpAt) : std::vector<HelpLine>();
        !lines.empty()) {
        beginBubble("call help", beside, above);
        drawHelpLines(ink_, lines);
        return ImGui::End();
    }
    if (!hovered || !isSceneText_ || showsCallHelp_) return;
    const size_t offset = offsetAt(fromImGui(ImGui::GetMousePos()), false);
    const auto problem = std::ranges::find_if(
        diagnostics, [&](const Diagnostic& d) { return d.span.begin <= offset && offset < d.span.end; });
    const auto lines = problem != diagnostics.end()
                           ? std::vector<HelpLine>{{.text = problem->message}, {.text = problem->suggestion}}
                           : helpAt(offset, hoverHelpAt);
    if (lines.empty() || ImGui::GetMousePos().y > placeOf(offset).y + cell_.y) return;
    ImGui::BeginTooltip();
    drawHelpLines(ink_, lines);
    ImGui::EndTooltip();
}

void TextEditor::drawScrollbar(double height) {
    const size_t lastTop = lastTopRow();
    if (lastTop == 0) return;
    auto fromBottom = static_cast<int>(lastTop - topRow_);
    ImGui::SameLine(0, 2);
    if (ImGui::VSliderInt("##scroll", toImGui(glm::dvec2(scrollbarPx - 2, height)), &fromBottom, 0,
                          static_cast<int>(lastTop), ""))
        topRow_ = lastTop - fromBottom;
}

void TextEditor::draw(const char* id, const Document& document, const glm::dvec2& size) {
    const std::string_view text = document.text();
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const glm::dvec2 area = glm::max(size - glm::dvec2(isField() ? 0 : scrollbarPx, 0), 1.0);
    keepCaretIn(document);
    cell_.x = ink_.set("0", Ink::code)->width;
    // The count of lines is that of the last frame, since the wrapping that finds it needs the gutter's width.
    const size_t digits = std::max<size_t>(std::to_string(rows_.lineOf(rows_.count() - 1) + 1).size(), 2);
    const double gutter = isField() ? 8 : cell_.x * static_cast<double>(digits + 1) + 6;
    pageRows_ = static_cast<size_t>(std::max(area.y / cell_.y, 1.0));
    const auto columns = static_cast<size_t>(std::max((area.x - gutter - 4) / cell_.x - 1, 8.0));
    wrap(document.source(), isField() && pageRows_ == 1 ? TextRows::unwrapped : columns);

    ImGui::InvisibleButton(id, toImGui(area));
    const bool hovered = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    handleMouse(text);
    if (std::exchange(caretMoved_, false)) scrollToCaret({area.x - gutter, area.y});
    topRow_ = std::min(topRow_, lastTopRow());
    if (isField() && !isFocused_) left_ = 0;
    origin_ = corner + glm::dvec2(gutter - left_, isField() ? std::fmod(area.y, cell_.y) / 2 : 0);
    if (!isField()) drawScrollbar(area.y);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isField()) {
        list.AddRectFilled(toImGui(corner), toImGui(corner + area),
                           toImGui(workspace_.theme().background.mixed(ink_.palette.panel, 0.2)), 5);
        list.AddRect(toImGui(corner), toImGui(corner + area),
                     toImGui(isFocused_ ? ink_.palette.accent : ink_.palette.border), 5);
        if (text.empty())
            ink_.draw(ink_.fitted(placeholder_, area.x - 2 * gutter), origin_ + glm::dvec2(0, baselinePx),
                      ink_.palette.quiet.faded(0.8));
    }
    const bool marksErrors = !isField() && workspace_.snapshots().showsLatest() && workspace_.editor().isCurrent();
    const auto diagnostics = marksErrors ? std::span(workspace_.latest().diagnostics) : std::span<const Diagnostic>();
    const size_t end = std::min(topRow_ + pageRows_, rows_.count());
    for (size_t row = topRow_; row < end && !isField(); ++row) {
        if (rows_.continues(row)) continue;
        const std::string number = std::to_string(rows_.lineOf(row) + 1);
        ink_.draw(
            number,
            {corner.x + gutter - 10 - cell_.x * static_cast<double>(number.size()), placeOf(row, 0).y + baselinePx},
            ink_.palette.quiet.faded(0.55), Ink::code);
    }
    list.PushClipRect(toImGui(corner + glm::dvec2(gutter - 2, 0)), toImGui(corner + area - glm::dvec2(2, 0)), true);
    for (size_t row = topRow_; row < end; ++row) drawSelection(row);
    for (size_t first = topRow_, row = first + 1; row <= end; ++row) {
        if (row == end || !rows_.continues(row)) drawTokens(std::exchange(first, row), row);
    }
    for (size_t row = topRow_; row < end; ++row) drawErrorMarks(row, diagnostics);
    const glm::dvec2 caret = placeOf(cursor_.caret);
    if (isFocused_)
        list.AddRectFilled(toImGui(caret + glm::dvec2(-0.5, 1)), toImGui(caret + glm::dvec2(1.2, cell_.y - 1)),
                           toImGui(ink_.palette.accent));
    list.PopClipRect();
    if (const ImVec2 motion = ImGui::GetIO().MouseDelta; motion.x != 0 || motion.y != 0) showsCallHelp_ = false;
    drawHelp(text, diagnostics, hovered);
}

} // namespace vecscope
