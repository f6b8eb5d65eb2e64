// The dialect of WebGL 2.
#include "render/gl/dialect.hpp"

#include <emscripten/html5_webgl.h>

namespace vecscope::dialect {

/// GLSL ES would otherwise read a depth texture at low precision, which is too coarse to tell two layers apart.
std::string_view shaderPreamble() {
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
}

/// WebGL 2 has no 16-bit integer colours, and can draw into half floats only with one of these extensions.
GLenum deepColorFormat() {
    for (const char* extension : {"EXT_color_buffer_float", "EXT_color_buffer_half_float"}) {
        if (emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension)) return GL_RGBA16F;
    }
    return GL_RGBA8;
}

bool canAwaitQueries() { return false; }

} // namespace vecscope::dialect
