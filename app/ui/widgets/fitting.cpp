#include "ui/widgets/fitting.hpp"

#include "base/unicode.hpp"
#include "language/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// With a bare exponent, "1.5e-7", or with none.
std::string withDigits(double x, int digits, bool hasExponent) {
    const std::string scientific = fmt::format("{:.{}e}", x, digits - 1);
    const size_t mark = scientific.find('e');
    const int exponent = std::stoi(scientific.substr(mark + 1));
    return hasExponent ? fmt::format("{}e{}", scientific.substr(0, mark), exponent)
                       : fmt::format("{:.{}f}", x, std::max(digits - 1 - exponent, 0));
}

} // namespace

int exactDigitsOf(double x) {
    constexpr int enoughForAnyDouble = 17;
    int digits = 1;
    while (digits < enoughForAnyDouble && numberValue(fmt::format("{:.{}e}", std::abs(x), digits - 1)) != std::abs(x))
        ++digits;
    return digits;
}

std::string fittedNumber(double x, std::string_view unit, const FitsTest& fits) {
    constexpr int mostDigits = 6;
    if (!std::isfinite(x)) return fmt::format("{}", x);
    const bool isModerate = x == 0 || (std::abs(x) >= 1e-4 && std::abs(x) < 1e9);
    for (int digits = std::min(exactDigitsOf(x), mostDigits); digits > 0; --digits) {
        for (const bool hasExponent : {!isModerate, true}) {
            std::string text = withDigits(x + 0.0, digits, hasExponent).append(unit);
            if (fits(text)) return text;
        }
    }
    return "…";
}

std::string fittedText(std::string_view text, const FitsTest& fits) {
    if (fits(text)) return std::string(text);
    size_t fitting = 0;
    for (size_t tooMany = characterCount(text); tooMany - fitting > 1;) {
        const size_t middle = (fitting + tooMany) / 2;
        if (fits(shortened(text, middle))) fitting = middle;
        else tooMany = middle;
    }
    return shortened(text, fitting);
}

} // namespace vecscope
