#include "cli/scene_input.hpp"
#include "document/follower.hpp"
#include "document/recovery_folder.hpp"
#include "export/open_scene.hpp"
#include "render/gl/gl_objects.hpp"
#include "system/paths.hpp"
#include "system/process.hpp"
#include "system/user_folders.hpp"
#include "ui/desktop/desktop_host.hpp"
#include "ui/shell/main_window.hpp"
#include "workspace/snapshots/in_place_runner.hpp"
#include "workspace/snapshots/thread_runner.hpp"

#include <cstdlib>

namespace vecscope {
namespace {

/// VECSCOPE_IN_PLACE_MS has scenes evaluated as a browser does it: on the window's own thread, each for at most that
/// many milliseconds.
std::unique_ptr<Runner> chooseRunner() {
    const char* limit = std::getenv("VECSCOPE_IN_PLACE_MS");
    if (limit == nullptr) return std::make_unique<ThreadRunner>(WindowSystem::wake);
    const long milliseconds = std::strtol(limit, nullptr, 10);
    if (milliseconds <= 0) throw WrongCall("VECSCOPE_IN_PLACE_MS takes a positive number of milliseconds");
    return std::make_unique<InPlaceRunner>(std::chrono::milliseconds(milliseconds));
}

/// With no path, it follows standard input.
void follow(Workspace& workspace, const std::optional<std::filesystem::path>& path) {
    workspace.open(path ? Document({}, utf8Of(*path), path->parent_path()) : Document({}, "standard input"));
    workspace.reloader().follow(
        [follower = std::make_shared<Follower>(path, WindowSystem::wake)] { return follower->take(); });
}

void openFirstScene(MainWindow& window, Workspace& workspace, const WindowCommand& command, const std::string& input) {
    const bool isInput = command.file == "-";
    const std::filesystem::path path = pathFromUtf8(command.file);
    if (command.follow) follow(workspace, isInput ? std::nullopt : std::optional(path));
    else if (isInput) workspace.open(Document(input));
    else if (command.file.empty()) window.openWelcome();
    else window.openFile(path);
    if (command.present) window.present(true);
    window.offerRecovery();
}

/// Until the user quits or the GL context is lost.
void runLoop(DesktopHost& host, MainWindow& window) {
    // Nothing tells the window that a file has changed, so it looks this often.
    constexpr double watchSeconds = 0.4;
    try {
        for (double idleSeconds = 0; !window.hasQuit() && !host.hasLostContext(); idleSeconds = window.tick())
            host.wait(std::min(idleSeconds, watchSeconds));
    } catch (...) {
        window.finish();
        throw;
    }
    window.finish();
}

/// Throws GlError where there is no display, or no OpenGL 3.3.
void showWindow(const WindowCommand& command, const std::string& input) {
    const WindowSystem system;
    RecoveryFolder recovery(stateFolder() / "recovery");
    Typesetter typesetter;
    Workspace workspace(chooseRunner(), typesetter);
    workspace.setUsualTheme(Settings::load().theme);
    for (bool isFirst = true;; isFirst = false) {
        const auto [width, height] = Settings::load().windowSize;
        DesktopHost host({width, height});
        MainWindow window(host, workspace, typesetter, recovery);
        if (isFirst) openFirstScene(window, workspace, command, input);
        else
            workspace.status().say(
                "The graphics driver was reset, so the window has been opened anew. Nothing is lost.");
        runLoop(host, window);
        if (window.hasQuit()) return;
    }
}

} // namespace

int runWindow(const WindowCommand& command) {
    if (command.follow && command.file.empty()) throw WrongCall("--follow needs a FILE, or '-' for standard input");
    // A bad file is reported before a window flashes up.
    const bool isInput = command.file == "-";
    if (!command.file.empty() && !isInput && !command.follow) static_cast<void>(openScene(pathFromUtf8(command.file)));
    const std::string input = isInput && !command.follow ? readStandardInput() : "";

    try {
        showWindow(command, input);
    } catch (const GlError& error) {
        reportFailure(error.what(), Remedy::BrowserVersion);
        return exitBadInput;
    }
    return exitDone;
}

} // namespace vecscope
