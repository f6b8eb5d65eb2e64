#pragma once

#include <glad/gl.h>

#include <string_view>

/// All that differs between OpenGL 3.3 and WebGL 2, as far as the renderer goes. dialect.cpp answers for the first, and
/// dialect_web.cpp for the second.
namespace vecscope::dialect {

/// The lines that a shader starts with.
[[nodiscard]] std::string_view shaderPreamble();

/// A format that can be drawn into, with more than 8 bits a channel if the current context has one.
[[nodiscard]] GLenum deepColorFormat();

/// Whether the result of an occlusion query can be waited for. WebGL gives it in a later frame at the soonest.
[[nodiscard]] bool canAwaitQueries();

} // namespace vecscope::dialect
