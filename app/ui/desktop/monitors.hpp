#pragma once

#include <glm/vec2.hpp>

#include <span>

namespace vecscope {

/// In the desktop's coordinates, which run across all its monitors.
struct DesktopRect {
    glm::ivec2 corner{};
    glm::ivec2 size{};
};

/// The index of the monitor that shows most of the window. Of equals it is the first, which GLFW makes the primary one.
[[nodiscard]] size_t monitorShowing(const DesktopRect& window, std::span<const DesktopRect> monitors);

} // namespace vecscope
