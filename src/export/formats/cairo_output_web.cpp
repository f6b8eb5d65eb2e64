// The browser build has no Cairo.
#include "export/formats/cairo_output.hpp"

#include <stdexcept>

namespace vecscope {

Image rasterize(const Artwork&, Fonts&, double) {
    throw std::runtime_error("in a browser, only WebGL can draw a PNG; export an SVG instead");
}

std::string pdfOf(std::span<const Artwork>, Fonts&, double) {
    throw std::runtime_error("a PDF needs the installed vecscope; in a browser, export an SVG instead");
}

} // namespace vecscope
