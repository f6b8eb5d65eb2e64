#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace vecscope {

constexpr std::array<std::string_view, 13> colorNames{"red",  "green", "blue", "orange", "purple", "teal", "yellow",
                                                      "pink", "brown", "cyan", "gray",   "black",  "white"};

/// Of "#rrggbb" or "#rgb".
[[nodiscard]] std::optional<std::uint32_t> parseHexColor(std::string_view text);

/// The name in colorNames for a spelling such as "Grey" or "magenta"; empty for none.
[[nodiscard]] std::string_view colorNamed(std::string_view text);

} // namespace vecscope
