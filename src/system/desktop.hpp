// What the desktop can do that GLFW cannot: its own file dialogs, and pictures on the clipboard. On Linux, small
// programs do both.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace vecscope {

/// Another program, started with no shell. It is ended with this object.
class HelperProcess {
public:
    HelperProcess(std::vector<std::string> words, std::string_view input);
    HelperProcess(const HelperProcess&) = delete;
    HelperProcess& operator=(const HelperProcess&) = delete;
    ~HelperProcess();

    static constexpr int failed = -1;
    /// None while it runs, unless this `waits`. `failed` if it could not be started, or crashed.
    std::optional<int> status(bool waits);
    [[nodiscard]] std::string output() const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::unique_ptr<std::FILE, Close> output_{std::tmpfile()};
    int id_ = 0;
    std::optional<int> status_;
};

/// The desktop's dialog for choosing a file, which runs beside the window.
class NativeFileDialog {
public:
    /// With a `suggestion` it is for writing, and itself asks before a file is replaced.
    NativeFileDialog(const std::string& title, const std::filesystem::path& folder, const std::string& suggestion);

    [[nodiscard]] static bool hasDesktop();
    enum class State { Open, Chosen, Cancelled, Unavailable };
    State state();
    [[nodiscard]] std::filesystem::path chosen() const;

private:
    HelperProcess process_;
};

/// Throws std::runtime_error, naming what to install.
void copyPngToClipboard(std::string_view png);

} // namespace vecscope
