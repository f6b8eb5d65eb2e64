// The browser build has no GIFLIB.
#include "export/formats/animation.hpp"

#include <stdexcept>

namespace vecscope {

std::unique_ptr<AnimationWriter> makeGifWriter(const glm::ivec2&, bool) {
    throw std::runtime_error("a GIF needs the installed vecscope; in a browser, export a web page instead");
}

} // namespace vecscope
