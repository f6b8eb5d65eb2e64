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

/// The expression as a step's formula, with "{0}", "{1}" and so on in the places of its names.
std::string formulaOfExpression(std::string_view statement, Span expression, std::span<const NamedValue> names) {
    std::string formula;
    size_t copied = expression.begin;
    for (size_t i = 0; i < names.size(); ++i) {
        formula += statement.substr(copied, names[i].span.begin - copied);
        // 2x with 3 for x must not read 23.
        const size_t last = formula.find_last_not_of(' ');
        if (last != std::string::npos && std::string_view("0123456789.").find(formula[last]) != std::string_view::npos)
            formula.replace(last + 1, std::string::npos, "·");
        formula += fmt::format("{{{}}}", i);
        copied = names[i].span.end;
    }
    formula += statement.substr(copied, expression.end - copied);
    for (const auto& [typed, sign] : {std::pair("<=", "≤"), {">=", "≥"}, {"!=", "≠"}, {"==", "="}})
        replaceAll(formula, typed, sign);
    return formula;
}

/// An angle is written in degrees, and a negative operand in brackets.
Written substituted(const Value& value, bool isOperand, const Notation& notation) {
    const auto* number = std::get_if<Number>(&value);
    const bool isAngle = number != nullptr && number->isAngle;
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

    const std::string formula = formulaOfExpression(statement, derivation.span, names);
    const auto side = [&](bool withValues) {
        return writeFormula(formula, [&](std::string_view key, bool isOperand) {
            const NamedValue& named = names.at(std::stoul(std::string(key)));
            const std::string_view name = named.span.in(statement);
            const auto owner = evaluation.valueLines.find(name);
            return inColor(withValues ? substituted(named.value, isOperand, notation)
                                      : Written{std::string(name), texName(name)},
                           colorOf && owner != evaluation.valueLines.end() ? colorOf(owner->second) : "");
        });
    };
    const Written joint = typeOf(*line.value()) == Type::Truth ? Written{":  ", "\\text{:}\\quad "} : verbatim(" = ");
    WorkingLine result{.kind = WorkingLine::Kind::Let, .text = side(false)};
    if (!names.empty()) (result.text += joint) += side(true);
    const Written value = substituted(*line.value(), false, notation);
    // A line such as point(1, 2, 3) would only repeat itself.
    if (value.plain == result.text.plain) return std::nullopt;
    (result.text += joint) += value;
    return result;
}

} // namespace vecscope
