#include "picking/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

namespace vecscope {

std::string inWords(const std::vector<Explanation>& explanations, std::string_view lastJoint) {
    constexpr size_t mostNamed = 4;
    const size_t count = std::min(explanations.size(), mostNamed);
    std::string text;
    for (size_t i = 0; i < count; ++i) {
        if (i > 0) text += i + 1 < count ? ", " : fmt::format(" {} ", lastJoint);
        text += fmt::format("{}", fmt::join(explanations[i], " with "));
    }
    return text;
}

std::string roughly(double x, int digits) {
    const bool isLarge = std::abs(x) >= std::pow(10.0, digits - 1) && std::abs(x) < 1e9;
    const std::string size = isLarge ? fmt::format("{:.0f}", std::abs(x)) : fmt::format("{:.{}g}", std::abs(x), digits);
    return x < 0 ? "−" + size : size;
}

std::string pixelsInWords(double pixels) {
    const std::string number = roughly(pixels, 2);
    return number + (number == "1" ? " pixel" : " pixels");
}

std::string degreesInWords(double radians) { return roughly(radians * 180 / std::numbers::pi, 2) + "°"; }

} // namespace vecscope
