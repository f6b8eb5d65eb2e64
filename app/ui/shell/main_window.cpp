#include "ui/shell/main_window.hpp"

#include "system/paths.hpp"
#include "ui/panels/number_controls.hpp"
#include "ui/panels/status_line.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/working_panel.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Dear ImGui lays a new window or popup out in one frame and shows it in the next.
constexpr int framesToSettle = 2;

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

} // namespace

MainWindow::MainWindow(WindowHost& host, Workspace& workspace, Typesetter& typesetter, Recovery& recovery)
    : host_(host), workspace_(workspace), renderer_(typesetter.fonts()), ink_(typesetter, renderer_.atlas(), platform_),
      objects_(context_,
               [this](Span span) {
                   show(Tab::Text);
                   text_.goTo({span.end, span.end});
               }),
      files_(context_, chooser_, recovery), framesOwed_(framesToSettle) {
    addFileCommands();
    addEditCommands();
    addAddCommands();
    addViewCommands();
    addKeyboardCommands();
    addPlayCommands();
    addLessonAndHelpCommands();
    show(Tab::Objects);
    if (workspace.isPresenting()) host.setFullScreen(true);
}

void MainWindow::openWelcome() {
    workspace_.open(Document(std::string(embeddedBytes(embeddedScenes(), "welcome.scene"))));
    // What relates the two vectors is part of the first picture, and is framed with it.
    workspace_.selection().selectNames({"a", "b"});
    workspace_.snapshots().reframe();
    workspace_.refresh(std::chrono::milliseconds(150));
}

void MainWindow::openLesson(const EmbeddedFile& lesson) {
    files_.guard([this, &lesson] {
        workspace_.open(Document(std::string(lesson.bytes), std::string(lesson.name)));
        if (isLesson(lesson)) workspace_.playback().jumpToStep(1);
        if (workspace_.isPresenting()) workspace_.playback().hideAnswers();
    });
}

void MainWindow::show(Tab tab) {
    tab_ = tab;
    objects_.blur();
    inspector_.blur();
    text_.focus(tab == Tab::Text);
    if (tab != Tab::Picking) workspace_.selection().inspect(std::nullopt);
}

void MainWindow::present(bool on) {
    host_.setFullScreen(on);
    show(Tab::Objects);
    workspace_.setPresenting(on);
}

void MainWindow::quit() {
    files_.guard([this] { hasQuit_ = true; });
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
    ImGui::SetCursorPos({std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - 340), 2});
    for (const auto& [label, key] :
         {std::pair("Frame all", Key::F), {"2D", Key::Digit2}, {"Ray mode", Key::R}, {"Present", Key::F5}}) {
        const Command& command = commands_.withShortcut({key});
        if (toggleButton(label, command.isOn && command.isOn(),
                         fmt::format("{} ({})", command.title, command.keyName()).c_str(), ink_.palette))
            command.run();
    }
    ImGui::EndMainMenuBar();
}

void MainWindow::drawLeftPanel(const Rect& area) {
    beginPanel("left", area.origin, area.size, unscrolled);
    for (const auto& [label, tab, tip] : {std::tuple("Objects", Tab::Objects, "The scene as a list (Ctrl+1)"),
                                          {"Text", Tab::Text, "The scene as text (Ctrl+2)"},
                                          {"Picking", Tab::Picking, "Find out why clicks miss (Ctrl+3)"}}) {
        if (tab != Tab::Objects) ImGui::SameLine(0, 2);
        if (toggleButton(label, tab_ == tab, tip, ink_.palette)) show(tab);
    }
    switch (tab_) {
    case Tab::Objects: objects_.draw(); break;
    case Tab::Text: text_.draw(); break;
    case Tab::Picking: inspector_.draw(); break;
    }
    ImGui::End();
}

void MainWindow::drawPicturePanel(const Rect& area) {
    const glm::dvec2 corner = glm::round(area.origin * platform_.scale()) / platform_.scale();
    const Rect rect{corner, glm::max(glm::floor(area.origin + area.size - corner), 1.0)};
    picture_.place(rect);
    beginPanel("picture", rect.origin, rect.size, unscrolled);
    ImGui::PushClipRect(toImGui(rect.origin), toImGui(rect.origin + rect.size), false);
    if (!workspace_.isPresenting()) {
        drawSplitter("left edge", rect, settings_.leftWidths.at(static_cast<size_t>(tab_)), 1);
        drawSplitter("right edge", rect, settings_.rightWidth, -1);
    }
    picture_.draw();
    if (!workspace_.isPresenting())
        ImGui::GetWindowDrawList()->AddRect(toImGui(rect.origin), toImGui(rect.origin + rect.size),
                                            toImGui(ink_.palette.border));
    ImGui::PopClipRect();
    ImGui::End();
}

/// A presentation has only the picture, its sliders and its timeline.
void MainWindow::drawPanels() {
    constexpr double menuHeight = 29;
    constexpr double statusHeight = 33;
    constexpr double sliderRowHeight = 44;
    const glm::dvec2 size = fromImGui(ImGui::GetIO().DisplaySize);
    const bool isBare = workspace_.isPresenting();
    const double left = isBare ? 0 : std::min(settings_.leftWidths.at(static_cast<size_t>(tab_)), 0.4 * size.x);
    const double right = size.x - (isBare ? 0 : std::min(settings_.rightWidth, 0.3 * size.x));
    const double top = isBare ? 0 : menuHeight;
    const double bottom = size.y - (isBare ? 0 : statusHeight);
    const double timelineTop = bottom - timelineHeight(workspace_);
    const bool hasSliderRow = isBare && !workspace_.sliders().inSight().empty();
    const double pictureBottom = timelineTop - (hasSliderRow ? sliderRowHeight : 0);
    const double tasksTop = pictureBottom - tasks_.height();

    drawPicturePanel({{left, top}, {right - left, tasksTop - top}});
    tasks_.draw({{left, tasksTop}, {right - left, pictureBottom - tasksTop}});
    if (!isBare) {
        drawMenuBar();
        drawLeftPanel({{0, top}, {left, bottom - top}});
        beginPanel("working", {right, top}, {size.x - right, bottom - top});
        drawWorkingPanel(context_);
        ImGui::End();
    }
    if (hasSliderRow) {
        beginPanel("sliders", {left, pictureBottom}, {right - left, sliderRowHeight}, unscrolled);
        drawSliderRow(context_, static_cast<float>(right - left));
        ImGui::End();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 7});
    beginPanel("timeline", {left, timelineTop}, {right - left, bottom - timelineTop}, unscrolled);
    drawTimeline(context_);
    ImGui::End();
    ImGui::PopStyleVar();
    if (isBare) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 4});
    beginPanel("status", {0, bottom}, {size.x, statusHeight}, unscrolled);
    ImGui::PopStyleVar();
    drawStatusLine(context_);
    ImGui::End();
}

void MainWindow::drawDialogs() {
    if (files_.isAsking()) files_.drawDialogs();
    else if (exportDialog_.isOpen()) exportDialog_.draw();
    else if (!gallery_.isOpen()) commands_.drawSearch();
    else if (const EmbeddedFile* lesson = gallery_.draw(workspace_.theme().name)) openLesson(*lesson);
}

void MainWindow::drawFrame() {
    renderer_.atlas().trim();
    if (files_.takeRecentFilesChange()) listRecentFiles();
    // After a reload, a number that is being typed or dragged would write the old text back.
    if (const size_t reloads = workspace_.reloader().reloadCount(); std::exchange(reloadsSeen_, reloads) != reloads)
        leaveActiveControl();
    ink_.palette = Palette(workspace_.theme());
    ink_.palette.install();

    std::vector<KeyEvent> keysForDialogs = hasDialog() ? platform_.takeKeys() : std::vector<KeyEvent>();
    if (tab_ == Tab::Text && !workspace_.pointer().isBusy()) text_.handleKeys();
    workspace_.update(host_.now());
    workspace_.picture().light({});
    drawPanels();
    if (!hasDialog()) commands_.handleKeys();
    platform_.giveKeysBack(std::move(keysForDialogs));
    if (platform_.takeCloseRequest()) quit();
    for (const auto& path : platform_.takeDroppedFiles()) files_.guard([this, path] { files_.tryToOpen(path); });
    drawDialogs();
    if (isAnythingStillHidden()) platform_.wakeIn(0);

    // What a key or a panel has just changed shows in this same frame.
    workspace_.refresh();
    picture_.render();
    const Document& document = workspace_.document();
    host_.setTitle(fmt::format("{}{} - vecscope", document.isModified() ? "*" : "",
                               utf8Of(pathFromUtf8(document.source()->name).filename())));
    platform_.endFrame(ImGui::GetStyleColorVec4(ImGuiCol_WindowBg), [&] { picture_.blit(); });
}

double MainWindow::tick() {
    constexpr float presentationHeight = 620;
    const bool isDragging = workspace_.pointer().isBusy();
    // A file is never reloaded under a drag, which would then write the old text back.
    const bool hasNews = !isDragging && !ImGui::IsAnyItemActive() && workspace_.reloader().poll();
    if (!host_.events().empty() || hasNews || workspace_.refresh(std::chrono::milliseconds(0)))
        framesOwed_ = isDragging ? 1 : framesToSettle;

    if (framesOwed_ > 0 || host_.now() >= platform_.nextFrame()) {
        framesOwed_ = std::max(framesOwed_ - 1, 0);
        const float fill = workspace_.isPresenting() ? platform_.zoomToFit(presentationHeight) : 1;
        isVisible_ = platform_.beginFrame(settings_.zoom * fill, exportDialog_.isOpen());
        if (isVisible_) drawFrame();
    }
    const double untilProtection = files_.protect();
    if (const auto due = workspace_.nextUpdate(); due && isVisible_) platform_.wakeAt(*due);
    if (framesOwed_ > 0 || !host_.events().empty()) return 0;
    return std::clamp(platform_.nextFrame() - host_.now(), 0.0, untilProtection);
}

void MainWindow::store() {
    files_.protectNow();
    storeSettings();
}

void MainWindow::finish() {
    if (hasQuit_) files_.close();
    else files_.abandon();
    storeSettings();
}

void MainWindow::storeSettings() {
    settings_.theme = workspace_.usualTheme();
    if (const auto size = host_.chosenSize()) settings_.windowSize = {size->x, size->y};
    // A window in which nothing was changed leaves alone what another has saved meanwhile.
    if (std::exchange(storedSettings_, settings_) != settings_) settings_.save();
}

} // namespace vecscope
