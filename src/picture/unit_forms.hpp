#pragma once

#include "picture/primitives.hpp"

namespace vecscope {

struct FormVertex {
    glm::vec4 position{}; ///< w is 1 where a capsule's stretch applies.
    glm::vec3 normal{};
};

/// Triangles that run anticlockwise when seen from outside.
struct UnitForm {
    std::vector<FormVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// The model that all solids of a kind share, with this many sides around its axis. Kind::Polyhedron has none.
[[nodiscard]] UnitForm unitForm(Solid::Kind kind, int sides);

/// The triangle from the origin to (1, 0, 0) and (0, 1, 0).
[[nodiscard]] UnitForm unitTriangle();

} // namespace vecscope
