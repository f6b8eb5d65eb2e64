#pragma once

#include "export/formats/embedded_scene.hpp"

namespace vecscope {

/// The <metadata> element that holds a scene in an SVG.
[[nodiscard]] std::string svgMetadataOf(const EmbeddedScene& scene);

/// That scene, even after an editor has written the XML in its own way; none if there is none. Throws UnreadableScene,
/// or FileError where the file is not XML.
[[nodiscard]] std::optional<EmbeddedScene> sceneInSvg(std::string_view svg);

} // namespace vecscope
