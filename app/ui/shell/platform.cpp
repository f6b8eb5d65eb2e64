#include "ui/shell/platform.hpp"

#include "text/fonts.hpp"
#include "ui/desktop/keyboard_layout.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace vecscope {
namespace {

GlError unavailable(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return GlError(fmt::format(
        "the window needs {}{}.\nThese commands work without it: vecscope eval, render, docs, import and header.", what,
        reason != nullptr ? fmt::format(" ({})", reason) : ""));
}

Platform& owner(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

} // namespace

ImTextureID textureId(GLuint texture) {
    return (ImTextureID) static_cast<std::uintptr_t>(
        texture); // NOLINT: a pointer in some versions, an integer in others
}

WindowSystem::WindowSystem() {
    if (glfwInit() == GLFW_FALSE) throw unavailable("a display");
}

Platform::Platform(const glm::ivec2& size) {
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
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) throw unavailable("OpenGL 3.3");
    if (glfwExtensionSupported("GL_ARB_robustness") == GLFW_TRUE)
        resetStatus_ = reinterpret_cast<GLenum (*)()>(glfwGetProcAddress("glGetGraphicsResetStatusARB"));
    glfwSwapInterval(1);
    installCallbacks();

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Platform::~Platform() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwDestroyWindow(window_);
}

void Platform::installCallbacks() {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
        owner(w).events_.push_back({Kind::Move, {x, y}});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
        if (entered == GLFW_FALSE && glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT) == GLFW_RELEASE)
            owner(w).events_.push_back({Kind::Move, glm::dvec2(-1e6)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int) {
        owner(w).events_.push_back({Kind::Button, {}, button, action});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
        owner(w).events_.push_back({Kind::Scroll, {x, y}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        owner(w).events_.push_back({Kind::Key, {}, key, action, modifiers, scancode});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned character) {
        owner(w).events_.push_back({Kind::Character, {}, static_cast<int>(character)});
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { owner(w).events_.emplace_back(); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* w, int, int) { owner(w).events_.emplace_back(); });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) {
        owner(w).closeRequested = true;
        owner(w).events_.emplace_back();
    });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
        owner(w).droppedFiles.assign(paths, paths + count);
        owner(w).events_.emplace_back();
    });
}

bool Platform::wait(double seconds) {
    if (events_.empty() && seconds > 0) glfwWaitEventsTimeout(seconds);
    else glfwPollEvents();
    return !events_.empty();
}

bool Platform::isInterrupted() {
    glfwPollEvents();
    return std::ranges::any_of(events_, [](const Event& event) {
        return event.kind != Event::Kind::Move && event.kind != Event::Kind::Redraw;
    });
}

/// Dear ImGui sees only the state at the start of a frame, so a frame takes events up to the first that would undo
/// another.
void Platform::feedEvents(bool navigates) {
    using Kind = Event::Kind;
    keys.clear();
    ++framesSinceClick_;
    bool moved = false;
    for (bool frameIsFull = false; !events_.empty() && !frameIsFull; events_.pop_front()) {
        const Event& event = events_.front();
        // A click needs a frame in which the mouse is already there, and a key must not overtake a click.
        if (event.kind == Kind::Button && (moved || !keys.empty())) break;
        // Newer versions take two frames to open a field that was clicked.
        if ((event.kind == Kind::Key || event.kind == Kind::Character) && framesSinceClick_ <= 2) break;
        if (event.kind == Kind::Button && event.action == GLFW_RELEASE) framesSinceClick_ = 0;
        moved = moved || event.kind == Kind::Move;
        if (event.kind == Kind::Move) mouse_ = event.amount;
        if (event.kind == Kind::Button && event.code < 3) buttons_.at(event.code) = event.action == GLFW_PRESS;
        if (event.kind == Kind::Scroll) ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y);
        if (event.kind == Kind::Character) {
            ImGui_ImplGlfw_CharCallback(window_, event.code);
            keys.push_back({0, 0, static_cast<char32_t>(event.code)});
        }
        if (event.kind == Kind::Key && event.code >= 0) {
            const int modifiers = (event.modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_ALT)) |
                                  ((event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 ? GLFW_MOD_CONTROL : 0);
            // A press's character comes right after it.
            const bool types = events_.size() > 1 && events_[1].kind == Kind::Character;
            const KeyEvent meant = asOnKeyCap({event.code, modifiers}, types ? events_[1].code : 0);
#if IMGUI_VERSION_NUM >= 18700
            // This back end applies the layout itself.
            const int key = event.code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : event.code;
#else
            // With no modifiers, so that a key's release matches its press.
            const int key = asOnKeyCap({event.code}, 0).key;
#endif
            // Elsewhere Tab selects lines, and must not also turn a slider into a field.
            if (key != GLFW_KEY_TAB || event.action == GLFW_RELEASE || navigates || ImGui::GetIO().WantTextInput)
                ImGui_ImplGlfw_KeyCallback(window_, key, event.scancode, event.action, event.modifiers);
#if IMGUI_VERSION_NUM >= 18900
            // The back end asks which modifiers are down now, but this event may have waited in the queue.

            if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER)
                heldModifiers_.at(key - GLFW_KEY_LEFT_SHIFT) = event.action != GLFW_RELEASE;
            for (int i = 0; const ImGuiKey modifier : {ImGuiMod_Shift, ImGuiMod_Ctrl, ImGuiMod_Alt, ImGuiMod_Super}) {
                ImGui::GetIO().AddKeyEvent(modifier, heldModifiers_.at(i) || heldModifiers_.at(i + 4));
                ++i;
            }
#endif
            if (event.action != GLFW_RELEASE) keys.push_back(meant);
            frameIsFull = navigates || (event.action != GLFW_RELEASE &&
                                        (key >= GLFW_KEY_ESCAPE || (modifiers & GLFW_MOD_CONTROL) != 0));
        }
        frameIsFull = frameIsFull || event.kind == Kind::Button;
    }
}

void Platform::loadFont() {
    constexpr float textSize = 17;
    static constexpr std::array<ImWchar, 15> ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2013, 0x2026,
                                                    0x2080, 0x2089, 0x2190, 0x2194, 0x2212, 0x2212, 0};
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    const std::string_view bytes = bytesOfFont(Font::Sans);
    [[maybe_unused]] const bool hadFont = io.Fonts->IsBuilt();
    io.Fonts->Clear();
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                   textSize * static_cast<float>(scale_), &config, ranges.data());
    io.FontGlobalScale = 1 / static_cast<float>(scale_);
#if IMGUI_VERSION_NUM < 19200
    // Only the texture: the back end of 1.86 does not survive having its buffers made anew.
    if (!hadFont) return;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

bool Platform::beginFrame(float zoom, bool navigates) {
    glm::ivec2 size(0);
    glfwGetWindowSize(window_, &size.x, &size.y);
    const glm::ivec2 pixels = framebufferSize();
    if (std::min({size.x, size.y, pixels.x, pixels.y}) <= 0) {
        events_.clear();
        return false;
    }
    float contentScale = 1;
    glfwGetWindowContentScale(window_, &contentScale, nullptr);
    if (std::exchange(scale_, contentScale * zoom) != contentScale * zoom) loadFont();
    feedEvents(navigates);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();

    // The mouse comes in window units, which are framebuffer pixels on some systems and not on others.
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 logical = glm::dvec2(pixels) / scale_;
    const glm::vec2 mouse = mouse_ * glm::dvec2(logical) / glm::dvec2(size);
    io.ConfigFlags = navigates ? ImGuiConfigFlags_NavEnableKeyboard : ImGuiConfigFlags_None;
    io.DisplaySize = {logical.x, logical.y};
    io.DisplayFramebufferScale = {static_cast<float>(scale_), static_cast<float>(scale_)};
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int i = 0; i < 3; ++i) io.AddMouseButtonEvent(i, buttons_.at(i));
#else
    io.MousePos = {mouse.x, mouse.y};
    std::ranges::copy(buttons_, io.MouseDown);
#endif
    ImGui::NewFrame();
    return true;
}

void Platform::endFrame(const ImVec4& background, const std::function<void()>& drawBeneath) {
    ImGui::Render();
    const glm::ivec2 pixels = framebufferSize();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, pixels.x, pixels.y);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    drawBeneath();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

bool Platform::isEscapeWaiting() {
    glfwPollEvents();
    return std::ranges::any_of(events_, [](const Event& event) {
        return event.kind == Event::Kind::Key && event.code == GLFW_KEY_ESCAPE && event.action == GLFW_PRESS;
    });
}

float Platform::zoomToFit(float height) const {
    float contentScale = 1;
    glfwGetWindowContentScale(window_, &contentScale, nullptr);
    return std::max(std::round(4 * static_cast<float>(framebufferSize().y) / height), 1.0F) / 4 / contentScale;
}

glm::ivec2 Platform::framebufferSize() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return pixels;
}

std::optional<glm::ivec2> Platform::windowSize() const {
    if (glfwGetWindowMonitor(window_) != nullptr || isMaximizedToPresent_) return std::nullopt;
    float contentScale = 1;
    glfwGetWindowContentScale(window_, &contentScale, nullptr);
    return glm::round(glm::vec2(framebufferSize()) / contentScale);
}

void Platform::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Platform::setFullScreen(bool wanted) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    if (count == 0 || wanted == (glfwGetWindowMonitor(window_) != nullptr || isMaximizedToPresent_)) return;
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

std::string Platform::clipboard() const {
    const char* text = glfwGetClipboardString(window_);
    return text != nullptr ? text : "";
}

void Platform::setClipboard(const std::string& text) { glfwSetClipboardString(window_, text.c_str()); }

} // namespace vecscope
