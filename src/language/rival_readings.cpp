#include "language/rival_readings.hpp"

#include <fmt/format.h>

namespace vecscope {

std::optional<RivalReading> rivalReadingOf(const Expr& number) {
    const std::string& digits = number.text;
    if (number.suffix != '\0') {
        const std::string name(1, number.suffix);
        const bool isWhole = digits.find_first_of(".eE") == std::string::npos;
        if (number.inConstructor && !isWhole) return std::nullopt;
        const std::string fix = fmt::format("write {0} for the number, or {0} * {1} for the product", digits, name);
        if (number.inConstructor) {
            return RivalReading{name,
                                {number.span,
                                 fmt::format("within a constructor, {0}{1} is C's way to write {0}", digits, name), fix,
                                 Severity::Warning}};
        }
        return RivalReading{
            name,
            {number.span, fmt::format("{0}{1} could be C's way to write {0}, or {0} times {1}", digits, name), fix}};
    }
    const size_t exponent = digits.find_first_of("eE");
    if (exponent == std::string::npos || digits.find_first_of("+-") != std::string::npos) return std::nullopt;
    const std::string factor = digits.substr(0, exponent);
    const std::string name = digits.substr(exponent);
    return RivalReading{
        name,
        {number.span, fmt::format("{} could be {}·10^{}, or {} times {}", digits, factor, name.substr(1), factor, name),
         fmt::format("write {0}e+{1} for the number, or {0} {2} for the product", factor, name.substr(1), name)}};
}

} // namespace vecscope
