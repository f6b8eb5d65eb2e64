#include "ui/shell/main_window.hpp"

#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// Dear ImGui lays a new window or popup out in one frame and shows it in the next.
constexpr int framesToSettle = 2;

} // namespace

MainWindow::MainWindow(WindowHost& host, Workspace& workspace, Typesetter& typesetter, Recovery& recovery)
    : host_(host), workspace_(workspace), renderer_(typesetter.fonts()), ink_(typesetter, renderer_.atlas(), platform_),
      lineMenu_(
          context_, offers_,
          {.showInText = [this](Span span) { showInText(span); }, .showWorking = [this] { sides_.right = true; }}),
      objects_(context_, lineMenu_, [this](Span span) { showInText(span); }), files_(context_, chooser_, recovery),
      framesOwed_(framesToSettle) {
    addFileCommands();
    addEditCommands();
    addAddCommands();
    addViewCommands();
    addKeyboardCommands();
    addPlayCommands();
    addLessonAndHelpCommands();
    show(Tab::Objects);
    if (!workspace.isPresenting()) return;
    host.setFullScreen(true);
    sides_ = {.left = false, .right = false};
}

void MainWindow::openWelcome() {
    workspace_.open(Document(std::string(embeddedBytes(embeddedScenes(), "welcome.scene"))));
    // What relates the two vectors is part of the first picture, and is framed with it.
    workspace_.selection().selectNames({"a", "b"});
    workspace_.snapshots().reframe();
    workspace_.refresh(std::chrono::milliseconds(150));
    arrangeForNewScene();
    showsStart_ = !settings_.hasChosenJob;
}

void MainWindow::openLesson(const EmbeddedFile& lesson) {
    files_.guard([this, &lesson] {
        workspace_.open(Document(std::string(lesson.bytes), std::string(lesson.name)));
        if (isLesson(lesson)) {
            show(Tab::Objects);
            workspace_.playback().jumpToStep(1);
        }
        if (workspace_.isPresenting()) workspace_.playback().hideAnswers();
    });
}

void MainWindow::startEmpty(Projection projection) {
    files_.guard([this, projection] {
        workspace_.open(Document());
        arrangeForNewScene();
        // An empty scene has no size of its own, so it gets room for a textbook's numbers.
        workspace_.layOut(picture_.rect().size);
        workspace_.views().showEmptyStage(projection);
        if (workspace_.isPresenting()) return;
        show(Tab::Objects);
        toolbar_.focusEntry();
    });
}

void MainWindow::start(StartChoice choice) {
    if (choice == StartChoice::Manual) return manual_.open();
    settings_.hasChosenJob = true;
    if (choice == StartChoice::Lessons) return gallery_.open();
    show(Tab::Objects);
    if (choice == StartChoice::EmptyPlane) startEmpty(Projection::Flat);
    if (choice == StartChoice::EmptySpace) startEmpty(Projection::Perspective);
    if (choice == StartChoice::Picking) {
        files_.guard([this] {
            workspace_.open(Document());
            show(Tab::Picking);
        });
    }
    if (choice == StartChoice::Figure) {
        files_.guard([this] {
            workspace_.open(Document(std::string(embeddedBytes(embeddedScenes(), "figure.scene"))));
            show(Tab::Text);
        });
    }
}

void MainWindow::arrangeForNewScene() {
    openingsSeen_ = workspace_.openingCount();
    showsStart_ = false;
    toolbar_.setTool(std::nullopt);
    whatIfBar_.whatIfs().forget();
    const bool hasPanels = !isLessonText(workspace_.document().text()) || tab_ == Tab::Text;
    (workspace_.isPresenting() ? sidesBeforePresenting_ : sides_) = {.left = hasPanels, .right = hasPanels};
    if (!hasPanels) toolbar_.focusEntry(false);
}

void MainWindow::show(Tab tab) {
    tab_ = tab;
    showsStart_ = false;
    sides_.left = !workspace_.isPresenting();
    toolbar_.focusEntry(false);
    inspector_.blur();
    text_.focus(tab == Tab::Text && sides_.left);
    if (tab == Tab::Picking) settings_.showsEngineTools = true;
    else workspace_.selection().inspect(std::nullopt);
}

void MainWindow::showInText(Span span) {
    show(Tab::Text);
    text_.goTo({span.end, span.end});
}

void MainWindow::setEditing(bool on) {
    show(Tab::Objects);
    sides_.left = on;
    toolbar_.setTool(std::nullopt);
}

void MainWindow::setEngineTools(bool on) {
    settings_.showsEngineTools = on;
    if (!on && tab_ == Tab::Picking) show(Tab::Objects);
}

void MainWindow::present(bool on) {
    if (openingsSeen_ != workspace_.openingCount()) arrangeForNewScene();
    const SidePanels sides = on ? SidePanels{.left = false, .right = false} : sidesBeforePresenting_;
    if (on) sidesBeforePresenting_ = sides_;
    host_.setFullScreen(on);
    setEditing(false);
    sides_ = sides;
    whatIfBar_.focus(false);
    // What was only tried out must not be saved with the lesson.
    if (WhatIfs& whatIfs = whatIfBar_.whatIfs(); !whatIfs.latest().empty()) {
        while (!whatIfs.latest().empty()) whatIfs.takeBack();
        workspace_.status().say("The \"what if\" is taken back; Undo restores it.");
    }
    workspace_.setPresenting(on);
}

void MainWindow::quit() {
    files_.guard([this] { hasQuit_ = true; });
}

void MainWindow::drawManual() {
    const ManualDialog::Choice choice = manual_.draw();
    if (choice.builtIn != nullptr) openLesson(*choice.builtIn);
    if (!choice.text.empty()) files_.guard([this, choice] { workspace_.open(Document(choice.text)); });
}

void MainWindow::drawDialogs() {
    lineMenu_.draw();
    if (files_.isAsking()) files_.drawDialogs();
    else if (lineMenu_.isAsking()) lineMenu_.drawQuestion();
    else if (manual_.isOpen()) drawManual();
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
    if (openingsSeen_ != workspace_.openingCount()) arrangeForNewScene();
    workspace_.setComparingFloat32(showsEngineTools());
    ink_.palette = Palette(workspace_.theme());
    ink_.palette.install();

    std::vector<KeyEvent> keysForDialogs = hasDialog() ? platform_.takeKeys() : std::vector<KeyEvent>();
    if (tab_ == Tab::Text && sides_.left && !workspace_.pointer().isBusy()) text_.handleKeys();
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
