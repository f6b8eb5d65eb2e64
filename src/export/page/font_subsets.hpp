#pragma once

#include "text/fonts.hpp"

#include <set>

namespace vecscope {

/// The characters that a page's fonts must have for a scene: those that any label, value or formula may bring in, and
/// those that this text holds or asks for.
[[nodiscard]] std::set<char32_t> charactersFor(std::string_view sceneText);

/// The fonts, cut down to these characters: first one for each built-in font, in the order of Font, and then those of
/// the system's that other scripts need. A font that no picture in a page uses is empty.
[[nodiscard]] std::vector<std::string> subsetsOf(Fonts& fonts, const std::set<char32_t>& characters);

} // namespace vecscope
