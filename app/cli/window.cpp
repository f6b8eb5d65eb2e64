#include "cli/scene_input.hpp"
#include "export/open_scene.hpp"
#include "system/user_folders.hpp"
#include "ui/shell/main_window.hpp"

namespace vecscope {
namespace {

void open(MainWindow& window, const WindowCommand& command, const std::string& input) {
    const bool isInput = command.file == "-";
    if (command.follow) window.follow(isInput ? std::nullopt : std::optional<std::filesystem::path>(command.file));
    else if (isInput) window.openText(input);
    else if (command.file.empty()) window.openWelcome();
    else window.openFile(command.file);
    if (command.present) window.present(true);
}

} // namespace

int runWindow(const WindowCommand& command) {
    if (command.follow && command.file.empty()) throw WrongCall("--follow needs a FILE, or '-' for standard input");
    // A bad file is reported before a window flashes up.
    const bool isInput = command.file == "-";
    if (!command.file.empty() && !isInput && !command.follow) static_cast<void>(openScene(command.file));
    const std::string input = isInput && !command.follow ? readStandardInput() : "";

    const WindowSystem system;
    Recovery recovery(stateFolder() / "recovery");
    std::optional<MainWindow::Handover> handover;
    do {
        MainWindow window(recovery);
        if (handover) {
            window.takeOver(std::move(*handover));
        } else {
            open(window, command, input);
            window.offerRecovery();
        }
        handover = window.run();
    } while (handover);
    return exitDone;
}

} // namespace vecscope
