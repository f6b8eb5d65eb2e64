#include "eval/working/substitution.hpp"

#include "base/unicode.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// A name or a field in the line, with its value.
struct NamedValue {
    Span span;
    Value value;
};

bool isWritable(const Value& value) {
    return isOneOf<Type::Number, Type::Truth, Type::Vector, Type::Point, Type::Matrix>(value);
}

/// False if a name has a value that cannot be written into a formula.
bool collectNames(const Derivation& derivation, std::vector<NamedValue>& names) {
    if (derivation.kind == Expr::Kind::Name || derivation.kind == Expr::Kind::Field) {
        if (!derivation.value || !isWritable(*derivation.value)) return false;
        names.push_back({derivation.span, *derivation.value});
        return true;
    }
    for (const Derivation& operand : derivation.operands) {
        if (!collectNames(operand, names)) return false;
    }
    return true;
}

/// Where a factor follows another with no sign between them.
void collectUnwrittenProducts(const Expr& expr, std::vector<size_t>& offsets) {
    for (const Expr& child : expr.children) {
        if (child.role == "*" && child.roleSpan.size() == 0) offsets.push_back(child.roleSpan.begin);
        collectUnwrittenProducts(child, offsets);
    }
}

/// The expression as a step's formula, with "{0}", "{1}" and so on in the places of its names. A dot is put at
/// each of the offsets in `products`.
std::string formulaOfExpression(std::string_view statement, Span expression, std::span<const NamedValue> names,
                                std::span<const size_t> products) {
    std::string formula;
    size_t copied = expression.begin;
    const auto copyUpTo = [&](size_t end) {
        for (; copied <= end; ++copied) {
            if (std::ranges::count(products, copied) > 0)
                formula.replace(formula.find_last_not_of(' ') + 1, std::string::npos, "·");
            if (copied < end) formula += statement[copied];
        }
    };
    for (size_t i = 0; i < names.size(); ++i) {
        copyUpTo(names[i].span.begin);
        formula += fmt::format("{{{}}}", i);
        copied = names[i].span.end;
    }
    copyUpTo(expression.end);
    for (const auto& [typed, sign] :
         {std::pair("<=", "≤"), {"**", "^"}, {"@", "*"}, {"∥", "‖"}, {">=", "≥"}, {"!=", "≠"}, {"==", "="}})
        replaceAll(formula, typed, sign);
    return formula;
}

/// An angle is written in degrees, and a negative operand in brackets.
Written substituted(const Value& value, bool isOperand, Notation notation) {
    const auto* number = std::get_if<Number>(&value);
    const bool isAngle = number != nullptr && number->isAngle;
    notation.exact = notation.exact && needsClosedForms(value);
    if (notation.exact && number != nullptr) {
        const Numeral numeral = numeralOf(number->value, notation);
        return writeNumeral(numeral, isOperand || (numeral.root && numeral.root->isSum()));
    }
    Written text{isAngle ? formatDegrees(number->value, notation) : formatValue(value, notation),
                 texValue(value, notation)};
    if (!isOperand || number == nullptr || number->value >= 0) return text;
    return {"(" + text.plain + ")", "(" + text.tex + ")"};
}

} // namespace

std::optional<WorkingLine> substitution(const Evaluation& evaluation, const Line& line, const ColorOfLine& colorOf,
                                        const Notation& notation) {
    constexpr size_t longestSource = 200;
    const Derivation& derivation = line.outcome->derivation;
    const std::string_view statement = line.statement->text;
    const std::string_view source = derivation.span.in(statement);
    const bool isPlainArithmetic = derivation.kind == Expr::Kind::Call && source.size() <= longestSource &&
                                   source.find_first_of("{}\n#\"[") == std::string_view::npos;
    std::vector<NamedValue> names;
    if (!isPlainArithmetic || !isWritable(*line.value()) || !collectNames(derivation, names)) return std::nullopt;

    // 2x is shown as it was typed, but with 3 for x it must not read 23.
    std::vector<size_t> products;
    collectUnwrittenProducts(*line.statement->value, products);
    // With 3.142 for π, sin(π) = 0 would be false.
    const auto isPi = [&](const NamedValue& named) {
        const std::string_view name = named.span.in(statement);
        return (name == "pi" || name == "π") && !evaluation.valueLines.contains(name);
    };
    const auto side = [&](bool withValues) {
        const std::string formula = formulaOfExpression(statement, derivation.span, names,
                                                        std::span(products).first(withValues ? products.size() : 0));
        return writeFormula(formula, [&](std::string_view key, bool isOperand) {
            const NamedValue& named = names.at(std::stoul(std::string(key)));
            const std::string_view name = named.span.in(statement);
            const auto owner = evaluation.valueLines.find(name);
            if (withValues && isPi(named)) return Written{"π", "\\pi "};
            return inColor(withValues ? substituted(named.value, isOperand, notation)
                                      : Written{std::string(name), texName(name)},
                           colorOf && owner != evaluation.valueLines.end() ? colorOf(owner->second) : "");
        });
    };
    const Written joint = typeOf(*line.value()) == Type::Truth ? Written{":  ", "\\text{:}\\quad "} : verbatim(" = ");
    WorkingLine result{.kind = WorkingLine::Kind::Let, .text = side(false)};
    if (!std::ranges::all_of(names, isPi)) (result.text += joint) += side(true);
    Written value = substituted(*line.value(), false, notation);
    if (notation.exact && needsClosedForms(*line.value()))
        value = {formatResult(*line.value(), notation), texResult(*line.value(), notation)};
    // A line such as point(1, 2, 3) would only repeat itself.
    if (value.plain == result.text.plain) return std::nullopt;
    if (value.plain.starts_with(result.text.plain + " ≈")) result.text = value;
    else (result.text += joint) += value;
    return result;
}

} // namespace vecscope
