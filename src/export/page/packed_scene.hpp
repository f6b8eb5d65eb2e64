#pragma once

#include "eval/evaluation.hpp"

#include <map>

namespace vecscope {

/// A scene that needs nothing outside itself, and tells nothing of the folders that it came from.
struct PackedScene {
    std::string text;
    std::map<std::string, std::string> files; ///< The bytes of each data file, by the name that the text gives it.
    bool hasAllFrames = true;                 ///< Otherwise it has only the frame of a recording that was evaluated.
};

/// Puts included lines and overrides in their places, and writes each data file anew under a name with no folder.
/// Throws FileError for a file that the evaluation's options do not allow.
[[nodiscard]] PackedScene packScene(const Evaluation& evaluation, bool keepsComments);

} // namespace vecscope
