#pragma once

#include "system/offscreen_gl.hpp"

namespace vecscope {

/// A current OpenGL 3.3 core context with no window and no display. Throws GlError.
/// It must outlive whatever is made in it.
class HeadlessContext {
public:
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    OffscreenGl context_;
};

} // namespace vecscope
