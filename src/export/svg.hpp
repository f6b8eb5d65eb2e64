#pragma once

#include "export/artwork.hpp"

namespace vecscope {

/// Its text is outlines, so it needs no fonts. `scale` enlarges the size that it asks for.
[[nodiscard]] std::string svgOf(const Artwork& artwork, Fonts& fonts, double scale,
                                const std::optional<std::string>& scene);

/// The scene that svgOf() put in; none if there is none. Throws FileError where it is damaged.
[[nodiscard]] std::optional<std::string> sceneInSvg(std::string_view svg);

/// For XML and HTML, in an element or in a quoted attribute.
[[nodiscard]] std::string escapedMarkup(std::string_view text);

} // namespace vecscope
