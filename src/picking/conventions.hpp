#pragma once

#include <array>
#include <string_view>

namespace vecscope {

/// How an API or an engine sets up its cameras.
struct Convention {
    std::string_view name;
    std::string_view title;
    bool looksAlongPlusZ = false;
    bool leftHandedWorld = false;
    bool rowVectors = false;
    bool depthFromZero = false; ///< Clip depth runs from 0 to 1, not from −1.
    bool ndcYDown = false;
    bool mouseFromBottom = false;
};

inline constexpr std::array<Convention, 9> conventions{{
    {.name = "opengl", .title = "OpenGL, glm"},
    {.name = "direct3d",
     .title = "Direct3D",
     .looksAlongPlusZ = true,
     .leftHandedWorld = true,
     .rowVectors = true,
     .depthFromZero = true},
    {.name = "vulkan", .title = "Vulkan", .depthFromZero = true, .ndcYDown = true},
    {.name = "webgpu", .title = "WebGPU", .depthFromZero = true},
    {.name = "unity", .title = "Unity", .leftHandedWorld = true, .mouseFromBottom = true},
    {.name = "unreal",
     .title = "Unreal",
     .looksAlongPlusZ = true,
     .leftHandedWorld = true,
     .rowVectors = true,
     .depthFromZero = true},
    {.name = "godot", .title = "Godot"},
    {.name = "threejs", .title = "three.js"},
    {.name = "bevy", .title = "Bevy", .depthFromZero = true},
}};

inline constexpr const Convention& openGl = conventions[0];

} // namespace vecscope
