#include "base/unicode.hpp"
#include "ui/editor/text_editor.hpp"

namespace vecscope {
namespace {

constexpr double baselinePx = 15;
constexpr double scrollbarPx = 12;

/// A box that floats over everything and takes no input.
void beginBubble(const char* id, const glm::dvec2& at, bool above) {
    ImGui::SetNextWindowPos(toImGui(at), ImGuiCond_Always, {0, above ? 1.0F : 0.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 5);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoDecoration |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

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

void TextEditor::indexLines(const Ref<Source>& source) {
    if (std::exchange(indexed_, source) == source) return;
    const std::string& text = source->text;
    lineStarts_ = {0};
    widestLine_ = 0;
    for (size_t at = text.find('\n'); true; at = text.find('\n', at + 1)) {
        widestLine_ = std::max(widestLine_, std::min(at, text.size()) - lineStarts_.back());
        if (at == std::string::npos) break;
        lineStarts_.push_back(at + 1);
    }
}

glm::dvec2 TextEditor::placeOf(std::string_view text, size_t offset) const {
    const auto line = std::ranges::upper_bound(lineStarts_, offset) - 1;
    const double row = static_cast<double>(line - lineStarts_.begin()) - static_cast<double>(topLine_);
    return origin_ + cell_ * glm::dvec2(static_cast<double>(columnsOf(text.substr(*line, offset - *line))), row);
}

size_t TextEditor::offsetAt(std::string_view text, const glm::dvec2& place, bool nearestEdge) const {
    const glm::dvec2 cell = (place - origin_) / cell_;
    const auto line = static_cast<size_t>(std::clamp(std::floor(cell.y) + static_cast<double>(topLine_), 0.0,
                                                     static_cast<double>(lineStarts_.size() - 1)));
    return offsetOfColumn(text, lineAround(text, lineStarts_[line]),
                          static_cast<size_t>(std::max(cell.x + (nearestEdge ? 0.5 : 0), 0.0)));
}

void TextEditor::scrollToCaret(const glm::dvec2& room) {
    const auto line =
        static_cast<size_t>(std::ranges::upper_bound(lineStarts_, cursor_.caret) - lineStarts_.begin() - 1);
    topLine_ = std::clamp(topLine_, line + 1 - std::min(line + 1, pageLines_), line);
    const double x =
        cell_.x * static_cast<double>(columnsOf(
                      std::string_view(indexed_->text).substr(lineStarts_[line], cursor_.caret - lineStarts_[line])));
    left_ = std::max(std::min(left_, x - 2 * cell_.x), std::max(x + 2 * cell_.x - room.x, 0.0));
}

void TextEditor::handleMouse(std::string_view text) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMouseClicked(0) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId))
        isFocused_ = ImGui::IsItemHovered();
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
        double lines = 0;
        partOfALine_ = std::modf(partOfALine_ + (io.KeyShift ? 0 : 3 * io.MouseWheel), &lines);
        topLine_ = static_cast<size_t>(std::max(static_cast<double>(topLine_) - lines, 0.0));
        left_ = std::clamp(left_ - 40 * (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)), 0.0,
                           cell_.x * static_cast<double>(widestLine_));
    }
    if (!ImGui::IsItemActive() || !(ImGui::IsItemActivated() || ImGui::IsMouseDragging(0))) return;
    cursor_.moveTo(offsetAt(text, fromImGui(io.MousePos), true), !ImGui::IsItemActivated() || io.KeyShift);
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
    case Token::Kind::Number: return theme.named("brown");
    case Token::Kind::Text:
    case Token::Kind::OpenText: return theme.named("green");
    case Token::Kind::Name: break;
    default: return ink_.palette.ink;
    }
    if (next.is(":")) return ink_.palette.quiet;
    // A name has the colour of the thing in the picture.
    const Snapshot& snapshot = workspace_.shown();
    const auto owner = snapshot.evaluation.valueLines.find(token.text);
    if (owner != snapshot.evaluation.valueLines.end() && !next.is("("))
        return snapshot.drawing.lineColors[owner->second];
    return isKeyword(token.text) ? theme.named("purple") : ink_.palette.ink;
}

void TextEditor::drawTokens(std::string_view line, const glm::dvec2& origin) {
    const double right = ImGui::GetWindowDrawList()->GetClipRectMax().x;
    Lexer lexer(line);
    double x = origin.x;
    size_t measured = 0;
    for (Token token = lexer.next(), next = lexer.next(); token.kind != Token::Kind::End && x < right;
         token = std::exchange(next, lexer.next())) {
        x += cell_.x * static_cast<double>(columnsOf(line.substr(measured, token.span.begin - measured)));
        measured = token.span.begin;
        if (x + cell_.x * static_cast<double>(token.span.size()) < origin_.x + left_) continue;
        const Color color = colorOf(token, next);
        const std::string_view text = token.span.in(line);
        // A number that runs over an edge would read as another. One that is being typed in has to show.
        const double signAt = line.substr(0, token.span.begin).ends_with('-') ? x - cell_.x : x;
        const bool isCut = signAt < origin_.x + left_ - 1 || x + cell_.x * static_cast<double>(text.size()) > right;
        const char* caret = indexed_->text.data() + cursor_.caret;
        if (isSceneText_ && token.kind == Token::Kind::Number && isCut &&
            !(isFocused_ && caret >= text.data() && caret <= text.data() + text.size())) {
            ink_.draw("…", {std::max(x, origin_.x + left_), origin.y + baselinePx}, color, Ink::code);
            continue;
        }
        // Runs of ASCII are drawn whole. Characters from other fonts are put into their cells one by one.
        double at = x;
        for (size_t begin = 0, end = 0; begin < text.size() && at < right; begin = end) {
            for (bool isPlain = nextCharacter(text, end) < 0x7F && text[begin] != '\t';
                 isPlain && end < text.size() && end - begin < 64 && text[end] >= ' ' && text[end] < 0x7F;)
                ++end;
            ink_.draw(text.substr(begin, end - begin), {at, origin.y + baselinePx}, color, Ink::code);
            at += cell_.x * static_cast<double>(columnsOf(text.substr(begin, end - begin)));
        }
    }
}

void TextEditor::drawLine(const Document& document, size_t index, std::span<const Diagnostic> diagnostics) {
    const std::string_view text = document.text();
    const Span line = lineAround(text, lineStarts_[index]);
    const auto within = [&](size_t offset) { return placeOf(text, std::clamp(offset, line.begin, line.end)); };
    const Span selection = cursor_.selection();
    if (isFocused_ && selection.size() > 0 && selection.begin <= line.end && selection.end > line.begin) {
        const glm::dvec2 end = within(selection.end) + glm::dvec2(selection.end > line.end ? 5 : 0, cell_.y);
        ImGui::GetWindowDrawList()->AddRectFilled(toImGui(within(selection.begin)), toImGui(end),
                                                  ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
    }
    drawTokens(line.in(text), within(line.begin));
    for (const Diagnostic& d : diagnostics) {
        if (d.file != document.source()->name || d.span.begin > line.end || d.span.end < line.begin ||
            (d.span.end == line.begin && d.span.size() > 0))
            continue;
        underline(within(d.span.begin) + glm::dvec2(0, baselinePx + 3),
                  std::max(within(d.span.end).x - within(d.span.begin).x, cell_.x),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
    }
}

void TextEditor::drawHelp(std::string_view text, std::span<const Diagnostic> diagnostics, bool hovered) {
    constexpr size_t shownItems = 8;
    const Evaluation& evaluation = workspace_.shown().evaluation;
    const glm::dvec2 caret = placeOf(text, cursor_.caret);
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
    const size_t offset = offsetAt(text, fromImGui(ImGui::GetMousePos()), false);
    const auto problem = std::ranges::find_if(
        diagnostics, [&](const Diagnostic& d) { return d.span.begin <= offset && offset < d.span.end; });
    const auto lines = problem != diagnostics.end()
                           ? std::vector<HelpLine>{{.text = problem->message}, {.text = problem->suggestion}}
                           : helpAt(offset, hoverHelpAt);
    if (lines.empty() || ImGui::GetMousePos().y > placeOf(text, offset).y + cell_.y) return;
    ImGui::BeginTooltip();
    drawHelpLines(ink_, lines);
    ImGui::EndTooltip();
}

void TextEditor::drawScrollbars(const Rect& area, double gutter) {
    const size_t lastTop = lastTopLine();
    if (lastTop > 0) {
        auto fromBottom = static_cast<int>(lastTop - topLine_);
        ImGui::SameLine(0, 2);
        if (ImGui::VSliderInt("##scroll", toImGui(glm::dvec2(scrollbarPx - 2, area.size.y)), &fromBottom, 0,
                              static_cast<int>(lastTop), ""))
            topLine_ = lastTop - fromBottom;
    }

    const double widest = cell_.x * static_cast<double>(widestLine_);
    if (const double zero = 0, hidden = std::max(widest + gutter + cell_.x - area.size.x, left_); hidden > 0) {
        ImGui::SetCursorScreenPos(toImGui(area.origin + glm::dvec2(0, area.size.y)));
        ImGui::SetNextItemWidth(static_cast<float>(area.size.x));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, -2});
        ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize,
                            static_cast<float>(std::max(area.size.x * area.size.x / (area.size.x + hidden), 20.0)));
        ImGui::SliderScalar("##sideways", ImGuiDataType_Double, &left_, &zero, &hidden, "");
        ImGui::PopStyleVar(2);
    }
}

void TextEditor::draw(const char* id, const Document& document, const glm::dvec2& size) {
    const std::string_view text = document.text();
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const glm::dvec2 area = glm::max(size - glm::dvec2(isField() ? 0 : scrollbarPx), 1.0);
    indexLines(document.source());
    keepCaretIn(document);
    cell_.x = ink_.set("0", Ink::code)->width;
    const double gutter =
        isField() ? 8 : cell_.x * static_cast<double>(std::to_string(lineStarts_.size()).size() + 1) + 6;
    pageLines_ = static_cast<size_t>(std::max(area.y / cell_.y, 1.0));

    ImGui::InvisibleButton(id, toImGui(area));
    const bool hovered = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    handleMouse(text);
    if (std::exchange(caretMoved_, false)) scrollToCaret({area.x - gutter, area.y});
    topLine_ = std::min(topLine_, lastTopLine());
    if (isField() && !isFocused_) left_ = 0;
    origin_ = corner + glm::dvec2(gutter - left_, isField() ? (area.y - cell_.y) / 2 : 0);
    if (!isField()) drawScrollbars({corner, area}, gutter);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isField()) {
        list.AddRectFilled(toImGui(corner), toImGui(corner + area), toImGui(workspace_.theme().background), 5);
        list.AddRect(toImGui(corner), toImGui(corner + area),
                     toImGui(isFocused_ ? ink_.palette.accent : ink_.palette.border), 5);
        if (text.empty()) ink_.draw(placeholder_, origin_ + glm::dvec2(0, baselinePx), ink_.palette.quiet.faded(0.8));
    }
    const bool marksErrors = !isField() && workspace_.snapshots().showsLatest() && workspace_.editor().isCurrent();
    const auto diagnostics = marksErrors ? std::span(workspace_.latest().diagnostics) : std::span<const Diagnostic>();
    const size_t end = std::min(topLine_ + pageLines_, lineStarts_.size());
    for (size_t index = topLine_; index < end && !isField(); ++index) {
        const std::string number = std::to_string(index + 1);
        ink_.draw(number,
                  {corner.x + gutter - 10 - cell_.x * static_cast<double>(number.size()),
                   placeOf(text, lineStarts_[index]).y + baselinePx},
                  ink_.palette.quiet.faded(0.55), Ink::code);
    }
    list.PushClipRect(toImGui(corner + glm::dvec2(gutter - 2, 0)), toImGui(corner + area - glm::dvec2(2, 0)), true);
    for (size_t index = topLine_; index < end; ++index) drawLine(document, index, diagnostics);
    const glm::dvec2 caret = placeOf(text, cursor_.caret);
    if (isFocused_)
        list.AddRectFilled(toImGui(caret + glm::dvec2(-0.5, 1)), toImGui(caret + glm::dvec2(1.2, cell_.y - 1)),
                           toImGui(ink_.palette.accent));
    list.PopClipRect();
    if (const ImVec2 motion = ImGui::GetIO().MouseDelta; motion.x != 0 || motion.y != 0) showsCallHelp_ = false;
    drawHelp(text, diagnostics, hovered);
}

} // namespace vecscope
