// The browser build has no libwebp.
#include "export/formats/animation.hpp"

#include <stdexcept>

namespace vecscope {

std::unique_ptr<AnimationWriter> makeWebpWriter(const glm::ivec2&) {
    throw std::runtime_error("a WebP animation needs the installed vecscope; in a browser, export a web page instead");
}

} // namespace vecscope
