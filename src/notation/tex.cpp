#include "notation/tex.hpp"

#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

std::string texStem(std::string_view stem) {
    const auto greek = greekLetters();
    if (const auto found = std::ranges::find(greek, stem, &TexSymbol::command); found != greek.end())
        return std::string(found->character);
    const bool isLetter = characterCount(stem) == 1 && stem != "_";
    return isLetter || stem.find_first_not_of("0123456789") == std::string_view::npos ? std::string(stem)
                                                                                      : texText(stem);
}

std::vector<std::string> texNumbers(std::span<const double> numbers, const Notation& notation) {
    std::vector<std::string> cells = formatNumbers(numbers, notation);
    for (std::string& cell : cells) cell = texNumber(cell);
    return cells;
}

} // namespace

std::string texName(std::string_view name) {
    if (name.ends_with('\'')) return texName(name.substr(0, name.size() - 1)) + "′";
    if (name.ends_with("′")) return texName(name.substr(0, name.size() - std::string_view("′").size())) + "′";
    const size_t joint = name.find('_');
    const size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string stem = texStem(name.substr(0, std::min(joint, digits)));
    if (stem.starts_with("\\text") || std::min(joint, digits) == 0) {
        size_t second = 0;
        if (!name.empty()) nextCharacter(name, second);
        const bool hasScript = name.substr(second).starts_with("\xE2\x82") || name.substr(second) == "²";
        return hasScript ? std::string(name) : texText(name);
    }
    if (joint != std::string_view::npos) return fmt::format("{}_{{{}}}", stem, texStem(name.substr(joint + 1)));
    return digits < name.size() ? fmt::format("{}_{{{}}}", stem, name.substr(digits)) : stem;
}

std::string texText(std::string_view text) {
    std::string result = "\\text{";
    for (const char c : text) {
        if (std::string_view("{}$%&#_").find(c) != std::string_view::npos) result += '\\';
        result += c == '\\'  ? "\\textbackslash{}"
                  : c == '^' ? "\\textasciicircum{}"
                  : c == '~' ? "\\textasciitilde{}"
                             : std::string(1, c);
    }
    return result + "}";
}

std::string texNumber(std::string_view number) {
    if (number.ends_with("inf")) return fmt::format("{}∞", number.substr(0, number.size() - 3));
    if (const size_t slash = number.find('/'); slash != std::string_view::npos) {
        const size_t digits = number.find_first_of("0123456789");
        return fmt::format("{}\\frac{{{}}}{{{}}}", number.substr(0, digits), number.substr(digits, slash - digits),
                           number.substr(slash + 1));
    }
    const size_t e = number.find('e');
    return e == std::string_view::npos ? std::string(number)
                                       : fmt::format("{}{{×}}10^{{{}}}", number.substr(0, e), number.substr(e + 1));
}

std::string texMatrix(std::span<const std::string> cells, size_t columns, std::string_view environment) {
    std::string result = fmt::format("\\begin{{{}}}", environment);
    for (size_t i = 0; i < cells.size(); ++i) result += (i == 0 ? "" : i % columns == 0 ? " \\\\ " : " & ") + cells[i];
    return result + fmt::format("\\end{{{}}}", environment);
}

std::string texValue(const Value& value, const Notation& notation) {
    constexpr size_t mostCells = 144;
    if (const auto* number = std::get_if<Number>(&value))
        return texNumber(number->isAngle ? formatDegrees(number->value, notation)
                                         : formatNumber(number->value, notation));
    if (const auto* z = std::get_if<Complex>(&value)) return formatComplex(*z, notation, texNumber);
    if (const auto* v = std::get_if<Vector>(&value); v != nullptr && v->size() <= mostCells)
        return texMatrix(texNumbers({v->begin(), v->end()}, notation), 1, "pmatrix");
    if (const auto* m = referred<Matrix>(value); m != nullptr && m->entries.size() <= mostCells)
        return texMatrix(texNumbers(m->entries, fittedTo(m->entries, notation)), m->columns, "bmatrix");
    if (const auto* point = std::get_if<Point>(&value)) {
        const Vector v = toVector(point->position);
        return fmt::format("({})", fmt::join(texNumbers({v.begin(), v.end()}, notation), ", "));
    }
    return texText(typeOf(value) == Type::Undefined ? "undefined" : formatValue(value, notation));
}

std::string liveValueText(const Value& value, NumberMode mode, bool inMath) {
    const Notation notation{mode, 3};
    if (inMath) return "{" + texValue(value, notation) + "}";
    if (const auto* number = std::get_if<Number>(&value); number != nullptr && number->isAngle)
        return formatDegrees(number->value, notation);
    if (const auto* point = std::get_if<Point>(&value)) return formatValue(toVector(point->position), notation);
    if (typeOf(value) == Type::Matrix) return "$" + texValue(value, notation) + "$";
    return typeOf(value) == Type::Undefined ? "undefined" : formatValue(value, notation);
}

std::string withoutColors(std::string tex) {
    constexpr std::string_view command = "\\textcolor{";
    for (size_t at = tex.find(command); at != std::string::npos; at = tex.find(command, at))
        tex.erase(at, tex.find('}', at) + 1 - at);
    return tex;
}

std::string portableTex(std::string_view tex) {
    std::string result;
    for (size_t at = 0; at < tex.size();) {
        const size_t begin = at;
        const char32_t c = nextCharacter(tex, at);
        const std::string_view character = tex.substr(begin, at - begin);
        const auto symbol = std::ranges::find(texSymbols(), character, &TexSymbol::character);
        if (c >= U'₀' && c <= U'₉') result += fmt::format("_{}", static_cast<int>(c - U'₀'));
        else if (c == U'−' || c == U'′' || c == U'²' || c == U'°')
            result += c == U'−' ? "-" : c == U'′' ? "'" : c == U'²' ? "^2" : "^\\circ ";
        else if (c >= 0x80 && symbol != texSymbols().end()) result += fmt::format("\\{} ", symbol->command);
        else result += character;
    }
    return result;
}

} // namespace vecscope
