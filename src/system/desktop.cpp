#include "system/desktop.hpp"

#include "system/paths.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace vecscope {
namespace {

std::vector<std::string> zenityCall(const std::string& title, const std::filesystem::path& folder,
                                    const std::string& suggestion) {
    std::vector<std::string> words{"zenity", "--file-selection", "--title=" + title,
                                   "--filename=" + utf8Of(folder / suggestion)};
    if (!suggestion.empty()) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    return words;
}

} // namespace

HelperProcess::HelperProcess(std::vector<std::string> words, std::string_view input) : status_(failed) {
    // Files, where pipes would have to be kept flowing.
    const std::unique_ptr<std::FILE, Close> given(std::tmpfile());
    if (!given || !output_ || (!input.empty() && std::fwrite(input.data(), input.size(), 1, given.get()) != 1) ||
        std::fseek(given.get(), 0, SEEK_SET) != 0)
        return;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(given.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(output_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&id_, arguments[0], &streams, nullptr, arguments.data(), environ) == 0) status_.reset();
    posix_spawn_file_actions_destroy(&streams);
}

HelperProcess::~HelperProcess() {
    if (status(false)) return;
    kill(id_, SIGKILL);
    status(true);
}

std::optional<int> HelperProcess::status(bool waits) {
    int how = 0;
    if (const pid_t ended = status_ ? 0 : waitpid(id_, &how, waits ? 0 : WNOHANG); ended != 0)
        status_ = ended == id_ && WIFEXITED(how) ? WEXITSTATUS(how) : failed;
    return status_;
}

std::string HelperProcess::output() const {
    std::string text(1U << 16U, '\0');
    std::rewind(output_.get());
    text.resize(std::fread(text.data(), 1, text.size(), output_.get()));
    return text;
}

NativeFileDialog::NativeFileDialog(const std::string& title, const std::filesystem::path& folder,
                                   const std::string& suggestion)
    : process_(zenityCall(title, folder, suggestion), {}) {}

bool NativeFileDialog::hasDesktop() { return std::getenv("XDG_CURRENT_DESKTOP") != nullptr; }

NativeFileDialog::State NativeFileDialog::state() {
    const auto status = process_.status(false);
    return !status ? State::Open : status == 0 ? State::Chosen : status == 1 ? State::Cancelled : State::Unavailable;
}

std::filesystem::path NativeFileDialog::chosen() const {
    const std::string line = process_.output();
    return line.substr(0, line.rfind('\n'));
}

void copyPngToClipboard(std::string_view png) {
    // Each leaves a copy of itself running, to hand the picture out.
    const bool isWayland = std::getenv("WAYLAND_DISPLAY") != nullptr;
    if (isWayland && HelperProcess({"wl-copy", "--type", "image/png"}, png).status(true) == 0) return;
    if (HelperProcess({"xclip", "-selection", "clipboard", "-target", "image/png"}, png).status(true) == 0) return;
    throw std::runtime_error(std::string("To copy a picture, install ") + (isWayland ? "wl-clipboard" : "xclip") +
                             ". F12 saves it as a file.");
}

} // namespace vecscope
