#pragma once

#include "base/color.hpp"

#include <map>
#include <string>

namespace vecscope {

/// What a label that the user wrote calls its thing: "a_1" for "$a_1$" or "$a_1 = 2$", and a lone character itself.
/// Empty for any other label.
[[nodiscard]] std::string symbolNamedBy(std::string_view markup);

/// Colours the symbols in a caption's math like the things that they name. A key is a whole formula, such as "a_1",
/// or one letter, which is also coloured within longer formulas.
[[nodiscard]] std::string withSymbolColors(std::string_view markup,
                                           const std::map<std::string, Color, std::less<>>& colors);

} // namespace vecscope
