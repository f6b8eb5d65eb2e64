#pragma once

#include "system/desktop.hpp"
#include "workspace/key.hpp"

#include <glm/vec2.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace vecscope {

struct Image;

namespace input {

/// In framebuffer pixels from the top left corner. None once the mouse has left the window.
struct Move {
    std::optional<glm::dvec2> pixel;
};
struct Button {
    int index = 0; ///< 0 is the left one, 1 the right and 2 the middle.
    bool isDown = false;
};
struct Scroll {
    glm::dvec2 notches{};
};
/// The modifier keys that are down from now on.
struct Hold {
    Modifiers modifiers;
};
struct Drop {
    std::vector<std::filesystem::path> files;
};
struct Close {};
/// The window has been resized or uncovered.
struct Redraw {};

} // namespace input

using InputEvent = std::variant<input::Move, input::Button, input::Scroll, input::Hold, KeyEvent, input::Drop,
                                input::Close, input::Redraw>;

enum class Cursor { Arrow, Text, Hand, ResizeSideways };

/// A dialog of the system's for choosing a file, which runs beside the window. It closes with this object.
class FileDialog {
public:
    using State = NativeFileDialog::State;

    virtual ~FileDialog() = default;
    virtual State state() = 0;
    [[nodiscard]] virtual std::filesystem::path chosen() const = 0;
};

/// What does not change for as long as a host lives.
struct HostTraits {
    const char* glslVersion = "#version 330 core"; ///< The first line of a shader.

    /// Whether files lie in the user's own folders. Otherwise they come and go one at a time, and have only names.
    bool hasFolders = true;

    /// Whether there are the libraries for PDF, GIF and WebP, and for pixels without GL.
    bool hasEveryEncoder = true;

    /// Whether the window can end itself.
    bool canQuit = true;

    /// The host never passes these on.
    std::vector<Shortcut> reservedShortcuts = {};
};

/// All that the window needs of the place where it runs: a desktop, or a browser.
/// A host has a current GL context for its whole life. It also owns the loop that calls MainWindow::tick().
class WindowHost {
public:
    explicit WindowHost(HostTraits traits) : traits_(std::move(traits)) {}
    WindowHost(const WindowHost&) = delete;
    WindowHost& operator=(const WindowHost&) = delete;
    virtual ~WindowHost() = default;

    [[nodiscard]] const HostTraits& traits() const { return traits_; }

    /// The input that the window has not yet taken, oldest first.
    [[nodiscard]] std::deque<InputEvent>& events() { return events_; }

    /// Adds the input that has come during long work, where the host can tell. It never waits.
    virtual void poll() = 0;

    /// In seconds from any start.
    [[nodiscard]] virtual double now() const = 0;

    /// It is zero while the window has no area.
    [[nodiscard]] virtual glm::ivec2 framebufferSize() const = 0;

    /// The framebuffer pixels that the system gives to a logical one.
    [[nodiscard]] virtual float contentScale() const = 0;

    /// The size to open with next time, in logical pixels. None where the user has not chosen the present one.
    [[nodiscard]] virtual std::optional<glm::ivec2> chosenSize() const = 0;

    /// Shows the frame that has been drawn.
    virtual void present() = 0;
    virtual void setTitle(const std::string& title) = 0;
    virtual void setCursor(Cursor cursor) = 0;
    virtual void setFullScreen(bool wanted) = 0;

    /// Call it only in answer to Ctrl+V, since a browser tells at no other time.
    [[nodiscard]] virtual std::string clipboard() const = 0;

    /// Calls `then` with the clipboard's text: at once, or between two frames when the user has allowed it, or never.
    virtual void askForClipboard(std::function<void(const std::string&)> then) = 0;
    virtual void setClipboard(const std::string& text) = 0;

    /// Throws std::runtime_error with the reason if it cannot.
    virtual void copyPicture(const Image& image) = 0;

    /// With a `suggestion` the dialog is for writing. Null where the window has to use its own.
    [[nodiscard]] virtual std::unique_ptr<FileDialog>
    openFileDialog(const std::string& title, const std::filesystem::path& folder, const std::string& suggestion) = 0;

    /// Call it for each file that has been written for the user. It gives the file's place, as a message names it.
    virtual std::string deliver(const std::filesystem::path& file) = 0;

private:
    HostTraits traits_;
    std::deque<InputEvent> events_;
};

} // namespace vecscope
