#include "ui/desktop/desktop_host.hpp"

#include "export/formats/png.hpp"
#include "render/gl/gl_objects.hpp"
#include "system/desktop.hpp"
#include "system/paths.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <thread>
#include <utility>

namespace vecscope {
namespace {

GlError unavailable(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return GlError(fmt::format(
        "the window needs {}{}.\nThese commands work without it: vecscope eval, render, docs, import and header.", what,
        reason != nullptr ? fmt::format(" ({})", reason) : ""));
}

DesktopHost& hostOf(GLFWwindow* window) { return *static_cast<DesktopHost*>(glfwGetWindowUserPointer(window)); }

/// GLFW names such a key by the symbol that an American keyboard has in its place, and by that symbol's code.
bool isSymbolKey(int code) { return code > GLFW_KEY_SPACE && code <= GLFW_KEY_WORLD_2; }

Key unshiftedSymbolAt(int code) {
    const char* name = glfwGetKeyName(code, 0);
    return name != nullptr ? keyOfSymbol(static_cast<unsigned char>(name[0])) : Key::None;
}

bool layoutHasKeyFor(Key symbol) {
    const auto gives = [&](int code) { return unshiftedSymbolAt(code) == symbol; };
    return std::ranges::any_of(std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]`"), gives);
}

/// For the keys that are the same on every layout. Key::None for one that nothing uses.
Key namedKey(int code) {
    static const std::map<int, Key> keys{{GLFW_KEY_SPACE, Key::Space},
                                         {GLFW_KEY_ESCAPE, Key::Escape},
                                         {GLFW_KEY_ENTER, Key::Enter},
                                         {GLFW_KEY_KP_ENTER, Key::Enter},
                                         {GLFW_KEY_TAB, Key::Tab},
                                         {GLFW_KEY_BACKSPACE, Key::Backspace},
                                         {GLFW_KEY_DELETE, Key::Delete},
                                         {GLFW_KEY_RIGHT, Key::Right},
                                         {GLFW_KEY_LEFT, Key::Left},
                                         {GLFW_KEY_DOWN, Key::Down},
                                         {GLFW_KEY_UP, Key::Up},
                                         {GLFW_KEY_PAGE_UP, Key::PageUp},
                                         {GLFW_KEY_PAGE_DOWN, Key::PageDown},
                                         {GLFW_KEY_HOME, Key::Home},
                                         {GLFW_KEY_END, Key::End},
                                         {GLFW_KEY_KP_ADD, Key::Plus},
                                         {GLFW_KEY_KP_SUBTRACT, Key::Minus}};
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12)
        return static_cast<Key>(static_cast<int>(Key::F1) + code - GLFW_KEY_F1);
    const auto found = keys.find(code);
    return found != keys.end() ? found->second : Key::None;
}

/// Elsewhere a window manager does this. At 150 %, the usual size is that of a whole laptop screen.
void keepWithinWorkArea([[maybe_unused]] GLFWwindow* window) {
#ifdef _WIN32
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    DesktopRect area;
    DesktopRect rect;
    glm::ivec2 frameBefore(0);
    glm::ivec2 frameAfter(0);
    glfwGetMonitorWorkarea(monitor, &area.corner.x, &area.corner.y, &area.size.x, &area.size.y);
    glfwGetWindowPos(window, &rect.corner.x, &rect.corner.y);
    glfwGetWindowSize(window, &rect.size.x, &rect.size.y);
    glfwGetWindowFrameSize(window, &frameBefore.x, &frameBefore.y, &frameAfter.x, &frameAfter.y);
    // A window that Windows has put on another monitor stays there.
    if (glm::clamp(rect.corner, area.corner, area.corner + area.size) != rect.corner) return;
    area = {area.corner + frameBefore, area.size - frameBefore - frameAfter};
    rect.size = glm::min(rect.size, area.size);
    rect.corner = glm::min(rect.corner, area.corner + area.size - rect.size);
    glfwSetWindowSize(window, rect.size.x, rect.size.y);
    glfwSetWindowPos(window, rect.corner.x, rect.corner.y);
#endif
}

/// On Windows, programs that watch the clipboard hold it for a moment after each change, and GLFW 3.3 gives up at once.
void withClipboard(const std::function<void()>& use) {
    constexpr int mostAttempts = 20;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        glfwGetError(nullptr);
        use();
        if (glfwGetError(nullptr) != GLFW_PLATFORM_ERROR) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
}

class DesktopFileDialog final : public FileDialog {
public:
    DesktopFileDialog(const std::string& title, const std::filesystem::path& folder, const std::string& suggestion)
        : native_(title, folder, suggestion) {}

    State state() override { return native_.state(); }
    [[nodiscard]] std::filesystem::path chosen() const override { return native_.chosen(); }

private:
    NativeFileDialog native_;
};

} // namespace

WindowSystem::WindowSystem() {
    if (glfwInit() == GLFW_FALSE) throw unavailable("a display");
}

WindowSystem::~WindowSystem() { glfwTerminate(); }

void WindowSystem::wake() { glfwPostEmptyEvent(); }

DesktopHost::DesktopHost(const glm::ivec2& size) : WindowHost({}) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // By this name a desktop finds vecscope.desktop, and so the icon.
    constexpr const char* applicationId = "vecscope";
    glfwWindowHintString(GLFW_X11_CLASS_NAME, applicationId);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, applicationId);
#ifdef GLFW_WAYLAND_APP_ID // From GLFW 3.4 on.
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, applicationId);
#endif
    window_ = glfwCreateWindow(size.x, size.y, "vecscope", nullptr, nullptr);
    if (window_ == nullptr) {
        // Some drivers name the extension and then refuse it.
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
        window_ = glfwCreateWindow(size.x, size.y, "vecscope", nullptr, nullptr);
    }
    if (window_ == nullptr) throw unavailable("OpenGL 3.3");
    keepWithinWorkArea(window_);
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) throw unavailable("OpenGL 3.3");
    if (glfwExtensionSupported("GL_ARB_robustness") == GLFW_TRUE)
        resetStatus_ = reinterpret_cast<GLenum (*)()>(glfwGetProcAddress("glGetGraphicsResetStatusARB"));
    glfwSwapInterval(1);
    installCallbacks();
    onResize();
    cursors_ = {{Cursor::Arrow, glfwCreateStandardCursor(GLFW_ARROW_CURSOR)},
                {Cursor::Text, glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)},
                {Cursor::Hand, glfwCreateStandardCursor(GLFW_HAND_CURSOR)},
                {Cursor::ResizeSideways, glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR)}};
}

DesktopHost::~DesktopHost() {
    glfwDestroyWindow(window_);
    for (const auto& [shape, cursor] : cursors_) glfwDestroyCursor(cursor);
}

void DesktopHost::installCallbacks() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) { hostOf(w).onMove({x, y}); });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
        if (entered == GLFW_FALSE && glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT) == GLFW_RELEASE)
            hostOf(w).events().emplace_back(input::Move());
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int /*modifiers*/) {
        hostOf(w).events().emplace_back(input::Button{.index = button, .isDown = action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
        hostOf(w).events().emplace_back(input::Scroll{{x, y}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int code, int /*scancode*/, int action, int modifiers) {
        hostOf(w).onKey(code, action, modifiers);
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned character) { hostOf(w).onCharacter(character); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { hostOf(w).events().emplace_back(input::Redraw()); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* w, int, int) { hostOf(w).onResize(); });
    glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* w, float, float) { hostOf(w).onResize(); });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) { hostOf(w).events().emplace_back(input::Close()); });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** names) {
        input::Drop drop;
        for (const char* name : std::span(names, static_cast<size_t>(count))) drop.files.push_back(pathFromUtf8(name));
        hostOf(w).events().emplace_back(std::move(drop));
    });
}

void DesktopHost::onMove(const glm::dvec2& position) {
    // The mouse comes in window units, which are framebuffer pixels on some systems and not on others.
    events().emplace_back(input::Move{position * pixelsPerUnit_});
}

void DesktopHost::onKey(int code, int action, int modifierBits) {
    lastPress_.reset();
    if (code >= GLFW_KEY_LEFT_SHIFT && code <= GLFW_KEY_RIGHT_SUPER) {
        // The event's own bits are from before this key changed them.
        heldModifierKeys_.at(code - GLFW_KEY_LEFT_SHIFT) = action != GLFW_RELEASE;
        const auto isHeld = [&](int left) {
            const int index = left - GLFW_KEY_LEFT_SHIFT;
            return heldModifierKeys_.at(index) || heldModifierKeys_.at(index + 4);
        };
        events().emplace_back(input::Hold{{.control = isHeld(GLFW_KEY_LEFT_CONTROL) || isHeld(GLFW_KEY_LEFT_SUPER),
                                           .shift = isHeld(GLFW_KEY_LEFT_SHIFT),
                                           .alt = isHeld(GLFW_KEY_LEFT_ALT)}});
        return;
    }
    if (action == GLFW_RELEASE) return;
    const Modifiers modifiers{.control = (modifierBits & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0,
                              .shift = (modifierBits & GLFW_MOD_SHIFT) != 0,
                              .alt = (modifierBits & GLFW_MOD_ALT) != 0};
    if (isSymbolKey(code)) {
        lastPress_ = {.place = keyOfSymbol(code), .unshifted = unshiftedSymbolAt(code), .modifiers = modifiers};
        events().emplace_back(asOnKeyCap(*lastPress_, layoutHasKeyFor));
    } else if (namedKey(code) != Key::None) {
        events().emplace_back(KeyEvent{namedKey(code), modifiers});
    }
}

void DesktopHost::onCharacter(char32_t character) {
    // A press's character comes right after it, and tells best what its key is.
    auto press = std::exchange(lastPress_, std::nullopt);
    if (press && !events().empty() && std::holds_alternative<KeyEvent>(events().back())) {
        press->typed = character;
        // Windows reports AltGr, with which many keyboards type brackets, as Control and Alt together.
        if (press->modifiers.control && press->modifiers.alt) press->modifiers.control = press->modifiers.alt = false;
        events().back() = asOnKeyCap(*press, layoutHasKeyFor);
    }
    events().emplace_back(KeyEvent{.character = character});
}

void DesktopHost::wait(double seconds) {
    if (events().empty() && seconds > 0) glfwWaitEventsTimeout(seconds);
    else poll();
}

void DesktopHost::poll() { glfwPollEvents(); }

bool DesktopHost::hasLostContext() const { return resetStatus_ != nullptr && resetStatus_() != GL_NO_ERROR; }

double DesktopHost::now() const { return glfwGetTime(); }

void DesktopHost::onResize() {
    glm::ivec2 units(0);
    glfwGetWindowSize(window_, &units.x, &units.y);
    if (units.x > 0 && units.y > 0) pixelsPerUnit_ = glm::dvec2(framebufferSize()) / glm::dvec2(units);
    events().emplace_back(input::Redraw());
}

glm::ivec2 DesktopHost::framebufferSize() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return pixels;
}

float DesktopHost::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

bool DesktopHost::isFullScreen() const { return glfwGetWindowMonitor(window_) != nullptr || isMaximizedToPresent_; }

std::optional<glm::ivec2> DesktopHost::chosenSize() const {
    if (isFullScreen()) return std::nullopt;
    return glm::round(glm::vec2(framebufferSize()) / contentScale());
}

void DesktopHost::present() { glfwSwapBuffers(window_); }

void DesktopHost::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void DesktopHost::setCursor(Cursor cursor) {
    if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursors_.at(cursor));
}

void DesktopHost::setFullScreen(bool wanted) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    if (count == 0 || wanted == isFullScreen()) return;
    auto& [corner, size] = windowedRect_;
    if (!wanted) {
        if (std::exchange(isMaximizedToPresent_, false)) return glfwRestoreWindow(window_);
        return glfwSetWindowMonitor(window_, nullptr, corner.x, corner.y, size.x, size.y, GLFW_DONT_CARE);
    }
    glfwGetWindowSize(window_, &size.x, &size.y);
    glfwGetError(nullptr);
    glfwGetWindowPos(window_, &corner.x, &corner.y);
    // Wayland does not tell a window where it is, but a window that is maximised stays on its monitor.
    isMaximizedToPresent_ = glfwGetError(nullptr) != GLFW_NO_ERROR && count > 1;
    if (isMaximizedToPresent_) return glfwMaximizeWindow(window_);

    std::vector<DesktopRect> rects;
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<size_t>(count))) {
        DesktopRect& rect = rects.emplace_back();
        glfwGetMonitorPos(monitor, &rect.corner.x, &rect.corner.y);
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) rect.size = {mode->width, mode->height};
    }
    GLFWmonitor* chosen = monitors[monitorShowing(windowedRect_, rects)];
    const GLFWvidmode* mode = glfwGetVideoMode(chosen);
    if (mode == nullptr) return;
    glfwSetWindowAttrib(window_, GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwSetWindowMonitor(window_, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::string DesktopHost::clipboard() const {
    const char* text = nullptr;
    withClipboard([&] { text = glfwGetClipboardString(window_); });
    return text != nullptr ? text : "";
}

void DesktopHost::setClipboard(const std::string& text) {
    withClipboard([&] { glfwSetClipboardString(window_, text.c_str()); });
}

void DesktopHost::copyPicture(const Image& image) { copyPictureToClipboard(pngOf(image), image.pixels, image.size.x); }

std::unique_ptr<FileDialog> DesktopHost::openFileDialog(const std::string& title, const std::filesystem::path& folder,
                                                        const std::string& suggestion) {
    if (!NativeFileDialog::hasDesktop()) return nullptr;
    return std::make_unique<DesktopFileDialog>(title, folder, suggestion);
}

/// The file is already where the user wants it.
std::string DesktopHost::deliver(const std::filesystem::path& file) { return utf8Of(file); }

} // namespace vecscope
