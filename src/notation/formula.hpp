#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

/// The same thing for a terminal and for the typesetter.
struct Written {
    std::string plain;
    std::string tex;
    bool isDotProduct = false; ///< It has a spaced "·", so its plain text needs brackets as an operand.

    Written& operator+=(const Written& more) {
        plain += more.plain;
        tex += more.tex;
        return *this;
    }
    bool operator==(const Written&) const = default;
};

/// A text that reads the same in both.
inline Written verbatim(std::string_view text) { return {std::string(text), std::string(text)}; }

/// With its TeX in the colour "#rrggbb". An empty colour leaves it as it is.
[[nodiscard]] Written inColor(Written text, std::string_view color);

/// Writes out a Step's formula. `fill` gives what stands for a "{name}", and is told whether a negative number
/// needs brackets there. With `asColumn`, a formula that is one tuple is set as a column vector.
[[nodiscard]] Written writeFormula(std::string_view formula, const std::function<Written(std::string_view, bool)>& fill,
                                   bool asColumn = false);

/// What stands in each outermost pair of braces.
[[nodiscard]] std::vector<std::string> placeholdersOf(std::string_view formula);

} // namespace vecscope
