// Finds the fraction or root that a double stands for. A fraction is a convergent of the number's continued fraction,
// and a root is one of its square's (Hardy and Wright, An Introduction to the Theory of Numbers, theorem 184). A sum
// such as (1 + √5)/2 is found by trying each small denominator and whole part.
//
// The chance of a false match is the number of forms near x times the tolerance, so both are kept small: about a
// million forms lie between x and 2x, and a match must agree to a few units in the last place.
#include "notation/closed_form.hpp"

#include "geometry/numbers/typed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vecscope {
namespace {

constexpr std::int64_t largestRadicand = 9999;

/// Moves the squares out from under the root, and cancels.
ClosedForm inLowestTerms(ClosedForm form) {
    for (std::int64_t k = 2; k * k <= form.radicand; ++k) {
        for (; form.radicand % (k * k) == 0; form.radicand /= k * k) form.factor *= k;
    }
    const std::int64_t common = std::gcd(std::gcd(form.whole, form.factor), form.denominator);
    return {form.whole / common, form.factor / common, form.radicand, form.denominator / common};
}

/// p/q near x, with |p|·q at most `height`.
std::optional<ClosedForm> fractionNear(double x, double height, double tolerance) {
    const double largest = std::min(std::sqrt(height / std::abs(x)), height);
    const std::int64_t q = denominatorNear(x, static_cast<std::int64_t>(largest), tolerance);
    if (q == 0) return std::nullopt;
    return ClosedForm{.whole = std::llround(x * static_cast<double>(q)), .denominator = q};
}

std::optional<ClosedForm> rootNear(double x, double tolerance) {
    const auto square = fractionNear(x * x, 1e9, 2 * tolerance);
    if (!square) return std::nullopt;
    const ClosedForm root =
        inLowestTerms({0, x < 0 ? -1 : 1, square->whole * square->denominator, square->denominator});
    return root.radicand > 1 && root.radicand <= largestRadicand ? std::optional(root) : std::nullopt;
}

std::optional<ClosedForm> sumWithRootNear(double x, double tolerance) {
    constexpr std::int64_t largestDenominator = 10;
    constexpr std::int64_t largestWhole = 40;
    constexpr double largestSquare = 2000;
    for (std::int64_t denominator = 1; denominator <= largestDenominator; ++denominator) {
        const double numerator = x * static_cast<double>(denominator);
        for (std::int64_t whole = -largestWhole; whole <= largestWhole; ++whole) {
            const double root = numerator - static_cast<double>(whole);
            const double square = std::round(root * root);
            // The sum was rounded as the larger of its terms was.
            const double size = std::max(std::abs(numerator), std::abs(root));
            if (square < 2 || square > largestSquare ||
                std::abs(root * root - square) > 2 * std::abs(root) * size * tolerance)
                continue;
            const ClosedForm sum = inLowestTerms({whole, root < 0 ? -1 : 1, std::llround(square), denominator});
            if (sum.radicand > 1) return sum;
        }
    }
    return std::nullopt;
}

Written quotientOf(const Written& above, const Written& below) {
    if (below.plain == "1") return above;
    return {above.plain + "/" + below.plain, fmt::format("\\frac{{{}}}{{{}}}", above.tex, below.tex)};
}

Written sizeOf(std::int64_t number) { return verbatim(std::to_string(std::abs(number))); }

Written multipleOfRoot(std::int64_t factor, std::int64_t radicand) {
    Written text = std::abs(factor) == 1 ? Written() : sizeOf(factor);
    return text += {fmt::format("√{}", radicand), fmt::format("\\sqrt{{{}}}", radicand)};
}

} // namespace

std::optional<ClosedForm> closedFormOf(double x) {
    if (x == std::floor(x) && std::abs(x) < 1e15) return ClosedForm{.whole = std::llround(x)};
    if (!(std::abs(x) > 1e-5 && std::abs(x) < 1e6)) return std::nullopt;
    // Someone who types 1.4142135623731 has not typed √2, so a short decimal must match to its last bit.
    const double tolerance = decimalDigitsOf(x) <= 14 ? 2.3e-16 : 4e-15;
    if (const auto fraction = fractionNear(x, 4e6, tolerance)) return fraction;
    if (const auto root = rootNear(x, tolerance)) return root;
    return sumWithRootNear(x, tolerance);
}

Written writeClosedForm(const ClosedForm& form, bool typographic) {
    const std::string minus = typographic ? "−" : "-";
    const Written denominator = sizeOf(form.denominator);
    const Written root = multipleOfRoot(form.factor, form.radicand);
    Written text = verbatim(form.whole < 0 || (form.whole == 0 && form.factor < 0) ? minus : "");
    if (!form.hasRoot()) return text += quotientOf(sizeOf(form.whole), denominator);
    if (form.whole != 0) {
        ((text += sizeOf(form.whole)) += verbatim(" " + (form.factor < 0 ? minus : "+") + " ")) += root;
        if (form.denominator > 1) text.plain = "(" + text.plain + ")";
        return quotientOf(text, denominator);
    }
    // Books write √2/2 and √3/3, but leave a length where it divides: 8/√230, and not 4√230/115.
    const std::int64_t above = form.factor * form.radicand;
    if (form.radicand > 3 && 2 * form.denominator >= form.radicand && above % form.denominator == 0)
        return text += quotientOf(sizeOf(above / form.denominator), multipleOfRoot(1, form.radicand));
    return text += quotientOf(root, denominator);
}

} // namespace vecscope
