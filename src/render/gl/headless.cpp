#include "render/gl/headless.hpp"

#include "render/gl/gl_objects.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>

namespace vecscope {

HeadlessContext::HeadlessContext() {
    // Loaded by hand, so that the commands that need no GL start where there is none.
    void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) throw GlError("there is no libEGL, which drawing with OpenGL and no window needs");
    const auto address = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
    const auto platformDisplay = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(address("eglGetPlatformDisplayEXT"));
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(address("eglQueryDevicesEXT"));
    const auto initialize = reinterpret_cast<PFNEGLINITIALIZEPROC>(dlsym(library, "eglInitialize"));
    const auto bindApi = reinterpret_cast<PFNEGLBINDAPIPROC>(dlsym(library, "eglBindAPI"));
    const auto createContext = reinterpret_cast<PFNEGLCREATECONTEXTPROC>(dlsym(library, "eglCreateContext"));
    const auto destroyContext = reinterpret_cast<PFNEGLDESTROYCONTEXTPROC>(dlsym(library, "eglDestroyContext"));
    const auto makeCurrent = reinterpret_cast<PFNEGLMAKECURRENTPROC>(dlsym(library, "eglMakeCurrent"));

    // NVIDIA's driver needs the device platform; Mesa's surfaceless one works with no device at all.
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint deviceCount = 0;
    if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &deviceCount);
    for (EGLint i = 0; i <= deviceCount && platformDisplay != nullptr; ++i) {
        EGLDisplay display = i < deviceCount ? platformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr)
                                             : platformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (display == EGL_NO_DISPLAY || initialize(display, nullptr, nullptr) == EGL_FALSE ||
            bindApi(EGL_OPENGL_API) == EGL_FALSE)
            continue;
        const std::array<EGLint, 7> core33{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        EGLContext context = createContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core33.data());
        if (context == EGL_NO_CONTEXT || makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE ||
            gladLoadGL(address) == 0)
            continue;
        release_ = [=] {
            makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            destroyContext(display, context);
        };
        return;
    }
    throw GlError("no driver offers OpenGL 3.3 without a window (on Debian, install libegl-mesa0 and libgl1-mesa-dri)");
}

HeadlessContext::~HeadlessContext() { release_(); }

} // namespace vecscope
