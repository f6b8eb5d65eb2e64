#pragma once

#include "render/image.hpp"
#include "render/vector/artwork.hpp"

#include <span>

namespace vecscope {

/// With straight alpha.
[[nodiscard]] Image rasterize(const Artwork& artwork, Fonts& fonts, double scale);

/// A page for each, at 96 logical pixels to the inch. Its text can be selected.
[[nodiscard]] std::string pdfOf(std::span<const Artwork> pages, Fonts& fonts, double scale);

} // namespace vecscope
