#pragma once

#include "render/gl/gl_objects.hpp"
#include "ui/shell/window_host.hpp"

#include <imgui.h>

#include <array>
#include <functional>
#include <limits>

namespace vecscope {

/// Runs Dear ImGui on a host: it hands the host's input out a frame at a time, and holds all that differs between
/// the versions of Dear ImGui. Everything above it works in logical pixels.
class Platform {
public:
    explicit Platform(WindowHost& host);
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    ~Platform();

    [[nodiscard]] WindowHost& host() const { return host_; }

    /// False while the window has no area. With `navigates`, the arrow keys and Space work Dear ImGui's controls.
    bool beginFrame(float zoom, bool navigates);

    /// `drawBeneath` fills the cleared window before the panels go on top.
    void endFrame(const ImVec4& background, const std::function<void()>& drawBeneath);

    /// Asks for another frame by this time, or within this many seconds. Each frame starts with none asked for.
    void wakeAt(double time) { nextFrame_ = std::min(nextFrame_, time); }
    void wakeIn(double seconds) { wakeAt(host_.now() + seconds); }
    [[nodiscard]] double nextFrame() const { return nextFrame_; }

    /// This frame's keys go to whatever takes them first.
    [[nodiscard]] std::vector<KeyEvent> takeKeys() { return std::exchange(keys_, {}); }
    void takeKeysIf(const std::function<bool(const KeyEvent&)>& takes) { std::erase_if(keys_, takes); }
    bool takeKey(Key key);
    void giveKeysBack(std::vector<KeyEvent> keys) { keys_ = std::move(keys); }
    [[nodiscard]] const Modifiers& modifiers() const { return modifiers_; }

    [[nodiscard]] std::vector<std::filesystem::path> takeDroppedFiles() { return std::exchange(droppedFiles_, {}); }
    [[nodiscard]] bool takeCloseRequest() { return std::exchange(isCloseRequested_, false); }

    /// These two are for work that keeps the window from drawing frames. The first looks for a click, a key or the
    /// wheel.
    [[nodiscard]] bool isInterrupted() const;
    [[nodiscard]] bool isEscapeWaiting() const;

    /// The zoom at which the window is this many logical pixels tall.
    [[nodiscard]] float zoomToFit(float height) const;

    /// Framebuffer pixels for a logical one.
    [[nodiscard]] double scale() const { return scale_; }

private:
    void takeEvents(bool navigates);
    void feedImGui(const glm::ivec2& pixels, bool navigates);
    void loadFont();

    WindowHost& host_;
    std::vector<KeyEvent> keys_;
    std::vector<std::filesystem::path> droppedFiles_;
    bool isCloseRequested_ = false;
    std::optional<glm::dvec2> mouse_;
    std::array<bool, 3> buttons_{};
    Modifiers modifiers_;
    Key keyForImGui_ = Key::None; ///< It is down for this one frame.
    std::string clipboard_;       ///< What Dear ImGui last asked for, which it reads through a pointer.
    size_t framesSinceClick_ = 0;
    double frameStart_ = 0;
    double nextFrame_ = 0;
    double scale_ = 0;
};

[[nodiscard]] ImTextureID textureId(GLuint texture);

} // namespace vecscope
