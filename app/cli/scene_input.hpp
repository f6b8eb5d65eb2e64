#pragma once

#include "cli/commands.hpp"
#include "import/readable_files.hpp"

namespace vecscope {

[[nodiscard]] std::string readStandardInput();

/// From the options' own text, from standard input for "-", or from the file.
[[nodiscard]] Ref<Source> readScene(const std::string& file, const SceneOptions& options);

/// The same, with what a figure needs to know of where the scene is kept.
struct SceneInput {
    Ref<Source> source;
    std::filesystem::path sceneFile = {};   ///< Empty unless it came from a scene file.
    std::optional<std::string> origin = ""; ///< What a figure of this scene records as its origin.
};
[[nodiscard]] SceneInput readSceneInput(const std::string& file, const SceneOptions& options);

/// What a scene in that folder may read, given the command's inputs and its --allow options.
[[nodiscard]] ReadableFiles readableFor(const std::filesystem::path& sceneFolder, std::span<const std::string> inputs,
                                        std::span<const std::string> allowed);

/// Allows each file that the overrides name in quotes, since the user typed those on the command line.
void allowFilesNamedIn(std::span<const std::string> overrides, const std::filesystem::path& sceneFolder,
                       ReadableFiles& readable);

/// With the frame and the overrides that the options name. It includes only what is `readable`, if that is given.
[[nodiscard]] Program programOf(const Ref<Source>& source, const SceneOptions& options,
                                const ReadableFiles* readable = nullptr);

/// Of "1280x720".
[[nodiscard]] glm::ivec2 parseSize(const std::string& text);

/// To standard error.
void printDiagnostics(std::span<const Diagnostic> diagnostics);

} // namespace vecscope
