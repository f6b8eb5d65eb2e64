// The window's commands, menu by menu.
#include "export/formats/png.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"
#include "system/user_folders.hpp"
#include "ui/panels/working_panel.hpp"
#include "ui/shell/main_window.hpp"
#include "workspace/building/add_menu.hpp"
#include "workspace/building/line_actions.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

struct ArrowKey {
    std::string_view name;
    Key key;
    glm::dvec2 onScreen;
};
constexpr std::array<ArrowKey, 4> arrowKeys{{{"left", Key::Left, {-1, 0}},
                                             {"right", Key::Right, {1, 0}},
                                             {"up", Key::Up, {0, -1}},
                                             {"down", Key::Down, {0, 1}}}};

} // namespace

void MainWindow::copyPicture() {
    try {
        host_.copyPicture(picture_.screenshot());
        workspace_.status().say("Copied the picture.");
    } catch (const std::runtime_error& error) {
        workspace_.status().complain(error.what());
    }
}

void MainWindow::saveScreenshot() {
    const Source& source = *workspace_.document().source();
    const std::string stem = utf8Of(pathFromUtf8(source.name).stem());
    std::filesystem::path path;
    std::error_code ignored;
    for (int number = 1; path.empty() || std::filesystem::exists(path, ignored); ++number)
        path = source.folder / pathFromUtf8(fmt::format("{}-{}.png", stem, number));
    try {
        writeFileAtomically(path, pngOf(picture_.screenshot()));
        workspace_.status().say("Saved the picture as " + host_.deliver(absolutePath(path)));
    } catch (const std::runtime_error& error) {
        workspace_.status().complain(error.what());
    }
}

void MainWindow::listRecentFiles() {
    const std::string menu = "File/Open recent";
    const std::string home = utf8Of(homeFolder() / "");
    std::vector<Command> recent;
    for (const std::filesystem::path& path : recentFiles()) {
        std::string title = utf8Of(path);
        if (!home.empty() && title.starts_with(home)) title.replace(0, home.size(), "~/");
        const auto open = [this, path] { files_.guard([this, path] { files_.tryToOpen(path); }); };
        recent.push_back({.menu = menu, .title = title, .run = open});
    }
    commands_.replaceMenu(menu, recent, withControl(Key::S));
}

void MainWindow::addFileCommands() {
    CommandTable& c = commands_;
    c.add("File", "New", withControl(Key::N), [this] { files_.guard([this] { workspace_.open(Document()); }); });
    c.add("File", "New in 2D", {}, [this] { startEmpty(Projection::Flat); });
    c.add("File", "New in 3D", {}, [this] { startEmpty(Projection::Perspective); });
    c.add("File", "Open…", withControl(Key::O), [this] { files_.askToOpen(); });
    c.add("File", "Save", withControl(Key::S), [this] { files_.save(); });
    c.add("File", "Save as…", withControlShift(Key::S), [this] { files_.saveAs(); });
    c.add("File", "Export a figure…", withControl(Key::E), [this] { exportDialog_.open(); }).afterSeparator();
    c.add("File", "Save a screenshot", {Key::F12}, [this] { saveScreenshot(); });
    if (host_.traits().canQuit) c.add("File", "Quit", withControl(Key::Q), [this] { quit(); }).afterSeparator();
}

void MainWindow::addEditCommands() {
    CommandTable& c = commands_;
    Workspace& w = workspace_;
    const auto redo = [&w] { w.document().redo(); };
    c.add("Edit", "Undo", withControl(Key::Z), [&w] { w.undo(); }).enabledIf([&w] { return w.document().canUndo(); });
    c.add("Edit", "Redo", withControl(Key::Y), redo).enabledIf([&w] { return w.document().canRedo(); });
    c.addKey(withControlShift(Key::Z), redo);

    const auto type = [this] {
        if (workspace_.isPresenting()) return whatIfBar_.focus();
        show(Tab::Objects);
        toolbar_.focusEntry();
    };
    const auto paste = [this] {
        host_.askForClipboard([this](const std::string& text) {
            if (inspector_.paste(text)) show(Tab::Picking);
        });
    };
    c.add("Edit", "Type a line", {Key::Enter}, type).afterSeparator();
    c.add("Edit", "Paste printed values", withControl(Key::V), paste);
    const auto remove = [&w] { removeWithDependents(w, w.latest().linesOf(w.selection().keys())); };
    c.add("Edit", "Delete the selection", {Key::Delete}, remove).enabledIf([&w] {
        return !w.selection().keys().empty();
    });
    c.add("Edit", "Copy the scene", {}, [this] { host_.setClipboard(workspace_.document().text()); }).afterSeparator();
    c.add("Edit", "Copy the picture", withControl(Key::C), [this] { copyPicture(); });
    c.add("Edit", "Copy the working", withControlShift(Key::C), [this] { copyWorking(context_); });
}

/// Asks for a file, and adds a line that reads it with this function.
void MainWindow::addDataFile(std::string_view function, std::string_view name) {
    const std::filesystem::path folder = workspace_.document().source()->folder;
    chooser_.ask("Add", folder, "", [=, this](std::filesystem::path path) {
        // A scene that has a file names its data from there, so that the two can be moved together.
        if (workspace_.document().file() || !host_.traits().hasFolders)
            path = destinationOf(path).lexically_proximate(destinationOf(folder));
        workspace_.editor().addLines(fmt::format("{} = {}({})", unusedName(workspace_.document().text(), name),
                                                 function, quotedText(utf8Of(path))));
    });
}

void MainWindow::addAddCommands() {
    CommandTable& c = commands_;
    for (const Addable& addable : addables()) {
        c.add(addable.group.empty() ? "Add" : fmt::format("Add/{}", addable.group), std::string(addable.title), {},
              [this, &addable] {
                  if (showsStart_) show(Tab::Objects);
                  addToScene(workspace_, addable);
              });
    }
    c.add("Add", "A mesh from a file…", {}, [this] { addDataFile("mesh", "model"); });
    c.add("Add", "A table from a file…", {}, [this] { addDataFile("table", "data"); });
    c.add("Add", "A point cloud from a file…", {}, [this] { addDataFile("points", "data"); });
}

void MainWindow::addViewCommands() {
    CommandTable& c = commands_;
    Workspace& w = workspace_;
    Views& views = w.views();
    c.add("View", "Frame everything", {Key::F}, [&views] { views.frameAll(); });
    c.add("View", "Reset the view", {Key::Home}, [&views] { views.reset(); });
    c.add("View", "Look along x", {Key::X}, [&views] { views.lookAlong(0); });
    c.add("View", "Look along y", {Key::Y}, [&views] { views.lookAlong(1); });
    c.add("View", "Look along z", {Key::Z}, [&views] { views.lookAlong(2); });

    const auto addProjection = [&](const char* title, Key key, Projection projection) {
        const auto isOn = [&views, projection] { return views.viewpoint(views.activePane()).projection == projection; };
        const auto toggle = [=, &views] { views.setProjection(isOn() ? Projection::Perspective : projection); };
        c.add("View", title, {key}, toggle).checkedIf(isOn);
    };
    addProjection("Flat, in 2D", Key::Digit2, Projection::Flat);
    addProjection("Orthographic", Key::O, Projection::Orthographic);
    c.addKey({Key::Digit3}, [&views] { views.setProjection(Projection::Perspective); });
    c.add("View", "Write the view into the scene", withControl(Key::K), [&w] { w.writeViews(); });

    const auto isInRayMode = [&w] { return w.pointer().isInRayMode(); };
    const auto toggleRayMode = [=, this] {
        toolbar_.setTool(std::nullopt);
        workspace_.pointer().setRayMode(!isInRayMode());
    };
    c.add("View", "Ray mode: a click freezes the mouse's ray", {Key::R}, toggleRayMode)
        .afterSeparator()
        .checkedIf(isInRayMode);

    const auto addTab = [&](const char* title, Key key, Tab tab) -> Command& {
        const auto isShowing = [=, this] { return tab_ == tab; };
        return c.add("View", title, withControl(key), [=, this] { show(tab); }).checkedIf(isShowing);
    };
    addTab("Objects", Key::Digit1, Tab::Objects).afterSeparator();
    addTab("Text", Key::Digit2, Tab::Text);
    addTab("Picking inspector", Key::Digit3, Tab::Picking);
    c.add("View", "The list and the toolbar", {Key::E}, [this] { setEditing(!sides_.left); })
        .checkedIf([this] { return sides_.left; })
        .enabledIf([&w] { return !w.isPresenting(); });
    const auto toggleWorking = [this] {
        sides_.right = !sides_.right;
        if (!sides_.right && workspace_.isPresenting()) workspace_.selection().clear();
    };
    c.add("View", "The working panel", {Key::W}, toggleWorking).checkedIf([this] { return sides_.right; });
    c.add("View", "The working in place of the picture", {Key::B}, [&w] {
         w.setEnlargesWorking(!w.enlargesWorking());
     }).checkedIf([&w] { return w.enlargesWorking(); });
    c.add("View", "Tools for programmers", {}, [this] {
         setEngineTools(!settings_.showsEngineTools);
     }).checkedIf([this] { return settings_.showsEngineTools; });

    const auto isDark = [&w] { return w.usualTheme() == "dark"; };
    const auto toggleTheme = [=, &w] { w.setUsualTheme(isDark() ? "light" : "dark"); };
    c.add("View", "Dark theme", withControl(Key::D), toggleTheme).afterSeparator().checkedIf(isDark);
    const auto zoomBy = [this](float factor) {
        return [this, factor] {
            settings_.zoom = std::clamp(settings_.zoom * factor, Settings::leastZoom, Settings::mostZoom);
        };
    };
    c.add("View", "Larger", withControl(Key::Equal), zoomBy(1.125F));
    c.addKey(withControl(Key::Plus), zoomBy(1.125F));
    c.add("View", "Smaller", withControl(Key::Minus), zoomBy(1 / 1.125F));
    c.add("View", "Usual size", withControl(Key::Digit0), [this] { settings_.zoom = 1; });
    const auto isPresenting = [&w] { return w.isPresenting(); };
    c.add("View", "Present", {Key::F5}, [=, this] { present(!isPresenting()); }).checkedIf(isPresenting);
}

/// These do by key what is otherwise done with the mouse.
void MainWindow::addKeyboardCommands() {
    CommandTable& c = commands_;
    Workspace& w = workspace_;
    Selection& selection = w.selection();
    c.add("Edit/Select", "The next line", {Key::Tab}, [&selection] { selection.selectNeighbour(true, false); });
    c.add("Edit/Select", "The previous line", withShift(Key::Tab),
          [&selection] { selection.selectNeighbour(false, false); });
    c.add("Edit/Select", "The next line as a second", withControl(Key::Tab),
          [&selection] { selection.selectNeighbour(true, true); });
    for (const ArrowKey& arrow : arrowKeys) {
        c.add("Edit/Move the selection", fmt::format("Move it {}", arrow.name), withControl(arrow.key),
              [&w, &arrow] { w.nudgeSelection(arrow.onScreen); });
    }

    Views& views = w.views();
    const std::string menu = "View/Move the view";
    const auto isFree = [&views] { return !views.isFixed(views.activePane()); };
    for (const ArrowKey& arrow : arrowKeys) {
        const auto orbit = [&views, &arrow] { views.orbit(views.activePane(), arrow.onScreen * 20.0); };
        c.add(menu, fmt::format("Orbit {}", arrow.name), withShift(arrow.key), orbit).enabledIf(isFree);
    }
    for (const ArrowKey& arrow : arrowKeys) {
        const auto pan = [&views, &arrow] { views.pan(views.activePane(), arrow.onScreen * 30.0); };
        c.add(menu, fmt::format("Pan {}", arrow.name), withControlShift(arrow.key), pan).enabledIf(isFree);
    }
    const auto zoomBy = [&views](double factor) {
        return [&views, factor] { views.zoom(views.activePane(), views.viewpoint(views.activePane()).target, factor); };
    };
    c.add(menu, "Zoom in", {Key::Plus}, zoomBy(0.85)).enabledIf(isFree);
    c.addKey({Key::Equal}, zoomBy(0.85)).enabledIf(isFree);
    c.add(menu, "Zoom out", {Key::Minus}, zoomBy(1 / 0.85)).enabledIf(isFree);

    for (size_t index = 0; index < numberModeNames.size(); ++index) {
        const auto mode = static_cast<NumberMode>(index);
        const auto isOn = [&w, mode] { return w.numberMode() == mode; };
        c.add("View/Numbers", std::string(numberModeNames.at(index)), {}, [&w, mode] {
             w.setNumberMode(mode);
         }).checkedIf(isOn);
    }
}

void MainWindow::addPlayCommands() {
    CommandTable& c = commands_;
    Workspace& w = workspace_;
    Playback& playback = w.playback();
    const auto play = [&playback] { playback.setPlaying(!playback.isPlaying()); };
    const auto next = [&w] { w.nextStep(); };
    const auto previous = [&w] { w.previousStep(); };
    const auto hasSteps = [&playback] { return playback.lastStep() > 0 || playback.withholdsAnswer(); };
    const auto hasFrames = [&playback] { return playback.lastFrame() > 0; };
    const auto isPresenting = [&w] { return w.isPresenting(); };
    c.add("Play", "Play or pause", {Key::P}, play).enabledIf([&playback] { return playback.duration() > 0; });
    c.add("Play", "Next step", {Key::Right}, next).enabledIf(hasSteps);
    c.add("Play", "Previous step", {Key::Left}, previous).enabledIf(hasSteps);
    c.add("Play", "Next frame", {Key::Period}, [&playback] { playback.stepFrames(1); }).enabledIf(hasFrames);
    c.add("Play", "Previous frame", {Key::Comma}, [&playback] { playback.stepFrames(-1); }).enabledIf(hasFrames);
    c.add("Play", "Reveal or hide the answer", {Key::A}, [&playback] {
         playback.toggleAnswer();
     }).enabledIf(isPresenting);
    c.add("Play", "Put the presentation back as it was", {Key::Backspace}, [this] {
         whatIfBar_.whatIfs().forget();
         workspace_.restart();
     }).enabledIf(isPresenting);

    // Clickers send any of these.
    for (const Key key : {Key::Down, Key::PageDown}) c.addKey({key}, next);
    for (const Key key : {Key::Up, Key::PageUp}) c.addKey({key}, previous);
    c.addKey({Key::Space}, next).enabledIf(hasSteps);
    c.addKey({Key::Space}, play);

    c.addKey({Key::Escape}, [this] {
        if (workspace_.pointer().isInRayMode()) return workspace_.pointer().setRayMode(false);
        if (toolbar_.tool()) return toolbar_.setTool(std::nullopt);
        workspace_.selection().clear();
        if (workspace_.isPresenting() && !std::exchange(sides_.right, false)) present(false);
    });
}

void MainWindow::addLessonAndHelpCommands() {
    CommandTable& c = commands_;
    c.add("Lessons", "The gallery…", withControl(Key::L), [this] { gallery_.open(); });
    const auto offer = [&](std::string_view folder, std::string_view title) {
        for (const EmbeddedFile& scene : embeddedScenes()) {
            if (scene.folder == folder && scene.name != "welcome.scene")
                c.add(fmt::format("Lessons/{}", title), titleOf(scene), {}, [this, &scene] { openLesson(scene); });
        }
    };
    for (const auto& [folder, title] : courses) offer(folder, title);
    offer("examples", "Examples");

    c.add("Help", "The manual…", withShift(Key::F1), [this] { manual_.open(); });
    c.add("Help", "Commands and their keys…", {Key::F1}, [this] { commands_.openSearch(); });
    c.addKey(withControl(Key::P), [this] { commands_.openSearch(); });
    c.add("Help", "The start screen", {}, [this] {
         files_.guard([this] {
             show(Tab::Objects);
             openWelcome();
             showsStart_ = true;
         });
     }).enabledIf([this] { return !workspace_.isPresenting(); });
}

} // namespace vecscope
