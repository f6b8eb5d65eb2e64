#include "notation/hand_writer.hpp"

#include "geometry/numbers/typed.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

bool hasTwoParts(const HandNumber& x) {
    const Surd* exact = x.exact();
    return (x.value().real() != 0 && x.value().imag() != 0) ||
           (exact != nullptr && exact->whole != 0 && exact->roots != 0 && exact->denominator == 1);
}

/// Whether a minus can be taken out in front of it.
bool readsNegative(const HandNumber& x) { return x.value().real() != 0 ? x.value().real() < 0 : x.value().imag() < 0; }

bool endsAsDecimal(const Surd& x) { return x.roots == 0 && 100'000'000'000'000 % x.denominator == 0; }

} // namespace

Written numbered(std::string_view letter, size_t index) {
    return {std::string(letter) + subscript(index + 1), fmt::format("{}_{{{}}}", letter, index + 1)};
}

Written raisedTo(const Written& base, size_t power) {
    constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (power == 1) return base;
    std::string digits;
    for (const char digit : std::to_string(power)) digits += raised.at(static_cast<size_t>(digit - '0'));
    return {base.plain + digits, fmt::format("{}^{{{}}}", base.tex, power)};
}

Written joinedBy(std::span<const Written> parts, const Written& separator) {
    Written text;
    for (const Written& part : parts) (text += &part == parts.data() ? Written() : separator) += part;
    return text;
}

Written inBrackets(const Written& text) { return {"(" + text.plain + ")", "\\left(" + text.tex + "\\right)"}; }

Written unbrokenEquation(const Written& left, const Written& right) {
    return {left.plain + " = " + right.plain, "{" + left.tex + " = " + right.tex + "}"};
}

Written writtenDeterminant(std::span<const Written> cells, size_t columns) {
    std::vector<std::string> plain;
    std::vector<std::string> tex;
    for (const Written& cell : cells) {
        plain.push_back(cell.plain);
        tex.push_back(cell.tex);
    }
    return {"det" + plainMatrix(plain, columns), texMatrix(tex, columns, "vmatrix")};
}

HandWriter::HandWriter(const HandMatrix& given, int digits) : digits_(digits) {
    const auto isDecimal = [](const HandNumber& x) { return x.exact() == nullptr || endsAsDecimal(*x.exact()); };
    const auto isWhole = [](const HandNumber& x) { return x.isRational() && x.exact()->denominator == 1; };
    prefersDecimals_ = std::ranges::all_of(given.entries, isDecimal) && !std::ranges::all_of(given.entries, isWhole);
}

bool HandWriter::isShortDecimal(const Surd& x) const {
    constexpr int mostDigits = 8;
    return prefersDecimals_ && endsAsDecimal(x) &&
           decimalDigitsOf(static_cast<double>(x.whole) / static_cast<double>(x.denominator)) <= mostDigits;
}

bool HandWriter::isShownExactly(const HandNumber& x) const {
    const Surd* exact = x.exact();
    if (exact == nullptr) return false;
    if (exact->radicand < 0) return isShownExactly(x.realPart()) && isShownExactly(x.imaginaryPart());
    if ((exact->roots == 0 && exact->denominator == 1) || isShortDecimal(*exact)) return true;
    const std::int64_t longest = prefersDecimals_ ? 99 : 99'999;
    return std::max({exact->denominator, exact->radicand, std::abs(exact->roots), std::abs(exact->whole) / 10}) <=
           longest;
}

Written HandWriter::real(const HandNumber& x) const {
    constexpr int allDigits = 15;
    if (!isShownExactly(x)) return writeNumber(x.value().real(), {.digits = digits_});
    const Surd& exact = *x.exact();
    if (isShortDecimal(exact)) return writeNumber(x.value().real(), {.digits = allDigits});
    return writeClosedForm({exact.whole, exact.roots, std::max<std::int64_t>(exact.radicand, 1), exact.denominator});
}

Written HandWriter::number(const HandNumber& x) const {
    if (x.value().imag() == 0) return real(x);
    const std::array<HandTerm, 2> parts{{{x.realPart(), {}}, {x.imaginaryPart(), verbatim("i")}}};
    return sum(parts);
}

Written HandWriter::decimal(const HandNumber& x) const { return number(HandNumber::rounded(x.value())); }

Written HandWriter::operand(const HandNumber& x) const {
    if (readsNegative(x) || hasTwoParts(x)) return inBrackets(number(x));
    return (x - 1).isZero() ? number(x) : coefficient(x);
}

Written HandWriter::coefficient(const HandNumber& x) const {
    if (x.isRational() && x.value() == 1.0) return {};
    const Written text = number(x);
    if (hasTwoParts(x) && (x.value().imag() != 0 || isShownExactly(x))) return inBrackets(text);
    if (text.plain == "1") return {};
    // Only the plain text of a fraction, a root or a power of ten could be misread before a symbol.
    const bool isBare = text.plain.find_first_not_of("0123456789.i") == std::string::npos;
    return isBare ? text : Written{"(" + text.plain + ")", text.tex};
}

Written HandWriter::sum(std::span<const HandTerm> terms) const {
    Written text;
    for (const auto& [factor, symbol] : terms) {
        if (factor.isZero()) continue;
        const bool isFirst = text.plain.empty();
        if (isFirst && symbol.plain.empty()) {
            text = number(factor);
            continue;
        }
        const bool isSum =
            hasTwoParts(factor) || (factor.exact() != nullptr && factor.exact()->whole != 0 && !factor.isRational());
        const bool isSubtracted = readsNegative(factor) && !(isFirst && isSum && isShownExactly(factor));
        const HandNumber size = isSubtracted ? -factor : factor;
        if (isSubtracted) text += verbatim(isFirst ? "−" : " − ");
        else if (!isFirst) text += verbatim(" + ");
        (text += symbol.plain.empty() && !hasTwoParts(size) ? number(size) : coefficient(size)) += symbol;
    }
    return text.plain.empty() ? verbatim("0") : text;
}

Written HandWriter::polynomial(const HandPolynomial& p) const {
    std::vector<HandTerm> terms;
    for (size_t power = p.size(); power-- > 0;)
        terms.push_back({p[power], power == 0 ? Written() : raisedTo(verbatim("λ"), power)});
    if (p.size() == 2 && p[1].value() == -1.0) std::swap(terms[0], terms[1]);
    return sum(terms);
}

Written HandWriter::vector(const HandVector& v) const {
    std::vector<Written> parts;
    std::vector<std::string> cells;
    for (const HandNumber& x : v) cells.push_back(parts.emplace_back(number(x)).tex);
    return {"(" + joinedBy(parts, verbatim(", ")).plain + ")", texMatrix(cells, 1, "pmatrix")};
}

Written HandWriter::matrix(const HandMatrix& m, std::span<const size_t> pivots) const {
    std::vector<std::string> plain;
    std::vector<std::string> tex;
    for (const HandNumber& x : m.entries) {
        Written cell = number(x);
        plain.push_back(std::move(cell.plain));
        tex.push_back(std::move(cell.tex));
    }
    return {plainMatrix(plain, m.columns, m.columnsBeforeBar),
            texBracketedMatrix(std::move(tex), m.columns, m.columnsBeforeBar, pivots)};
}

Written HandWriter::operation(const RowOperation& operation) const {
    Written text = numbered("R", operation.row);
    const Written other = numbered("R", operation.other);
    if (operation.isSwap) return (text += verbatim(" ↔ ")) += other;
    const std::array<HandTerm, 2> terms{{{operation.own, text}, {operation.factor, other}}};
    text += verbatim(" ← ");
    // To divide by a pivot that is written in decimals reads better than to multiply by its rounded reciprocal.
    if (!operation.factor.isZero() || isShownExactly(operation.own)) return text += sum(terms);
    return ((text += terms[0].symbol) += verbatim(" ÷ ")) += operand(1 / operation.own);
}

Written HandWriter::unknown(size_t index, size_t count) {
    return count <= 3 ? verbatim(std::string_view("xyz").substr(index, 1)) : numbered("x", index);
}

Written HandWriter::equation(const HandMatrix& m, size_t row) const {
    std::vector<HandTerm> terms;
    for (size_t column = 0; column + 1 < m.columns; ++column)
        terms.push_back({m(row, column), unknown(column, m.columns - 1)});
    return (sum(terms) += verbatim(" = ")) += number(m(row, m.columns - 1));
}

} // namespace vecscope
