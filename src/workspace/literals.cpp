#include "workspace/literals.hpp"

#include "import/printed/printed.hpp"

namespace vecscope {

std::optional<LiteralNumber> literalNumberIn(const Derivation& expression) {
    const bool inDegrees = expression.is(Builtin::Kind::DegreeSign) && expression.operands.size() == 1;
    const Derivation& number = inDegrees ? expression.operands[0] : expression;
    if (number.kind != Expr::Kind::Number || !number.value || typeOf(*number.value) != Type::Number)
        return std::nullopt;
    return LiteralNumber{.span = number.span, .value = std::get<Number>(*number.value).value, .inDegrees = inDegrees};
}

std::vector<LiteralNumber> literalNumbersIn(const Derivation& expression) {
    constexpr size_t mostComponents = 4;
    if (const auto number = literalNumberIn(expression)) return {*number};
    const bool isConstructor = expression.is(Builtin::Kind::PointConstructor) ||
                               expression.is(Builtin::Kind::VectorConstructor) ||
                               expression.is(Builtin::Kind::QuaternionConstructor);
    const bool isTuple = expression.kind == Expr::Kind::Tuple || expression.kind == Expr::Kind::List;
    if (!(isConstructor || isTuple) || expression.operands.size() > mostComponents) return {};
    std::vector<LiteralNumber> numbers;
    for (const Derivation& operand : expression.operands) {
        const auto number = literalNumberIn(operand);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

bool isLiteralMatrix(const Line& line) {
    constexpr size_t mostRows = 6;
    const auto& rows = line.outcome->derivation.operands;
    return line.value() != nullptr && typeOf(*line.value()) == Type::Matrix &&
           line.outcome->derivation.kind == Expr::Kind::List && !rows.empty() && rows.size() <= mostRows &&
           std::ranges::none_of(rows, [](const Derivation& row) { return literalNumbersIn(row).empty(); });
}

std::vector<Edit> transposition(const Line& line) {
    const std::string_view text = line.statement->text;
    const auto& rows = line.outcome->derivation.operands;
    std::vector<Edit> edits;
    for (size_t i = 0; i < rows.size(); ++i) {
        for (size_t k = 0; k < rows.size(); ++k)
            edits.push_back(
                {rows[i].operands[k].span.shifted(line.offset), std::string(rows[k].operands[i].span.in(text))});
    }
    // A pasted matrix has a comment that says which way round it was read, which would now be false.
    if (const size_t guess = text.find("# " + std::string(guessMarker)); guess != std::string_view::npos)
        edits.push_back({Span{guess, text.find_first_of("\r\n", guess)}.shifted(line.offset), "# flipped"});
    return edits;
}

} // namespace vecscope
