#pragma once

#include "cli/commands.hpp"

namespace vecscope {

[[nodiscard]] std::string readStandardInput();

/// From the options' own text, from standard input for "-", or from the file.
[[nodiscard]] Ref<Source> readScene(const std::string& file, const SceneOptions& options);

/// With the frame and the overrides that the options name.
[[nodiscard]] Program programOf(const Ref<Source>& source, const SceneOptions& options);

/// Of "1280x720".
[[nodiscard]] glm::ivec2 parseSize(const std::string& text);

/// To standard error.
void printDiagnostics(std::span<const Diagnostic> diagnostics);

} // namespace vecscope
