#include "cli/scene_input.hpp"
#include "ui/main_window.hpp"

namespace vecscope {

int runWindow(const WindowCommand& command) {
    if (command.follow && command.file.empty()) throw WrongCall("--follow needs a FILE, or '-' for standard input");
    // A bad file is reported before a window flashes up.
    const bool isInput = command.file == "-";
    if (!command.file.empty() && !isInput && !command.follow) static_cast<void>(openScene(command.file));
    const std::string input = isInput && !command.follow ? readStandardInput() : "";

    MainWindow window;
    if (command.follow) window.follow(isInput ? std::nullopt : std::optional<std::filesystem::path>(command.file));
    else if (isInput) window.openText(input);
    else if (command.file.empty()) window.openWelcome();
    else window.openFile(command.file);
    if (command.present) window.present(true);
    window.run();
    return exitDone;
}

} // namespace vecscope
