// A diagnosis must not blame a program for the digits that its printout dropped. So this follows an argument back
// through the scene's names to the numbers that were pasted, and infers from their digits how they were rounded.
#include "eval/typed_digits.hpp"

#include "picking/rounding.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

/// Bounds the walk through a scene whose names refer to each other many times over.
constexpr size_t mostVisitedExpressions = 400;

/// Looks through names, and into a list.
const Expr* writtenItem(const Host& host, const Expr* expr, std::optional<size_t> index) {
    expr = throughNames(host, expr);
    if (expr == nullptr || expr->kind != Expr::Kind::List || !index) return expr;
    return *index < expr->children.size() ? writtenItem(host, &expr->children[*index], {}) : nullptr;
}

/// A printer keeps either a number of decimals or a number of significant digits, and may drop trailing zeros. So the
/// numbers that it printed together show its setting better than any one of them does.
Digits digitsOfLiterals(std::span<const Expr* const> literals) {
    constexpr int printfDigits = 6;
    Digits digits;
    for (const Expr* literal : literals) {
        const std::string& text = literal->text;
        const size_t exponentAt = std::min(text.find_first_of("eEfF"), text.size());
        const std::string_view mantissa = std::string_view(text).substr(0, exponentAt);
        const std::string_view significant =
            mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size()));
        const auto count =
            static_cast<int>(std::ranges::count_if(significant, [](char c) { return c >= '0' && c <= '9'; }));
        digits.significant = std::max(digits.significant, count);
        const size_t point = mantissa.find('.');
        if (point == std::string_view::npos || point + 1 == mantissa.size()) continue;
        const double exponent = std::strtod(text.c_str() + std::min(exponentAt + 1, text.size()), nullptr);
        const double unit = std::pow(10.0, exponent - static_cast<double>(mantissa.size() - point - 1));
        if (digits.lastDecimal == 0 || unit < digits.lastDecimal) digits.lastDecimal = unit;
    }
    // Whole numbers are exact, unless they are so long that "%g" would have left them no decimals.
    return digits.lastDecimal > 0 || digits.significant >= printfDigits ? digits : Digits();
}

/// Calls that compute from parameters which their author chose, and did not round.
bool takesSettings(const Expr& call) {
    return call.text == "look_at" || call.text == "perspective" || call.text == "ortho" || call.text == "°";
}

struct TypedVector {
    glm::dvec3 value{};
    double error = 0;
};

std::optional<TypedVector> typedVectorOf(const Host& host, const Expr* expr, size_t index, size_t& visitsLeft) {
    expr = writtenItem(host, expr, index);
    if (expr == nullptr || visitsLeft == 0) return std::nullopt;
    --visitsLeft;
    const auto operand = [&](size_t i) { return typedVectorOf(host, &expr->children[i], index, visitsLeft); };
    const bool isCall = expr->kind == Expr::Kind::Call;
    const bool isConstructor = isCall && (expr->text == "point" || expr->text.find("vec") <= 1);
    if (expr->kind == Expr::Kind::Chain) {
        TypedVector sum;
        for (size_t i = 0; i < expr->children.size(); ++i) {
            const std::string& sign = expr->children[i].role;
            const auto term = i == 0 || sign == "+" || sign == "-" ? operand(i) : std::nullopt;
            if (!term) return std::nullopt;
            sum = {sum.value + (sign == "-" ? -term->value : term->value), sum.error + term->error};
        }
        return sum;
    }
    if (isCall && expr->children.size() == 1 && (isConstructor || expr->text == "-" || expr->text == "normalize")) {
        const auto inner = operand(0);
        if (!inner) return std::nullopt;
        double scale = expr->text == "-" ? -1 : 1;
        if (expr->text == "normalize") scale = 1 / glm::length(inner->value);
        return TypedVector{inner->value * scale, inner->error * std::abs(scale)};
    }
    std::vector<const Expr*> literals;
    if (expr->kind == Expr::Kind::Number) literals = {expr};
    for (const Expr& part :
         expr->kind == Expr::Kind::Tuple || isConstructor ? std::span(expr->children) : std::span<const Expr>())
        literals.push_back(writtenItem(host, &part, {}));
    const auto isLiteral = [](const Expr* part) { return part != nullptr && part->kind == Expr::Kind::Number; };
    if (literals.empty() || literals.size() > 3 || !std::ranges::all_of(literals, isLiteral)) return std::nullopt;
    const Digits digits = digitsOfLiterals(literals);
    glm::dvec3 value(0);
    glm::dvec3 errors(0);
    for (size_t i = 0; i < literals.size(); ++i) {
        value[static_cast<int>(i)] = literals[i]->number;
        errors[static_cast<int>(i)] = errorOf(literals[i]->number, digits);
    }
    return TypedVector{value, glm::length(errors)};
}

} // namespace

Digits digitsOf(const Host& host, const Expr* expr) {
    std::vector<const Expr*> literals;
    std::vector<const Expr*> pending{expr};
    bool isComputed = false;
    for (size_t visits = 0; !pending.empty() && visits < mostVisitedExpressions; ++visits) {
        const Expr* next = writtenItem(host, pending.back(), {});
        pending.pop_back();
        if (next == nullptr || (next->kind == Expr::Kind::Call && takesSettings(*next))) continue;
        if (next->kind == Expr::Kind::Number) literals.push_back(next);
        const bool isConstructor =
            next->text.find("mat") <= 1 || next->text.find("vec") <= 1 || next->text == "transpose";
        isComputed =
            isComputed || next->kind == Expr::Kind::Chain || (next->kind == Expr::Kind::Call && !isConstructor);
        for (const Expr& child :
             std::span(next->children).first(std::min(next->children.size(), mostVisitedExpressions)))
            pending.push_back(&child);
    }
    // Nobody prints a matrix to one decimal. In a formula, two decimals were also more likely chosen than rounded.
    const Digits digits = digitsOfLiterals(literals);
    return digits.lastDecimal > (isComputed ? 0.005 : 0.05) ? Digits() : digits;
}

TypedError typedErrorOf(const Host& host, const Expr* expr, size_t index) {
    size_t visitsLeft = mostVisitedExpressions;
    const auto typed = typedVectorOf(host, expr, index, visitsLeft);
    if (!typed || !std::isfinite(typed->error)) return {};
    const double length = glm::length(typed->value);
    return {typed->error, length > 0 ? typed->error / length : 0};
}

std::pair<const Expr*, const Expr*> partsOfRay(const Host& host, const Expr* expr, size_t index) {
    const Expr* ray = writtenItem(host, expr, index);
    if (ray == nullptr || ray->kind != Expr::Kind::Call || ray->text != "ray" || ray->children.size() != 2) return {};
    const size_t origin = ray->children[0].role == "direction" || ray->children[1].role == "origin" ? 1 : 0;
    return {&ray->children[origin], &ray->children[1 - origin]};
}

} // namespace vecscope
