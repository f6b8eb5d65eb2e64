#pragma once

#include "render/image.hpp"

#include <optional>
#include <string>

namespace vecscope {

/// Without alpha if every pixel is opaque.
[[nodiscard]] std::string pngOf(const Image& image, const std::optional<std::string>& scene = {});

/// The scene that pngOf() put in; none if there is none. Throws FileError where it is damaged.
[[nodiscard]] std::optional<std::string> sceneInPng(std::string_view png);

} // namespace vecscope
