#pragma once

#include <glm/vec2.hpp>

namespace vecscope {

/// An upright rectangle. The origin is its corner with the least coordinates.
struct Rect {
    glm::dvec2 origin{};
    glm::dvec2 size{1};

    [[nodiscard]] bool contains(const glm::dvec2& p) const {
        return p.x >= origin.x && p.y >= origin.y && p.x < origin.x + size.x && p.y < origin.y + size.y;
    }
    [[nodiscard]] glm::dvec2 center() const { return origin + size / 2.0; }
};

} // namespace vecscope
