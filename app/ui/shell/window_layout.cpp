// Where each panel stands, and the bars round the picture.
#include "base/unicode.hpp"
#include "ui/panels/number_controls.hpp"
#include "ui/panels/status_line.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/working_panel.hpp"
#include "ui/shell/main_window.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// A strip along the left or right edge of the picture, by which a panel is made wider. `direction` is 1 for the left.
void drawSplitter(const char* id, const Rect& picture, double& panelWidth, double direction) {
    constexpr double widthPx = 5;
    ImGui::SetCursorScreenPos(toImGui(picture.origin + glm::dvec2(direction > 0 ? 0 : picture.size.x - widthPx, 0)));
    ImGui::InvisibleButton(id, toImGui(glm::dvec2(widthPx, picture.size.y)));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsItemActive()) return;
    panelWidth = std::clamp(panelWidth + direction * ImGui::GetIO().MouseDelta.x, Settings::narrowestPanel,
                            Settings::widestPanel);
}

/// Stands in for the list, since a number under the picture has nothing in the picture to click on.
void drawLineChooser(Workspace& workspace) {
    constexpr size_t mostListed = 200;
    const Snapshot& snapshot = workspace.latest();
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##line", "Click a thing, or choose a line", ImGuiComboFlags_HeightLarge)) return;
    for (size_t index = 0; index < std::min(snapshot.evaluation.lines.size(), mostListed); ++index) {
        const Line& line = snapshot.evaluation.lines[index];
        const Derivation& derivation = line.outcome->derivation;
        if (line.value() == nullptr || !snapshot.isInStep(index) || snapshot.isWithheld(index) ||
            derivation.kind != Expr::Kind::Call || derivation.is(Builtin::Kind::Assertion) ||
            derivation.is(Builtin::Kind::Task))
            continue;
        const std::string title =
            onOneLine(std::string_view(line.statement->text).substr(0, line.statement->value->span.end));
        if (ImGui::Selectable(fmt::format("{}##{}", shortened(title, 44), index).c_str(),
                              workspace.selection().contains(index)))
            workspace.selection().select(index);
    }
    ImGui::EndCombo();
}

} // namespace

bool MainWindow::showsEngineTools() {
    const auto hasCamera = [](const Line& line) { return line.value() != nullptr && isCamera(*line.value()); };
    return settings_.showsEngineTools || workspace_.numberMode() != NumberMode::Float64 ||
           workspace_.pointer().isInRayMode() || workspace_.reloader().isFollowing() ||
           workspace_.playback().lastFrame() > 0 ||
           std::ranges::any_of(workspace_.latest().evaluation.lines, hasCamera);
}

std::string_view MainWindow::advice() {
    const Views& views = workspace_.views();
    const bool isFlat = views.viewpoint(views.activePane()).projection == Projection::Flat;
    if (toolbar_.tool() && isFlat) return "Click to place it · Alt stops snapping · Esc goes back to selecting";
    if (toolbar_.tool())
        return "Click to place it on the ground, then drag its ring (Z: straight up) · Alt stops snapping · Esc goes "
               "back to "
               "selecting";
    if (!sides_.left) return "Right arrow goes on · drag anything that has a ring · W shows the working · F5 presents";
    if (workspace_.pointer().pointedLine())
        return "Click to select it · Shift-click to select more · right-click for its label, step, caption and more";
    return isFlat
               ? "Drag anything that has a ring · drag the background to pan · scroll to zoom"
               : "Drag anything that has a ring · drag the background to turn it · right-drag to pan · scroll to zoom";
}

void MainWindow::drawMenuBar() {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 6});
    const bool isOpen = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!isOpen) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {12, 7});
    commands_.drawMenus();
    ImGui::PopStyleVar();

    // The commands that act on the picture are also one click away.
    const bool hasRayMode = showsEngineTools();
    ImGui::SetCursorPos(
        {std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - (hasRayMode ? 490.0F : 400.0F)), 2});
    for (const auto& [label, key] : {std::pair("Ray mode", Key::R),
                                     {"Frame all", Key::F},
                                     {"2D", Key::Digit2},
                                     {"Editing", Key::E},
                                     {"Working", Key::W},
                                     {"Present", Key::F5}}) {
        if (key == Key::R && !hasRayMode) continue;
        const Command& command = commands_.withShortcut({key});
        if (toggleButton(label, command.isOn && command.isOn(),
                         fmt::format("{} ({})", command.title, command.keyName()).c_str(), ink_.palette))
            command.run();
    }
    ImGui::EndMainMenuBar();
}

void MainWindow::drawLeftPanel(const Rect& area) {
    beginPanel("left", area.origin, area.size, unscrolled);
    if (showsStart_) {
        const auto choice = drawStartPanel(ink_);
        ImGui::End();
        if (choice) start(*choice);
        return;
    }
    for (const auto& [label, tab, tip] : {std::tuple("Objects", Tab::Objects, "The scene as a list (Ctrl+1)"),
                                          {"Text", Tab::Text, "The scene as text (Ctrl+2)"},
                                          {"Picking", Tab::Picking, "Find out why clicks miss (Ctrl+3)"}}) {
        if (tab == Tab::Picking && !showsEngineTools()) continue;
        if (tab != Tab::Objects) ImGui::SameLine(0, 2);
        if (toggleButton(label, tab_ == tab, tip, ink_.palette)) show(tab);
    }
    const bool hasOffers = tab_ == Tab::Objects && workspace_.selection().newest();
    const float offersHeight = offers_.isEmpty() ? 64 : std::floor(0.45F * ImGui::GetWindowHeight());
    switch (tab_) {
    case Tab::Objects: objects_.draw(hasOffers ? offersHeight : 0); break;
    case Tab::Text: text_.draw(); break;
    case Tab::Picking: inspector_.draw(); break;
    }
    if (hasOffers) offers_.drawPanel();
    ImGui::End();
}

void MainWindow::drawRightPanel(const Rect& area) {
    beginPanel("working", area.origin, area.size);
    if (!sides_.left) drawLineChooser(workspace_);
    rowOperations_.draw();
    drawWorkingPanel(context_);
    ImGui::End();
}

void MainWindow::drawPicturePanel(const Rect& area) {
    const glm::dvec2 corner = glm::round(area.origin * platform_.scale()) / platform_.scale();
    const Rect rect{corner, glm::max(glm::floor(area.origin + area.size - corner), 1.0)};
    picture_.place(rect);
    beginPanel("picture", rect.origin, rect.size, unscrolled);
    ImGui::PushClipRect(toImGui(rect.origin), toImGui(rect.origin + rect.size), false);
    if (sides_.left) drawSplitter("left edge", rect, settings_.leftWidths.at(static_cast<size_t>(tab_)), 1);
    if (sides_.right) drawSplitter("right edge", rect, settings_.rightWidth, -1);

    // In front of a class, a click selects only once the working has been called up.
    using Clicking = PointerTool::Clicking;
    const Clicking usual = workspace_.isPresenting() && !sides_.right ? Clicking::Deselects : Clicking::Selects;
    workspace_.pointer().setClicking(toolbar_.tool() ? Clicking::IsLeftToTheHost : usual);
    if (const auto line = picture_.draw(toolbar_.tool())) lineMenu_.open(*line);
    if (workspace_.isPresenting()) whatIfBar_.drawBanner(rect);
    else
        ImGui::GetWindowDrawList()->AddRect(toImGui(rect.origin), toImGui(rect.origin + rect.size),
                                            toImGui(ink_.palette.border));
    ImGui::PopClipRect();
    ImGui::End();
}

/// The timeline. In a presentation it shares the row with the field for a "what if".
void MainWindow::drawBottomRow(const Rect& area) {
    constexpr double buttonWidth = 84;
    const double timelineWidth = workspace_.isPresenting() ? std::floor(0.45 * area.size.x) : area.size.x;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 7});
    beginPanel("timeline", area.origin, {timelineWidth, area.size.y}, unscrolled);
    ImGui::PopStyleVar();
    drawTimeline(context_);
    ImGui::End();
    if (!workspace_.isPresenting()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 6});
    beginPanel("what if", area.origin + glm::dvec2(timelineWidth, 0), area.size - glm::dvec2(timelineWidth, 0),
               unscrolled);
    ImGui::PopStyleVar();
    whatIfBar_.draw(ImGui::GetContentRegionAvail().x - buttonWidth);
    ImGui::SameLine();
    if (toggleButton("Working", sides_.right, "Show the working of a line (W)", ink_.palette))
        commands_.withShortcut({Key::W}).run();
    ImGui::End();
}

void MainWindow::drawPanels() {
    constexpr double menuHeight = 29;
    constexpr double statusHeight = 33;
    constexpr double sliderRowHeight = 44;
    constexpr double whatIfHeight = 39;
    constexpr double startWidth = 340;
    const glm::dvec2 size = fromImGui(ImGui::GetIO().DisplaySize);
    const bool isBare = workspace_.isPresenting();
    // A command may change these while the panels are drawn.
    const SidePanels sides = sides_;
    const bool hasToolbar = sides.left && !showsStart_;
    const double leftWidth = showsStart_ ? startWidth : settings_.leftWidths.at(static_cast<size_t>(tab_));
    const double left = sides.left ? std::min(leftWidth, 0.4 * size.x) : 0;
    const double right = size.x - (sides.right ? std::min(settings_.rightWidth, (isBare ? 0.4 : 0.3) * size.x) : 0);
    const double top = isBare ? 0 : menuHeight;
    const double bottom = size.y - (isBare ? 0 : statusHeight);
    const double timelineTop = bottom - std::max(timelineHeight(workspace_), isBare ? whatIfHeight : 0);
    const bool hasSliderRow = !sides.left && !workspace_.sliders().inSight().empty();
    const double pictureTop = top + (hasToolbar ? Toolbar::height : 0);
    const double pictureBottom = timelineTop - (hasSliderRow ? sliderRowHeight : 0);

    const double tasksTop = pictureBottom - tasks_.height();

    drawPicturePanel({{left, pictureTop}, {right - left, tasksTop - pictureTop}});
    tasks_.draw({{left, tasksTop}, {right - left, pictureBottom - tasksTop}});
    if (!isBare) drawMenuBar();
    if (hasToolbar) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 4});
        beginPanel("toolbar", {left, top}, {right - left, Toolbar::height}, unscrolled);
        ImGui::PopStyleVar();
        toolbar_.draw();
        ImGui::End();
    }
    offers_.update();
    if (sides.left) drawLeftPanel({{0, top}, {left, bottom - top}});
    if (sides.right) drawRightPanel({{right, top}, {size.x - right, bottom - top}});
    if (hasSliderRow) {
        beginPanel("sliders", {left, pictureBottom}, {right - left, sliderRowHeight}, unscrolled);
        drawSliderRow(context_, static_cast<float>(right - left));
        ImGui::End();
    }
    drawBottomRow({{left, timelineTop}, {right - left, bottom - timelineTop}});
    if (isBare) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 4});
    beginPanel("status", {0, bottom}, {size.x, statusHeight}, unscrolled);
    ImGui::PopStyleVar();
    drawStatusLine(context_, showsEngineTools(), advice());
    ImGui::End();
}

} // namespace vecscope
