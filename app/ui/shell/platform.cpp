#include "ui/shell/platform.hpp"

#include "base/overloaded.hpp"
#include "text/fonts.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace vecscope {
namespace {

/// The keys that Dear ImGui's own fields and its navigation use.
constexpr auto keysOfImGui = std::to_array<std::pair<Key, ImGuiKey>>({
    {Key::Tab, ImGuiKey_Tab},
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},
    {Key::Down, ImGuiKey_DownArrow},
    {Key::PageUp, ImGuiKey_PageUp},
    {Key::PageDown, ImGuiKey_PageDown},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Space, ImGuiKey_Space},
    {Key::Enter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
    {Key::A, ImGuiKey_A},
    {Key::C, ImGuiKey_C},
    {Key::V, ImGuiKey_V},
    {Key::X, ImGuiKey_X},
    {Key::Y, ImGuiKey_Y},
    {Key::Z, ImGuiKey_Z},
});

Cursor cursorFor(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput: return Cursor::Text;
    case ImGuiMouseCursor_Hand: return Cursor::Hand;
    case ImGuiMouseCursor_ResizeEW: return Cursor::ResizeSideways;
    default: return Cursor::Arrow;
    }
}

/// Whether the key does more than type a character.
bool isCommand(const KeyEvent& key) { return key.key >= Key::Escape || key.modifiers.control; }

Platform& currentPlatform() { return *static_cast<Platform*>(ImGui::GetIO().UserData); }

} // namespace

ImTextureID textureId(GLuint texture) {
    return (ImTextureID) static_cast<std::uintptr_t>(
        texture); // NOLINT: a pointer in some versions, an integer in others
}

Platform::Platform(WindowHost& host) : host_(host) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = this;
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#else
    for (const auto& [key, code] : keysOfImGui) io.KeyMap[code] = code;
#endif
    const auto copy = [](auto* /*context*/, const char* text) { currentPlatform().host_.setClipboard(text); };
    const auto paste = [](auto* /*context*/) {
        Platform& platform = currentPlatform();
        platform.clipboard_ = platform.host_.clipboard();
        return platform.clipboard_.c_str();
    };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = copy;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = paste;
#else
    io.SetClipboardTextFn = copy;
    io.GetClipboardTextFn = paste;
#endif
    ImGui_ImplOpenGL3_Init(host.traits().glslVersion);
}

Platform::~Platform() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

bool Platform::takeKey(Key key) {
    return std::erase_if(keys_, [&](const KeyEvent& event) { return event.key == key; }) > 0;
}

bool Platform::isInterrupted() const {
    host_.poll();
    return std::ranges::any_of(host_.events(), [](const InputEvent& event) {
        return !std::holds_alternative<input::Move>(event) && !std::holds_alternative<input::Redraw>(event);
    });
}

bool Platform::isEscapeWaiting() const {
    host_.poll();
    return std::ranges::any_of(host_.events(), [](const InputEvent& event) {
        const auto* key = std::get_if<KeyEvent>(&event);
        return key != nullptr && key->key == Key::Escape;
    });
}

/// Dear ImGui sees only the state at the start of a frame. So that no event undoes or overtakes another, a frame takes
/// events only up to the first that has to be seen by itself.
void Platform::takeEvents(bool navigates) {
    // Newer versions of Dear ImGui take two frames to open a field that was clicked.
    constexpr size_t framesToOpenAField = 2;
    enum class Outcome { Taken, EndsTheFrame, WaitsForTheNext };
    ImGuiIO& io = ImGui::GetIO();
    const Key keyOfLastFrame = std::exchange(keyForImGui_, Key::None);
    keys_.clear();
    ++framesSinceClick_;
    bool hasMoved = false;
    bool hasScrolled = false;

    const Overloaded take{
        [&](const input::Move& move) {
            mouse_ = move.pixel;
            hasMoved = true;
            return Outcome::Taken;
        },
        [&](const input::Button& button) {
            // A click needs a frame in which the mouse is already there.
            if (hasMoved || !keys_.empty()) return Outcome::WaitsForTheNext;
            if (!button.isDown) framesSinceClick_ = 0;
            if (button.index < std::ssize(buttons_)) buttons_.at(button.index) = button.isDown;
            return Outcome::EndsTheFrame;
        },
        [&](const input::Scroll& scroll) {
            const glm::vec2 notches = scroll.notches;
#if IMGUI_VERSION_NUM >= 18700
            io.AddMouseWheelEvent(notches.x, notches.y);
#else
            io.MouseWheelH += notches.x;
            io.MouseWheel += notches.y;
#endif
            hasScrolled = true;
            return Outcome::Taken;
        },
        [&](const input::Hold& hold) {
            if (hasMoved || hasScrolled) return Outcome::WaitsForTheNext;
            modifiers_ = hold.modifiers;
            return Outcome::Taken;
        },
        [&](const KeyEvent& key) {
            if (framesSinceClick_ <= framesToOpenAField) return Outcome::WaitsForTheNext;
            // At other times the keys are the window's own, and Tab must not also turn a slider into a field.
            const bool isForImGui = key.character == 0 && (navigates || (io.WantTextInput && isCommand(key)));
            // To be pressed again, a key has to be up for a frame.
            if (isForImGui && key.key == keyOfLastFrame) return Outcome::WaitsForTheNext;
            if (isForImGui) keyForImGui_ = key.key;
            if (key.character != 0) io.AddInputCharacter(key.character);
            keys_.push_back(key);
            return isForImGui || isCommand(key) ? Outcome::EndsTheFrame : Outcome::Taken;
        },
        [&](const input::Drop& drop) {
            droppedFiles_ = drop.files;
            return Outcome::EndsTheFrame;
        },
        [&](input::Close) {
            isCloseRequested_ = true;
            return Outcome::EndsTheFrame;
        },
        [](input::Redraw) { return Outcome::Taken; },
    };
    std::deque<InputEvent>& events = host_.events();
    for (Outcome outcome = Outcome::Taken; outcome == Outcome::Taken && !events.empty();) {
        outcome = std::visit(take, events.front());
        if (outcome != Outcome::WaitsForTheNext) events.pop_front();
    }
}

void Platform::feedImGui(const glm::ivec2& pixels, bool navigates) {
    constexpr double shortestFrameSeconds = 1e-4;
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = glm::dvec2(pixels) / scale_;
    const glm::vec2 mouse = mouse_ ? glm::vec2(*mouse_ / scale_) : glm::vec2(-std::numeric_limits<float>::max());
    const double now = host_.now();
    io.DeltaTime = static_cast<float>(std::max(now - std::exchange(frameStart_, now), shortestFrameSeconds));
    io.ConfigFlags = navigates ? ImGuiConfigFlags_NavEnableKeyboard : ImGuiConfigFlags_None;
    io.DisplaySize = {size.x, size.y};
    io.DisplayFramebufferScale = {static_cast<float>(scale_), static_cast<float>(scale_)};
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers_.control);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers_.shift);
    io.AddKeyEvent(ImGuiMod_Alt, modifiers_.alt);
#elif IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiKey_ModCtrl, modifiers_.control);
    io.AddKeyEvent(ImGuiKey_ModShift, modifiers_.shift);
    io.AddKeyEvent(ImGuiKey_ModAlt, modifiers_.alt);
#else
    io.KeyCtrl = modifiers_.control;
    io.KeyShift = modifiers_.shift;
    io.KeyAlt = modifiers_.alt;
#endif
#if IMGUI_VERSION_NUM >= 18700
    for (const auto& [key, code] : keysOfImGui) io.AddKeyEvent(code, key == keyForImGui_);
    io.AddMousePosEvent(mouse.x, mouse.y);
    for (int i = 0; i < std::ssize(buttons_); ++i) io.AddMouseButtonEvent(i, buttons_.at(i));
#else
    for (const auto& [key, code] : keysOfImGui) io.KeysDown[code] = key == keyForImGui_;
    io.MousePos = {mouse.x, mouse.y};
    std::ranges::copy(buttons_, io.MouseDown);
#endif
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
    nextFrame_ = std::numeric_limits<double>::infinity();
    const glm::ivec2 pixels = host_.framebufferSize();
    if (pixels.x <= 0 || pixels.y <= 0) {
        host_.events().clear();
        return false;
    }
    const double scale = host_.contentScale() * zoom;
    if (std::exchange(scale_, scale) != scale) loadFont();
    takeEvents(navigates);
    ImGui_ImplOpenGL3_NewFrame();
    feedImGui(pixels, navigates);
    ImGui::NewFrame();
    return true;
}

void Platform::endFrame(const ImVec4& background, const std::function<void()>& drawBeneath) {
    host_.setCursor(cursorFor(ImGui::GetMouseCursor()));
    ImGui::Render();
    const glm::ivec2 pixels = host_.framebufferSize();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, pixels.x, pixels.y);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    drawBeneath();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    host_.present();
}

float Platform::zoomToFit(float height) const {
    // The scale goes in quarters, so that the font is not made anew for each pixel of a resize.
    const float quarters = std::round(4 * static_cast<float>(host_.framebufferSize().y) / height);
    return std::max(quarters, 1.0F) / 4 / host_.contentScale();
}

} // namespace vecscope
