#pragma once

#include "export/formats/embedded_scene.hpp"
#include "render/image.hpp"

namespace vecscope {

/// Without alpha if every pixel is opaque.
[[nodiscard]] std::string pngOf(const Image& image, const std::optional<EmbeddedScene>& scene = {});

/// The scene that pngOf() put in; none if there is none. Throws UnreadableScene, or FileError where the file is not a
/// PNG.
[[nodiscard]] std::optional<EmbeddedScene> sceneInPng(std::string_view png);

} // namespace vecscope
