#include "eval/live_text.hpp"

#include "base/unicode.hpp"
#include "language/diagnostic.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace vecscope {
namespace {

/// Writes values with a format such as ".2f", which means what it does in Python.
class FormattedValue {
public:
    FormattedValue(const Expr& source, std::string_view format, bool inMath)
        : source_(source), format_(format), inMath_(inMath) {}

    [[nodiscard]] std::string of(const Value& value) const {
        if (const auto* number = std::get_if<Number>(&value))
            return number->isAngle ? ofNumber(glm::degrees(number->value)) + "°" : ofNumber(number->value);
        if (const auto* point = std::get_if<Point>(&value))
            return fmt::format("({})", fmt::join(cellsOf(toVector(point->position)), ", "));
        if (const auto* vector = std::get_if<Vector>(&value))
            return inMath_ ? texMatrix(cellsOf(*vector), 1, "pmatrix")
                           : fmt::format("({})", fmt::join(cellsOf(*vector), ", "));
        if (const auto* matrix = referred<Matrix>(value))
            return inMath_ ? texMatrix(cellsOf(matrix->entries), matrix->columns, "bmatrix")
                           : "$" + FormattedValue(source_, format_, true).of(value) + "$";
        if (typeOf(value) == Type::Undefined) return inMath_ ? texText("undefined") : "undefined";
        throw Problem{source_.span,
                      fmt::format("the format {} is for a number, a vector or a matrix, but this is {}", format_,
                                  describeType(value)),
                      "leave the format out"};
    }

private:
    [[nodiscard]] std::vector<std::string> cellsOf(const auto& numbers) const {
        constexpr size_t mostCells = 2500;
        if (numbers.size() > mostCells)
            throw Problem{source_.span, "a text can show 2,500 numbers, which is the limit", "show a part of it"};
        std::vector<std::string> cells;
        for (const double x : numbers) cells.push_back(ofNumber(x));
        return cells;
    }

    [[nodiscard]] std::string ofNumber(double x) const {
        const bool isPercent = format_.ends_with('%');
        const std::string pattern =
            fmt::format("{{:{}{}}}", format_.substr(0, format_.size() - 1), isPercent ? 'f' : format_.back());
        std::string text = fmt::format(fmt::runtime(pattern), isPercent ? 100 * x : x);
        // What rounds to zero has no sign.
        if (std::isfinite(x) && text.find_first_of("123456789") == std::string::npos)
            text = fmt::format(fmt::runtime(pattern), 0.0);
        Numeral numeral = Numeral::fromPrinted(text, x);
        replaceAll(numeral.sign, "-", "−");
        replaceAll(numeral.exponent, "-", "−");
        return (inMath_ ? texNumeral(numeral) : numeral.plain()) + (isPercent ? "%" : "");
    }

    const Expr& source_;
    std::string_view format_;
    bool inMath_;
};

} // namespace

bool needsBrackets(const Expr& whole, const Expr& child, const Value& value) {
    const auto* number = std::get_if<Number>(&value);
    if (number == nullptr && typeOf(value) != Type::Complex) return false;
    const bool hasSign = number == nullptr || number->value < 0;
    // A template's live values stand between two texts, which may be empty.
    const auto index = static_cast<size_t>(&child - whole.children.data());
    const std::string_view before = trimmed(whole.children[index - 1].text);
    const std::string_view after = trimmed(whole.children[index + 1].text);
    if (hasSign && (after.starts_with('^') || after.starts_with("²") || after.starts_with("³"))) return true;
    if (!child.inMath) return false;
    const bool followsNumber = before.empty() ? index > 1 : before.back() >= '0' && before.back() <= '9';
    const auto follows = [&](std::string_view sign) { return before.ends_with(sign); };
    constexpr std::array signs{"+", "-", "−", "·", "×", "\\cdot", "\\times"};
    return followsNumber || (hasSign && std::ranges::any_of(signs, follows));
}

std::string templatePart(const Expr& child, const Value& value, NumberMode mode) {
    if (!child.role.empty()) {
        const std::string text = FormattedValue(child, child.role, child.inMath).of(value);
        return child.inMath ? "{" + text + "}" : text;
    }
    return typeOf(value) == Type::Text ? std::get<std::string>(value) : liveValueText(value, mode, child.inMath);
}

} // namespace vecscope
