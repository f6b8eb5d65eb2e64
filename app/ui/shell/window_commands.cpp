#include "export/formats/png.hpp"
#include "system/atomic_file.hpp"
#include "system/desktop.hpp"
#include "system/paths.hpp"
#include "system/user_folders.hpp"
#include "ui/panels/working_panel.hpp"
#include "ui/shell/main_window.hpp"
#include "workspace/add_menu.hpp"

#include <fmt/format.h>

namespace vecscope {

namespace {

constexpr int control = GLFW_MOD_CONTROL;
constexpr int controlShift = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT;

Command grouped(Command command) {
    command.startsGroup = true;
    return command;
}

} // namespace

std::string MainWindow::pictureAsPng() {
    return pngOf(renderer_.capture(view_.cleanPicture(), platform_.scale(), false));
}

void MainWindow::copyPicture() {
    try {
        copyPngToClipboard(pictureAsPng());
        workspace_.say("Copied the picture.");
    } catch (const std::runtime_error& error) {
        workspace_.say(error.what(), true);
    }
}

void MainWindow::listRecentFiles() {
    const std::string menu = "File/Open recent";
    std::vector<Command> recent;
    for (const std::filesystem::path& path : recentFiles()) {
        std::string title = utf8Of(path);
        if (const std::string home = utf8Of(homeFolder() / ""); !home.empty() && title.starts_with(home))
            title.replace(0, home.size(), "~/");
        recent.push_back({menu, title, 0, 0, [this, path] { files_.guard([this, path] { files_.tryToOpen(path); }); }});
    }
    auto& all = commands_.commands;
    std::erase_if(all, [&](const Command& command) { return command.menu == menu; });
    all.insert(std::ranges::find(all, "Save", &Command::title), recent.begin(), recent.end());
}

void MainWindow::saveScreenshot() {
    const Source& source = *workspace_.document.source();
    std::filesystem::path path;
    std::error_code ignored;
    for (int number = 1; path.empty() || std::filesystem::exists(path, ignored); ++number)
        path = source.folder / fmt::format("{}-{}.png", utf8Of(std::filesystem::path(source.name).stem()), number);
    try {
        writeFileAtomically(path, pictureAsPng());
        workspace_.say("Saved the picture as " + utf8Of(std::filesystem::absolute(path)));
    } catch (const std::runtime_error& error) {
        workspace_.say(error.what(), true);
    }
}

void MainWindow::addFileCommands() {
    auto& all = commands_.commands;
    all.insert(all.end(),
               {
                   {"File", "New", GLFW_KEY_N, control, [this] { files_.guard([this] { openText(""); }); }},
                   {"File", "Open…", GLFW_KEY_O, control, [this] { files_.askToOpen(); }},
                   {"File", "Save", GLFW_KEY_S, control, [this] { files_.save(); }},
                   {"File", "Save as…", GLFW_KEY_S, controlShift, [this] { files_.saveAs(); }},
                   grouped({"File", "Export a figure…", GLFW_KEY_E, control, [this] { exportDialog_.open(); }}),
                   {"File", "Save a screenshot", GLFW_KEY_F12, 0, [this] { saveScreenshot(); }},
                   grouped({"File", "Quit", GLFW_KEY_Q, control, [this] { platform_.closeRequested = true; }}),
               });
}

void MainWindow::addEditCommands() {
    Workspace& w = workspace_;
    const auto undo = [&w] {
        w.runningSliders.clear();
        w.document.undo();
    };
    const auto remove = [&w] {
        std::vector<Edit> edits;
        for (const std::string& key : std::exchange(w.request.selection, {})) {
            if (const auto line = w.latest().lineOf(key); line && w.latest().isEditable(*line))
                edits.push_back(removal(w.latest().evaluation.lines[*line]));
        }
        w.edit(std::move(edits));
    };
    const auto type = [this] {
        show(Tab::Objects);
        objects_.focusEntry();
    };
    auto& all = commands_.commands;
    all.insert(
        all.end(),
        {
            {"Edit", "Undo", GLFW_KEY_Z, control, undo, [&w] { return w.document.canUndo(); }},
            {"Edit", "Redo", GLFW_KEY_Y, control, [&w] { w.document.redo(); }, [&w] { return w.document.canRedo(); }},
            {"", "Redo", GLFW_KEY_Z, controlShift, [&w] { w.document.redo(); }},
            grouped({"Edit", "Type an expression", GLFW_KEY_ENTER, 0, type, [&w] { return !w.presenting; }}),
            {"Edit", "Paste printed values", GLFW_KEY_V, control,
             [this] {
                 if (inspector_.paste(platform_.clipboard())) show(Tab::Picking);
             }},
            {"Edit", "Delete the selection", GLFW_KEY_DELETE, 0, remove, [&w] { return !w.request.selection.empty(); }},
            grouped({"Edit", "Copy the scene", 0, 0, [&w] { w.platform.setClipboard(w.document.text()); }}),
            {"Edit", "Copy the picture", GLFW_KEY_C, control, [this] { copyPicture(); }},
            {"Edit", "Copy the working", GLFW_KEY_C, controlShift, [&w] { copyWorking(w); }},
        });
    for (const Addable& addable : addables()) {
        all.push_back({addable.group.empty() ? "Add" : fmt::format("Add/{}", addable.group), std::string(addable.title),
                       0, 0, [&w, &addable] {
                           w.sync(std::chrono::milliseconds(1000));
                           const std::string lines = linesFor(addable, w.latest());
                           w.addLines(lines);
                           const std::string last = lines.substr(lines.rfind('\n', lines.size() - 2) + 1);
                           w.request.selection = {last.substr(0, last.find(' '))};
                       }});
    }
    for (const auto& [title, function] : {std::pair("A mesh from a file…", "mesh"),
                                          {"A table from a file…", "table"},
                                          {"A point cloud from a file…", "points"}}) {
        all.push_back(
            {"Add", title, 0, 0, [this, function = std::string(function)] {
                 const std::filesystem::path folder = workspace_.document.source()->folder;
                 files_.chooser.ask("Add", folder, "", [this, function, folder](const std::filesystem::path& path) {
                     const auto shown = workspace_.document.file()
                                            ? std::filesystem::proximate(
                                                  path, std::filesystem::absolute(folder.empty() ? "." : folder))
                                            : path;
                     workspace_.addLines(fmt::format(
                         "{} = {}({})", unusedName(workspace_.document.text(), function == "mesh" ? "model" : "data"),
                         function, quotedText(utf8Of(shown))));
                 });
             }});
    }
}

void MainWindow::addViewCommands() {
    Workspace& w = workspace_;
    const auto has = [this](Projection projection) {
        return !view_.views().empty() && view_.views()[view_.activePane].viewpoint.projection == projection;
    };
    const auto toggle = [this, has](const char* title, int key, Projection projection) {
        return Command{"View",
                       title,
                       key,
                       0,
                       [=, this] { view_.setProjection(has(projection) ? Projection::Perspective : projection); },
                       {},
                       [=] { return has(projection); }};
    };
    const auto tab = [this](const char* title, int key, Tab wanted) {
        return Command{
            "View", title, key, control, [=, this] { show(wanted); }, {}, [=, this] { return tab_ == wanted; }};
    };
    const auto zoom = [&w](float factor) {
        return [&w, factor] {
            w.zoom = factor == 0 ? 1 : std::clamp(w.zoom * factor, Settings::leastZoom, Settings::mostZoom);
        };
    };
    auto& all = commands_.commands;
    all.insert(all.end(),
               {
                   {"View", "Frame everything", GLFW_KEY_F, 0, [this] { view_.frameAll(); }},
                   {"View", "Reset the view", GLFW_KEY_HOME, 0, [this] { view_.reset(); }},
                   {"View", "Look along x", GLFW_KEY_X, 0, [this] { view_.lookAlong(0); }},
                   {"View", "Look along y", GLFW_KEY_Y, 0, [this] { view_.lookAlong(1); }},
                   {"View", "Look along z", GLFW_KEY_Z, 0, [this] { view_.lookAlong(2); }},
                   toggle("Flat, in 2D", GLFW_KEY_2, Projection::Flat),
                   toggle("Orthographic", GLFW_KEY_O, Projection::Orthographic),
                   {"", "In 3D", GLFW_KEY_3, 0, [this] { view_.setProjection(Projection::Perspective); }},
                   {"View", "Write the view into the scene", GLFW_KEY_K, control, [this] { view_.writeViews(); }},
                   grouped({"View",
                            "Ray mode: a click freezes the mouse's ray",
                            GLFW_KEY_R,
                            0,
                            [&w] { w.rayMode = !w.rayMode; },
                            {},
                            [&w] { return w.rayMode; }}),
                   grouped(tab("Objects", GLFW_KEY_1, Tab::Objects)),
                   tab("Text", GLFW_KEY_2, Tab::Text),
                   tab("Picking inspector", GLFW_KEY_3, Tab::Picking),
                   grouped({"View",
                            "Dark theme",
                            GLFW_KEY_D,
                            control,
                            [&w] { w.request.theme = w.request.theme == "dark" ? "light" : "dark"; },
                            {},
                            [&w] { return w.request.theme == "dark"; }}),
                   {"View", "Larger", GLFW_KEY_EQUAL, control, zoom(1.125F)},
                   {"", "Larger", keyPlus, control, zoom(1.125F)},
                   {"", "Larger", GLFW_KEY_KP_ADD, control, zoom(1.125F)},
                   {"", "Smaller", GLFW_KEY_KP_SUBTRACT, control, zoom(1 / 1.125F)},
                   {"View", "Smaller", GLFW_KEY_MINUS, control, zoom(1 / 1.125F)},
                   {"View", "Usual size", GLFW_KEY_0, control, zoom(0)},
                   {"View",
                    "Present",
                    GLFW_KEY_F5,
                    0,
                    [this] { present(!workspace_.presenting); },
                    {},
                    [&w] { return w.presenting; }},
               });
}

void MainWindow::addOtherCommands() {
    Workspace& w = workspace_;
    const auto currentStep = [&w] {
        return w.stepGoal.value_or(std::round(w.request.step.value_or(w.latest().evaluation.lastStep)));
    };
    const auto hasSteps = [&w] { return w.latest().evaluation.lastStep > 0 || w.latest().drawing.withholdsAnswer; };
    // Going on first reveals what the step keeps back, so that a clicker's two keys are enough.
    const auto step = [&w, currentStep](int by) {
        return [&w, currentStep, by] {
            if (w.stepGoal) w.request.step = std::exchange(w.stepGoal, {});
            w.sync(std::chrono::milliseconds(1000));
            if (by > 0 && w.latest().drawing.withholdsAnswer) w.request.revealed = currentStep();
            else w.goToStep(currentStep() + by);
        };
    };
    const auto reveal = [&w, currentStep] {
        w.request.revealed = w.request.revealed < currentStep() ? currentStep() : currentStep() - 1;
    };
    const auto hasFrames = [&w] { return w.latest().evaluation.frameCount > 1; };
    const auto play = [&w] { w.playing = !w.playing; };
    const auto restart = [this] {
        workspace_.runningSliders.clear();
        workspace_.document.replace(workspace_.presented->text);
        workspace_.request.time.reset();
        workspace_.request.revealed = -1;
        workspace_.playing = false;
        workspace_.stepGoal.reset();
        if (workspace_.request.step) workspace_.request.step = 1;
        workspace_.sync(std::chrono::milliseconds(1000));
        view_.prepare(view_.rect());
        view_.reset();
    };
    const auto escape = [this] {
        if (std::exchange(workspace_.rayMode, false)) return;
        workspace_.request.selection.clear();
        if (workspace_.presenting) present(false);
    };
    auto& all = commands_.commands;
    all.insert(all.end(),
               {
                   {"Play", "Play or pause", GLFW_KEY_P, 0, play, [&w] { return w.latest().duration > 0; }},
                   {"Play", "Next step", GLFW_KEY_RIGHT, 0, step(1), hasSteps},
                   {"Play", "Previous step", GLFW_KEY_LEFT, 0, step(-1), hasSteps},
                   {"Play", "Next frame", GLFW_KEY_PERIOD, 0, [&w] { w.stepFrames(1); }, hasFrames},
                   {"Play", "Previous frame", GLFW_KEY_COMMA, 0, [&w] { w.stepFrames(-1); }, hasFrames},
                   {"Play", "Reveal or hide the answer", GLFW_KEY_A, 0, reveal, [&w] { return w.presenting; }},
                   {"Play", "Put the presentation back as it was", GLFW_KEY_BACKSPACE, 0, restart,
                    [&w] { return w.presenting; }},
                   {"", "Next step", GLFW_KEY_DOWN, 0, step(1)},
                   {"", "Previous step", GLFW_KEY_UP, 0, step(-1)},
                   {"", "Next step", GLFW_KEY_PAGE_DOWN, 0, step(1)},
                   {"", "Previous step", GLFW_KEY_PAGE_UP, 0, step(-1)},
                   {"", "Next step", GLFW_KEY_SPACE, 0, step(1), hasSteps},
                   {"", "Play or pause", GLFW_KEY_SPACE, 0, play},
                   {"", "Back out", GLFW_KEY_ESCAPE, 0, escape},
               });
    all.push_back({"Lessons", "The gallery…", GLFW_KEY_L, control, [this] { gallery_.open(); }});
    const auto offer = [&](std::string_view folder, std::string_view title) {
        for (const EmbeddedFile& scene : embeddedScenes()) {
            if (scene.folder == folder && scene.name != "welcome.scene")
                all.push_back(
                    {fmt::format("Lessons/{}", title), titleOf(scene), 0, 0, [this, &scene] { openLesson(scene); }});
        }
    };
    for (const auto& [folder, title] : courses) offer(folder, title);
    offer("examples", "Examples");
    all.insert(all.end(), {
                              {"Help", "Commands and their keys…", GLFW_KEY_F1, 0, [this] { commands_.openSearch(); }},
                              {"", "Commands", GLFW_KEY_P, control, [this] { commands_.openSearch(); }},
                              {"Help", "The opening scene", 0, 0, [this] { files_.guard([this] { openWelcome(); }); }},
                          });
}

} // namespace vecscope
