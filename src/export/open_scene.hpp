#pragma once

#include <filesystem>
#include <string>

namespace vecscope {

/// The text of a scene file, of the scene in a PNG or SVG, or of a scene that shows a mesh. Throws FileError.
struct OpenedScene {
    std::string text;
    bool isSceneFile = true; ///< Otherwise saving the text must never go to this path.
};
[[nodiscard]] OpenedScene openScene(const std::filesystem::path& path);

} // namespace vecscope
