#include "language/rival_readings.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::optional<RivalReading> missingCommaIn(const Expr& items, std::string_view text) {
    const auto isNumber = [](const Expr& term) { return term.kind == Expr::Kind::Number; };
    const auto lastBefore = [&](size_t at) { return text.find_last_not_of(' ', at - 1); };
    for (const Expr& item : items.children) {
        if (item.kind != Expr::Kind::Chain || item.span.begin == 0) continue;
        // Brackets of its own make it one entry. MATLAB has no vectors in round brackets, so there only numbers are in
        // doubt.
        const size_t before = lastBefore(item.span.begin);
        if (before == std::string_view::npos || (text[before] == '(' && before != items.span.begin)) continue;
        if (items.kind == Expr::Kind::Tuple && !std::ranges::all_of(item.children, isNumber)) continue;
        for (const Expr& term : item.children) {
            if (term.role != "-" && term.role != "+") continue;
            const Span sign = term.roleSpan;
            if (text[sign.begin - 1] != ' ' || text[lastBefore(sign.begin)] == '\n' || text[sign.end] == ' ') continue;
            return RivalReading{
                "",
                {sign, fmt::format("this {}, and starts no new entry", term.role == "-" ? "subtracts" : "adds"),
                 "put a comma before it for a new entry, or a space after it for one entry", Severity::Warning}};
        }
    }
    return std::nullopt;
}

} // namespace vecscope
