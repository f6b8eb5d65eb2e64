#include "ui/shell/main_window.hpp"

#include "notation/tex.hpp"
#include "system/paths.hpp"
#include "ui/panels/status_line.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/working_panel.hpp"

#include <fmt/format.h>

namespace vecscope {

namespace {

constexpr double menuHeight = 29;
constexpr double statusHeight = 33;
constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

} // namespace

MainWindow::MainWindow(Recovery& recovery)
    : objects_(workspace_, ink_,
               [this](Span span) {
                   show(Tab::Text);
                   editor_.goTo({span.end, span.end});
               }),
      files_(workspace_, ink_, recovery) {
    workspace_.request.theme = settings_.theme;
    workspace_.zoom = settings_.zoom;
    addFileCommands();
    addEditCommands();
    addViewCommands();
    addKeyboardCommands();
    addOtherCommands();
}

void MainWindow::openBuiltIn(std::string_view name, std::string_view text) {
    workspace_.open(Document(std::string(text), std::string(name)));
}

void MainWindow::openWelcome() {
    openBuiltIn("untitled", embeddedBytes(embeddedScenes(), "welcome.scene"));
    workspace_.request.selection = {"a", "b"};
    ++workspace_.request.framing;
    workspace_.sync(std::chrono::milliseconds(150));
}

void MainWindow::openText(std::string text) { workspace_.open(Document(std::move(text))); }

void MainWindow::follow(const std::optional<std::filesystem::path>& path) {
    workspace_.open(Document({}, path ? path->string() : "standard input", path ? path->parent_path() : ""));
    workspace_.follower = std::make_unique<Follower>(path, Platform::wake);
}

void MainWindow::takeOver(Handover handover) {
    workspace_.open(std::move(handover.document));
    if (handover.presenting) present(true);
    handover.request.framing = workspace_.request.framing;
    workspace_.request = std::move(handover.request);
    workspace_.follower = std::move(handover.follower);
    workspace_.say("The graphics driver was reset, so the window has been opened anew. Nothing is lost.");
}

void MainWindow::keepSettings() {
    settings_.theme = workspace_.request.theme;
    settings_.zoom = workspace_.zoom;
    if (const auto size = platform_.windowSize()) settings_.windowSize = {size->x, size->y};
    // A window in which nothing was changed leaves alone what another has saved meanwhile.
    if (settings_ != settingsAtStart_) settings_.save();
}

void MainWindow::show(Tab tab) {
    tab_ = tab;
    objects_.blur();
    inspector_.blur();
    editor_.focused = tab == Tab::Text;
    if (tab != Tab::Picking) workspace_.request.inspection.reset();
}

void MainWindow::present(bool on) {
    workspace_.presenting = on;
    platform_.setFullScreen(on);
    show(Tab::Objects);
    workspace_.request.revealed = on ? -1 : Request().revealed;
    if (!on) return;
    workspace_.presented = workspace_.document.source();
    workspace_.request.selection.clear();
    workspace_.stepGoal.reset();
    workspace_.sync(std::chrono::milliseconds(1000));
    if (workspace_.latest().evaluation.lastStep > 0) workspace_.request.step = 1;
}

void MainWindow::openLesson(const EmbeddedFile& lesson) {
    files_.guard([this, &lesson] {
        openBuiltIn(lesson.name, lesson.bytes);
        if (lesson.folder != "examples") workspace_.request.step = 1;
        if (workspace_.presenting) workspace_.request.revealed = -1;
    });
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
         {std::pair("Frame all", GLFW_KEY_F), {"2D", GLFW_KEY_2}, {"Ray mode", GLFW_KEY_R}, {"Present", GLFW_KEY_F5}}) {
        const Command& command = *std::ranges::find_if(
            commands_.commands, [key = key](const Command& c) { return c.key == key && c.modifiers == 0; });
        if (toggleButton(label, command.isOn && command.isOn(),
                         fmt::format("{} ({})", command.title, command.keyName()).c_str(), ink_.palette))
            command.run();
    }
    ImGui::EndMainMenuBar();
}

void MainWindow::drawTextTab() {
    const auto& diagnostics = workspace_.latest().diagnostics;
    const bool listsProblems = workspace_.showsErrors() && !diagnostics.empty();
    for (const char* symbol : {"°", "·", "×", "π", "θ", "φ", "α", "β", "λ"}) {
        if (ImGui::Button(symbol, {27, 0})) editor_.insert(workspace_.document, symbol);
        tooltip("Or type a backslash and its name, such as \\theta or \\times");
        ImGui::SameLine(0, 3);
    }
    ImGui::NewLine();
    const glm::dvec2 room = fromImGui(ImGui::GetContentRegionAvail());
    editor_.draw("text", workspace_.document, room - glm::dvec2(0, listsProblems ? 96 : 0));
    if (!listsProblems) return;
    ImGui::Separator();
    ImGui::BeginChild("problems");
    for (const Diagnostic& d : std::span(diagnostics).first(std::min<size_t>(diagnostics.size(), 30))) {
        const bool isHere = d.file == workspace_.document.source()->name;
        ink_.item(fmt::format("{} {}: {}{}{}", isHere ? "Line" : d.file + ", line", d.line, d.message,
                              d.suggestion.empty() ? "" : "; ", d.suggestion),
                  d.severity == Severity::Error ? ink_.palette.error : ink_.palette.warning);
        if (!ImGui::IsItemClicked() || !isHere) continue;
        editor_.goTo(d.span);
        editor_.focused = true;
    }
    ImGui::EndChild();
}

void MainWindow::drawLeftPanel(const Rect& area) {
    beginPanel("left", area.origin, area.size, unscrolled);
    for (const auto& [label, tab, tip] : {std::tuple("Objects", Tab::Objects, "The scene as a list (Ctrl+1)"),
                                          {"Text", Tab::Text, "The scene as text (Ctrl+2)"},
                                          {"Picking", Tab::Picking, "Find out why clicks miss (Ctrl+3)"}}) {
        if (tab != Tab::Objects) ImGui::SameLine(0, 2);
        if (toggleButton(label, tab_ == tab, tip, ink_.palette)) show(tab);
    }
    if (tab_ == Tab::Objects) objects_.draw();
    else if (tab_ == Tab::Text) drawTextTab();
    else inspector_.draw();
    ImGui::End();
}

void MainWindow::drawSplitter(const char* id, const Rect& line, double& width, double direction) {
    ImGui::SetCursorScreenPos(toImGui(line.origin - glm::dvec2(direction > 0 ? 0 : 5, 0)));
    ImGui::InvisibleButton(id, toImGui(glm::dvec2(5, line.size.y)));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive())
        width = std::clamp(width + direction * ImGui::GetIO().MouseDelta.x, Settings::narrowestPanel,
                           Settings::widestPanel);
}

void MainWindow::drawPicturePanel() {
    const Rect& rect = view_.rect();
    beginPanel("picture", rect.origin, rect.size, unscrolled);
    ImGui::PushClipRect(toImGui(rect.origin), toImGui(rect.origin + rect.size), false);
    if (!workspace_.presenting) {
        drawSplitter("left edge", rect, settings_.leftWidths.at(static_cast<size_t>(tab_)), 1);
        drawSplitter("right edge", {rect.origin + glm::dvec2(rect.size.x, 0), rect.size}, settings_.rightWidth, -1);
    }
    pointer_.handleInput();
    // What a drag has just written is worked out before anything of this frame is drawn.
    workspace_.sync();
    view_.prepare(rect);
    pointer_.drawOverlay();
    if (!workspace_.presenting)
        ImGui::GetWindowDrawList()->AddRect(toImGui(rect.origin), toImGui(rect.origin + rect.size),
                                            toImGui(ink_.palette.border));
    ImGui::PopClipRect();
    ImGui::End();
}

/// The sliders of the current step, in a row.
void MainWindow::drawPresenter(const Rect& area) {
    const Snapshot& snapshot = workspace_.latest();
    const std::vector<size_t> sliders = slidersInSight(snapshot);
    beginPanel("sliders", area.origin, area.size, unscrolled);
    for (const size_t index : sliders) {
        ImGui::PushID(static_cast<int>(index));
        if (index != sliders[0]) ImGui::SameLine(0, 24);
        const float start = ImGui::GetCursorPosX();
        ink_.item(texName(snapshot.evaluation.lines[index].title()), snapshot.drawing.lineColors[index],
                  {TextStyle::Reading::Math, 21}, false);
        ImGui::SameLine();
        objects_.drawSlider(index, static_cast<float>(area.size.x) / static_cast<float>(sliders.size()) - 24 -
                                       (ImGui::GetCursorPosX() - start));
        ImGui::PopID();
    }
    ImGui::End();
}

void MainWindow::frame() {
    renderer_.atlas().trim();
    if (std::exchange(files_.recentFilesChanged, false)) listRecentFiles();
    ink_.palette = Palette(workspace_.theme());
    ink_.palette.install();
    const std::vector<KeyEvent> keysForDialogs =
        hasDialog() ? std::exchange(platform_.keys, {}) : std::vector<KeyEvent>();
    if (tab_ == Tab::Text && !pointer_.isBusy()) editor_.handleKeys(workspace_.document);
    workspace_.advance();
    workspace_.sync();
    workspace_.litMarks.clear();

    // Edges lie on whole framebuffer pixels, so that the picture is copied, never resampled.
    const glm::dvec2 size = fromImGui(ImGui::GetIO().DisplaySize);
    const bool isBare = workspace_.presenting;
    const double left = isBare ? 0 : std::min(settings_.leftWidths.at(static_cast<size_t>(tab_)), 0.4 * size.x);
    const double right = size.x - (isBare ? 0 : std::min(settings_.rightWidth, 0.3 * size.x));
    const double top = isBare ? 0 : menuHeight;
    const double bottom = size.y - (isBare ? 0 : statusHeight);
    const double timeline = timelineHeight(workspace_);
    const double sliders = isBare && !slidersInSight(workspace_.latest()).empty() ? 44 : 0;
    const glm::dvec2 corner = glm::round(glm::dvec2(left, top) * platform_.scale()) / platform_.scale();
    view_.prepare({corner, glm::max(glm::floor(glm::dvec2(right, bottom - timeline - sliders) - corner), 1.0)});

    drawPicturePanel();
    if (!isBare) {
        drawMenuBar();
        drawLeftPanel({{0, top}, {left, bottom - top}});
    }
    if (right < size.x) {
        beginPanel("working", {right, top}, {size.x - right, bottom - top});
        drawWorkingPanel(workspace_, ink_);
        ImGui::End();
    }
    if (sliders > 0) drawPresenter({{left, bottom - timeline - sliders}, {right - left, sliders}});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 7});
    beginPanel("timeline", {left, bottom - timeline}, {right - left, timeline}, unscrolled);
    drawTimeline(workspace_, ink_.palette);
    ImGui::End();
    ImGui::PopStyleVar();
    if (!isBare) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 4});
        beginPanel("status", {0, bottom}, {size.x, statusHeight}, unscrolled);
        ImGui::PopStyleVar();
        drawStatusLine(workspace_, ink_);
        ImGui::End();
    }

    if (!hasDialog()) commands_.handleKeys();
    platform_.keys = keysForDialogs;
    if (std::exchange(platform_.closeRequested, false)) files_.guard([this] { quits_ = true; });
    for (const auto& path : std::exchange(platform_.droppedFiles, {}))
        files_.guard([this, path] { files_.tryToOpen(path); });
    if (files_.isAsking()) files_.drawDialogs();
    else if (exportDialog_.isOpen()) exportDialog_.draw();
    else if (!gallery_.isOpen()) commands_.drawSearch();
    else if (const EmbeddedFile* lesson = gallery_.draw(workspace_.theme().name)) openLesson(*lesson);
    if (gallery_.isOpen() && gallery_.isStillDrawing()) workspace_.wakeIn(0);
    if (isAnythingStillHidden()) workspace_.wakeIn(0);

    // What a key or a panel has just changed shows in this same frame.
    workspace_.sync();
    view_.prepare(view_.rect());
    view_.render();
    const Document& document = workspace_.document;
    platform_.setTitle(fmt::format("{}{} - vecscope", document.isModified() ? "*" : "",
                                   utf8Of(std::filesystem::path(document.source()->name).filename())));
    platform_.endFrame(ImGui::GetStyleColorVec4(ImGuiCol_WindowBg), [&] { view_.blit(); });
}

std::optional<MainWindow::Handover> MainWindow::run() {
    constexpr double watchSeconds = 0.4;
    // Dear ImGui lays a new window or popup out in one frame and shows it in the next.
    constexpr int framesToSettle = 2;

    int framesOwed = framesToSettle;
    try {
        while (!quits_ && !platform_.hasLostContext()) {
            const double untilDue = framesOwed > 0 ? 0 : workspace_.nextFrame - glfwGetTime();
            const bool hasInput = platform_.wait(std::min(untilDue, watchSeconds));
            // A file is never reloaded under a drag, which would then write the old text back.
            const bool hasNews = !pointer_.isBusy() && !ImGui::IsAnyItemActive() && workspace_.watchFiles();
            if (hasInput || hasNews || workspace_.sync(std::chrono::milliseconds(0)))
                framesOwed = pointer_.isBusy() ? 1 : framesToSettle;
            files_.protect();
            if (framesOwed == 0 && glfwGetTime() < workspace_.nextFrame) continue;
            framesOwed = std::max(framesOwed - 1, 0);
            workspace_.nextFrame = std::numeric_limits<double>::infinity();
            const float fill = workspace_.presenting ? platform_.zoomToFit(620) : 1;
            if (platform_.beginFrame(workspace_.zoom * fill, exportDialog_.isOpen())) frame();
        }
    } catch (...) {
        files_.abandon();
        throw;
    }
    keepSettings();
    if (quits_) {
        files_.close();
        return std::nullopt;
    }
    files_.abandon();
    return Handover{std::move(workspace_.document), workspace_.request, std::move(workspace_.follower),
                    workspace_.presenting};
}

} // namespace vecscope
