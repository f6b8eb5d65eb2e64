// Preloaded into the program, this reports a reset of the graphics driver once the file .reset appears.
#include <dlfcn.h>

#include <cstdio>
#include <cstring>

namespace {

unsigned resetStatus() {
    const unsigned unknownContextReset = 0x8255;
    return std::remove(".reset") == 0 ? unknownContextReset : 0;
}

} // namespace

extern "C" void* glfwGetProcAddress(const char* name) {
    if (std::strcmp(name, "glGetGraphicsResetStatusARB") == 0) return reinterpret_cast<void*>(resetStatus);
    return reinterpret_cast<void* (*)(const char*)>(dlsym(RTLD_NEXT, "glfwGetProcAddress"))(name);
}
