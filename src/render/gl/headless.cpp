#include "render/gl/headless.hpp"

#include "render/gl/gl_objects.hpp"

namespace vecscope {

HeadlessContext::HeadlessContext() {
    try {
        context_ = makeOffscreenGl();
    } catch (const NoOffscreenGl& missing) {
        throw GlError(missing.what());
    }
    if (gladLoadGL(context_.functionNamed) == 0) {
        context_.destroy();
        throw GlError("the driver's OpenGL cannot be loaded");
    }
}

HeadlessContext::~HeadlessContext() { context_.destroy(); }

} // namespace vecscope
