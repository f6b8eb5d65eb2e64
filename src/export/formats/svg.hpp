#pragma once

#include "export/formats/embedded_scene.hpp"
#include "render/vector/artwork.hpp"

namespace vecscope {

/// Its text is outlines, so it needs no fonts. `scale` enlarges the size that it asks for.
[[nodiscard]] std::string svgOf(const Artwork& artwork, Fonts& fonts, double scale,
                                const std::optional<EmbeddedScene>& scene);

/// One picture that shows the first of two such SVGs, or the second where the page around it is dark.
[[nodiscard]] std::string svgForBothThemes(std::string_view light, std::string_view dark, glm::ivec2 size);

} // namespace vecscope
