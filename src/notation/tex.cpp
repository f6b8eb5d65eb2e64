#include "notation/tex.hpp"

#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "notation/curved_text.hpp"
#include "notation/flat_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>
#include <utility>

namespace vecscope {
namespace {

/// Null unless it is the name of a Greek letter, such as "theta".
const TexSymbol* greekLetterNamed(std::string_view stem) {
    const auto greek = greekLetters();
    const auto found = std::ranges::find(greek, stem, &TexSymbol::command);
    return found != greek.end() ? &*found : nullptr;
}

/// Whether it is set upright, since it is neither one letter nor a number.
bool isWord(std::string_view stem) {
    const bool isLetter = greekLetterNamed(stem) != nullptr || (characterCount(stem) == 1 && stem != "_");
    return !isLetter && stem.find_first_not_of("0123456789") != std::string_view::npos;
}

std::string texStem(std::string_view stem) {
    if (const TexSymbol* letter = greekLetterNamed(stem)) return std::string(letter->character);
    return isWord(stem) ? texText(stem) : std::string(stem);
}

/// How a character is written within \text{…}.
std::string escapedForText(char c) {
    if (c == '\\') return "\\textbackslash{}";
    if (c == '^') return "\\textasciicircum{}";
    if (c == '~') return "\\textasciitilde{}";
    const bool isSpecial = std::string_view("{}$%&#_").find(c) != std::string_view::npos;
    return isSpecial ? std::string{'\\', c} : std::string(1, c);
}

/// One character of math, in a form that LaTeX reads.
std::string portableCharacter(char32_t c, std::string_view character) {
    if (c >= U'₀' && c <= U'₉') return fmt::format("_{}", static_cast<int>(c - U'₀'));
    if (c == U'−') return "-";
    if (c == U'′') return "'";
    if (c == U'²') return "^2";
    if (c == U'°') return "^\\circ ";
    const auto symbol = std::ranges::find(texSymbols(), character, &TexSymbol::character);
    return c >= 0x80 && symbol != texSymbols().end() ? fmt::format("\\{} ", symbol->command) : std::string(character);
}

} // namespace

std::string texName(std::string_view name) {
    if (name.ends_with('\'')) return texName(name.substr(0, name.size() - 1)) + "′";
    if (name.ends_with("′")) return texName(name.substr(0, name.size() - std::string_view("′").size())) + "′";
    const size_t joint = name.find('_');
    const size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string_view typedStem = name.substr(0, std::min(joint, digits));
    const std::string stem = texStem(typedStem);
    if (isWord(typedStem) || typedStem.empty()) {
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
    for (const char c : text) result += escapedForText(c);
    return result + "}";
}

std::string texNumeral(const Numeral& numeral) {
    if (numeral.root) return writeClosedForm(*numeral.root, numeral.isTypographic).tex;
    if (numeral.isInfinite) return numeral.sign + "∞";
    if (numeral.denominator > 1)
        return fmt::format("{}\\frac{{{}}}{{{}}}", numeral.sign, numeral.digits, numeral.denominator);
    if (numeral.exponent.empty()) return numeral.sign + numeral.digits;
    return fmt::format("{}{}{{×}}10^{{{}}}", numeral.sign, numeral.digits, numeral.exponent);
}

std::vector<std::string> texNumbers(std::span<const double> numbers, const Notation& notation) {
    std::vector<std::string> cells;
    for (const Numeral& numeral : numeralsOf(numbers, notation)) cells.push_back(texNumeral(numeral));
    return cells;
}

std::string texMatrix(std::span<const std::string> cells, size_t columns, std::string_view environment) {
    std::string result = fmt::format("\\begin{{{}}}", environment);
    for (size_t i = 0; i < cells.size(); ++i) {
        if (i > 0) result += i % columns == 0 ? " \\\\ " : " & ";
        result += cells[i];
    }
    return result + fmt::format("\\end{{{}}}", environment);
}

std::string texBracketedMatrix(std::vector<std::string> cells, size_t columns, size_t columnsBeforeBar,
                               std::span<const size_t> pivots) {
    for (size_t row = 0; row < pivots.size(); ++row) {
        std::string& cell = cells[row * columns + pivots[row]];
        cell = "\\boxed{" + cell + "}";
    }
    if (columnsBeforeBar == 0 || columnsBeforeBar >= columns) return texMatrix(cells, columns, "bmatrix");
    const std::string alignment = std::string(columns, 'c').insert(columnsBeforeBar, "|");
    constexpr std::string_view opening = "\\begin{array}";
    return "\\left[" + texMatrix(cells, columns, "array").insert(opening.size(), "{" + alignment + "}") + "\\right]";
}

std::string texValue(const Value& value, const Notation& notation) {
    constexpr size_t mostCells = 144;
    if (const auto* number = std::get_if<Number>(&value)) {
        if (number->isAngle) return texNumeral(numeralOfDegrees(number->value, notation)) + "°";
        return texNumeral(numeralOf(number->value, notation));
    }
    if (const auto* z = std::get_if<Complex>(&value)) return formatComplex(*z, notation, texNumeral);
    if (const auto* v = std::get_if<Vector>(&value); v != nullptr && v->size() <= mostCells)
        return texMatrix(texNumbers({v->begin(), v->end()}, notation), 1, "pmatrix");
    if (const auto* m = referred<Matrix>(value); m != nullptr && m->entries.size() <= mostCells)
        return texBracketedMatrix(texNumbers(m->entries, fittedTo(m->entries, notation)), m->columns,
                                  m->columnsBeforeBar);
    if (const auto* point = std::get_if<Point>(&value)) {
        const Vector v = toVector(point->position);
        return fmt::format("({})", fmt::join(texNumbers({v.begin(), v.end()}, notation), ", "));
    }
    if (const auto flat = writeAsFlat(value, notation)) return flat->tex;
    if (const auto curved = writeAsCurved(value, notation)) return curved->tex;
    return texText(typeOf(value) == Type::Undefined ? "undefined" : formatValue(value, notation));
}

std::string texResult(const Value& value, Notation notation) {
    notation.exact = notation.exact && (needsClosedForms(value) || isWrittenAsFlat(value));
    const std::string tex = texValue(value, notation);
    if (!std::exchange(notation.exact, false) || typeOf(value) != Type::Number) return tex;
    return tex + " ≈ " + texValue(value, notation);
}

Written writeNumber(double x, const Notation& notation, bool isOperand) {
    return writeNumeral(numeralOf(x, notation), isOperand);
}

Written writeNumeral(const Numeral& numeral, bool isOperand) {
    if (!isOperand || numeral.isBare()) return {numeral.plain(), texNumeral(numeral)};
    const bool isTall = numeral.root || numeral.denominator > 1;
    return {"(" + numeral.plain() + ")",
            isTall ? "\\left(" + texNumeral(numeral) + "\\right)" : "(" + texNumeral(numeral) + ")"};
}

std::string liveValueText(const Value& value, NumberMode mode, bool inMath) {
    const Notation notation{mode, 3};
    if (inMath) return "{" + texValue(value, notation) + "}";
    if (const auto* number = std::get_if<Number>(&value); number != nullptr && number->isAngle)
        return formatDegrees(number->value, notation);
    if (const auto* point = std::get_if<Point>(&value)) return formatValue(toVector(point->position), notation);
    if (typeOf(value) == Type::Matrix || writeAsFlat(value, notation) || writeAsCurved(value, notation))
        return "$" + texValue(value, notation) + "$";
    return typeOf(value) == Type::Undefined ? "undefined" : formatValue(value, notation);
}

std::string withoutColors(std::string tex) {
    constexpr std::string_view command = "\\textcolor{";
    for (size_t offset = tex.find(command); offset != std::string::npos; offset = tex.find(command, offset))
        tex.erase(offset, tex.find('}', offset) + 1 - offset);
    return tex;
}

std::string portableTex(std::string_view tex) {
    std::string result;
    for (size_t offset = 0; offset < tex.size();) {
        const size_t begin = offset;
        const char32_t c = nextCharacter(tex, offset);
        result += portableCharacter(c, tex.substr(begin, offset - begin));
    }
    return result;
}

} // namespace vecscope
