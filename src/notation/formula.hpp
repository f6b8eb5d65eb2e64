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

    Written& operator+=(const Written& more) {
        plain += more.plain;
        tex += more.tex;
        return *this;
    }
    bool operator==(const Written&) const = default;
};

/// Writes out a Step's formula. `fill` gives what stands for a "{name}", and is told whether a negative number
/// needs brackets there. With `asColumn`, a formula that is one tuple is set as a column vector.
[[nodiscard]] Written writeFormula(std::string_view formula, const std::function<Written(std::string_view, bool)>& fill,
                                   bool asColumn = false);

/// Whether it is words, with no arithmetic to put numbers into.
[[nodiscard]] bool isProse(std::string_view formula);

} // namespace vecscope
