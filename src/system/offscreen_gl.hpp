#pragma once

#include <functional>
#include <stdexcept>

namespace vecscope {

/// The message says what is missing, and how to install it.
struct NoOffscreenGl : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// An OpenGL 3.3 core context that needs no window and no display.
struct OffscreenGl {
    using Function = void (*)();

    Function (*functionNamed)(const char*) = nullptr;
    std::function<void()> destroy;
};

/// The context is current on this thread. Throws NoOffscreenGl.
[[nodiscard]] OffscreenGl makeOffscreenGl();

} // namespace vecscope
