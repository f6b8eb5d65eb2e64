#include "ui/desktop/monitors.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace vecscope {

size_t monitorShowing(const DesktopRect& window, std::span<const DesktopRect> monitors) {
    const auto sharedArea = [&](const DesktopRect& monitor) {
        const glm::ivec2 end = glm::min(window.corner + window.size, monitor.corner + monitor.size);
        const glm::dvec2 shared = glm::max(end - glm::max(window.corner, monitor.corner), 0);
        return shared.x * shared.y;
    };
    return static_cast<size_t>(std::ranges::max_element(monitors, {}, sharedArea) - monitors.begin());
}

} // namespace vecscope
