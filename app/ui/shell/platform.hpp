#pragma once

#include "render/gl/gl_objects.hpp"
#include "ui/desktop/monitors.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace vecscope {

/// GLFW has no name for it, since an American keyboard has no such key.
constexpr int keyPlus = '+';

/// A key that went down or repeated, or a character that was typed.
struct KeyEvent {
    int key = 0;       ///< GLFW's, but for the symbol on the key cap and not for its place. 0 for a character.
    int modifiers = 0; ///< Command counts as Control.
    char32_t character = 0;

    [[nodiscard]] bool has(int modifier) const { return (modifiers & modifier) != 0; }
};

/// The connection to the display, which must outlive every Platform. Throws GlError where there is none.
struct WindowSystem {
    WindowSystem();
    WindowSystem(const WindowSystem&) = delete;
    WindowSystem& operator=(const WindowSystem&) = delete;
    ~WindowSystem() { glfwTerminate(); }
};

/// The window, its GL context and Dear ImGui, and all that differs between their versions and systems.
/// Everything else works in logical pixels. Throws GlError where there is no OpenGL 3.3.
class Platform {
public:
    explicit Platform(const glm::ivec2& size);
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    /// Sleeps until there is input, or wake() is called, or the time is up. Says whether there is input.
    bool wait(double seconds);
    static void wake() { glfwPostEmptyEvent(); }

    /// Whether a click, a key or the wheel is waiting.
    bool isInterrupted();

    /// As after a driver's reset. Nothing can be drawn any more, and only a new Platform helps.
    [[nodiscard]] bool hasLostContext() const { return resetStatus_ != nullptr && resetStatus_() != GL_NO_ERROR; }

    /// False while the window has no area. With `navigates`, the arrow keys and Space work Dear ImGui's controls.
    bool beginFrame(float zoom, bool navigates);

    /// `drawBeneath` fills the cleared window before the panels go on top.
    void endFrame(const ImVec4& background, const std::function<void()>& drawBeneath);

    std::vector<KeyEvent> keys; ///< Of this frame. Whatever handles one removes it.
    std::vector<std::filesystem::path> droppedFiles;
    bool closeRequested = false;

    /// Removes it from `keys`, if it is there.
    bool takeKey(int key) {
        return std::erase_if(keys, [&](const KeyEvent& event) { return event.key == key; }) > 0;
    }

    /// For work that keeps the window from drawing frames.
    bool isEscapeWaiting();

    /// The zoom at which the window is this many logical pixels tall.
    [[nodiscard]] float zoomToFit(float height) const;

    [[nodiscard]] double scale() const { return scale_; } ///< Framebuffer pixels for a logical one.
    [[nodiscard]] glm::ivec2 framebufferSize() const;
    /// As the constructor takes it. None while the window fills the screen.
    [[nodiscard]] std::optional<glm::ivec2> windowSize() const;
    void setTitle(const std::string& title);
    /// On the monitor that the window is on.
    void setFullScreen(bool wanted);
    [[nodiscard]] std::string clipboard() const;
    void setClipboard(const std::string& text);

private:
    struct Event {
        enum class Kind { Move, Button, Scroll, Key, Character, Redraw };
        Kind kind = Kind::Redraw;
        glm::dvec2 amount{};
        int code = 0, action = 0, modifiers = 0, scancode = 0;
    };
    void installCallbacks();
    void feedEvents(bool navigates);
    void loadFont();

    GLenum (*resetStatus_)() = nullptr;
    GLFWwindow* window_ = nullptr;
    std::deque<Event> events_;
    glm::dvec2 mouse_{-1e6};
    std::array<bool, 3> buttons_{};
    size_t framesSinceClick_ = 0;
#if IMGUI_VERSION_NUM >= 18900
    std::array<bool, 8> heldModifiers_{}; ///< In GLFW's order: the left ones, then the right.
#endif
    DesktopRect windowedRect_;
    bool isMaximizedToPresent_ = false;
    std::string title_;
    double scale_ = 0;
};

[[nodiscard]] ImTextureID textureId(GLuint texture);

} // namespace vecscope
