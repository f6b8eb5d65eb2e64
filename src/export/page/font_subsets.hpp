#pragma once

#include "text/fonts.hpp"

namespace vecscope {

/// The fonts, cut down to what a scene can show: first one for each built-in font, in the order of Font, and then those
/// of the system's that other scripts need. A font that no picture in a page uses is empty.
[[nodiscard]] std::vector<std::string> subsetsOf(Fonts& fonts, std::string_view sceneText);

/// Whether the scene has a character that the subsets for an empty scene lack.
[[nodiscard]] bool needsOwnFonts(std::string_view sceneText);

} // namespace vecscope
