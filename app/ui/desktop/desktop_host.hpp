#pragma once

#include "ui/desktop/monitors.hpp"
#include "ui/shell/keyboard_layout.hpp"
#include "ui/shell/window_host.hpp"

#include <array>
#include <map>

struct GLFWwindow;
struct GLFWcursor;

namespace vecscope {

/// The connection to the display, which must outlive every DesktopHost. Throws GlError where there is none.
struct WindowSystem {
    WindowSystem();
    WindowSystem(const WindowSystem&) = delete;
    WindowSystem& operator=(const WindowSystem&) = delete;
    ~WindowSystem();

    /// Ends a host's wait(). Any thread may call it.
    static void wake();
};

/// A window on a desktop, through GLFW.
class DesktopHost final : public WindowHost {
public:
    /// The size is in logical pixels. Throws GlError where there is no OpenGL 3.3.
    explicit DesktopHost(const glm::ivec2& size);
    ~DesktopHost() override;

    /// Sleeps until there is input, or the window system is woken, or the time is up.
    void wait(double seconds);

    /// As after a driver's reset. Nothing can be drawn any more, and only a new host helps.
    [[nodiscard]] bool hasLostContext() const;

    void poll() override;
    [[nodiscard]] double now() const override;
    [[nodiscard]] glm::ivec2 framebufferSize() const override;
    [[nodiscard]] float contentScale() const override;
    [[nodiscard]] std::optional<glm::ivec2> chosenSize() const override;
    void present() override;
    void setTitle(const std::string& title) override;
    void setCursor(Cursor cursor) override;

    /// On the monitor that the window is on.
    void setFullScreen(bool wanted) override;
    [[nodiscard]] std::string clipboard() const override;
    void askForClipboard(std::function<void(const std::string&)> then) override { then(clipboard()); }
    void setClipboard(const std::string& text) override;
    void copyPicture(const Image& image) override;
    [[nodiscard]] std::unique_ptr<FileDialog> openFileDialog(const std::string& title,
                                                             const std::filesystem::path& folder,
                                                             const std::string& suggestion) override;
    std::string deliver(const std::filesystem::path& file) override;

private:
    void installCallbacks();
    void onMove(const glm::dvec2& position);
    void onResize();
    void onKey(int code, int action, int modifierBits);
    void onCharacter(char32_t character);
    [[nodiscard]] bool isFullScreen() const;

    GLFWwindow* window_ = nullptr;
    unsigned (*resetStatus_)() = nullptr;
    std::map<Cursor, GLFWcursor*> cursors_;
    Cursor cursor_ = Cursor::Arrow;
    std::array<bool, 8> heldModifierKeys_{}; ///< Shift, Control, Alt and Super on the left, and then on the right.
    std::optional<SymbolPress> lastPress_;   ///< While it is the newest event, and its character may yet come.
    glm::dvec2 pixelsPerUnit_{1};
    DesktopRect windowedRect_;
    bool isMaximizedToPresent_ = false;
    std::string title_;
};

} // namespace vecscope
