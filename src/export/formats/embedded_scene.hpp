#pragma once

#include "system/files.hpp"

#include <optional>

namespace vecscope {

/// A scene as a PNG or an SVG holds it.
struct EmbeddedScene {
    std::string text;
    /// The name of the scene's file, without its folder; empty if it had none. The first release did not record it.
    std::optional<std::string> origin = {};

    bool operator==(const EmbeddedScene&) const = default;
};

/// A figure holds a scene, but one that cannot be read.
struct UnreadableScene : FileError {
    using FileError::FileError;
};

} // namespace vecscope
