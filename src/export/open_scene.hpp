#pragma once

#include "export/formats/embedded_scene.hpp"

namespace vecscope {

/// The text of a scene file, of the scene in a PNG, an SVG or a page, or of a scene that shows a mesh. Throws
/// FileError.
struct OpenedScene {
    std::string text;
    bool isSceneFile = true;                ///< Otherwise saving the text must never go to this path.
    std::optional<std::string> origin = ""; ///< What a figure of this scene records as its origin.
};
[[nodiscard]] OpenedScene openScene(const std::filesystem::path& path);

/// Whether the file is a figure with a scene in it that writing a figure of `text` there would lose. An earlier
/// version of `sceneFile`, from which the text comes, is no loss; that path is empty where there is no such file.
[[nodiscard]] bool holdsAnotherScene(const std::filesystem::path& figure, std::string_view text,
                                     const std::filesystem::path& sceneFile);

} // namespace vecscope
