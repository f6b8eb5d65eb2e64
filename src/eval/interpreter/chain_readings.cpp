#include "eval/interpreter/chain_readings.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {

/// u·v / |u| |v| divides by both on paper. After a plain number, as in 1/2 x, a factor multiplies as it would after
/// '*'.
void ChainReadings::checkFactorAfterDivisor(size_t index) const {
    const auto isUnwritten = [&](size_t i) {
        return i < chain_.children.size() && chain_.children[i].roleSpan.size() == 0;
    };
    const Expr& divisor = chain_.children[index - 1];
    const auto isRoot = [](const Expr& e) { return e.kind == Expr::Kind::Call && e.text == "sqrt"; };
    const bool isRootOfNumber = isRoot(divisor) && divisor.children.size() == 1 &&
                                divisor.children[0].kind == Expr::Kind::Number &&
                                !chain_.children[index].span.in(statement_).starts_with("√");
    if (index < 2 || !isUnwritten(index) || divisor.role != "/" || divisor.kind == Expr::Kind::Number || isRootOfNumber)
        return;
    const size_t factorBegin = chain_.children[index].roleSpan.begin;
    const size_t end = index + 1 < chain_.children.size() ? chain_.children[index + 1].roleSpan.begin : chain_.span.end;
    const std::string_view first = trimmed(Span{divisor.roleSpan.end, factorBegin}.in(statement_));
    const std::string_view second = trimmed(Span{factorBegin, end}.in(statement_));
    throw Problem{{divisor.roleSpan.begin, factorBegin + second.size()},
                  "the last factor could divide, or multiply",
                  fmt::format("write / ({0} {1}) to divide by both, or / {0} * {1} to multiply", shortened(first, 100),
                              shortened(second, 100))};
}

void ChainReadings::check(const Value& soFar, size_t index, const Value& operand) {
    const Expr& next = chain_.children[index];
    const Type type = typeOf(operand);
    const auto scaled = std::exchange(scaled_, std::nullopt);
    const bool isPlace = type == Type::Point || type == Type::Shape;
    if (next.role == "/" && (type == Type::Vector || type == Type::Point) && index + 1 < chain_.children.size() &&
        chain_.children[index + 1].role == "·") {
        throw Problem{next.roleSpan, "this could divide by the vector, or by the dot product after it",
                      "put brackets round what divides, as in (u · v) / (v · v)"};
    }
    if (next.role != "*") return;
    if (type == Type::Vector && typeOf(soFar) == Type::Vector && next.roleSpan.size() == 0) {
        const size_t gap = statement_.find_last_not_of(' ', next.roleSpan.begin - 1) + 1;
        throw Problem{{gap, next.roleSpan.begin},
                      "two vectors side by side could mean dot or cross",
                      "write · for dot(a, b), or × for cross(a, b)"};
    }
    if (type == Type::Number) checkFactorAfterDivisor(index);
    if ((scaled == Type::Quaternion && (isPlace || type == Type::Vector)) || (scaled == Type::Matrix && isPlace)) {
        throw Problem{
            chain_.children[index - 1].roleSpan,
            scaled == Type::Matrix
                ? "a multiple of a 4×4 matrix moves a point just as the matrix does, so the number would be lost"
                : "a multiple of a quaternion turns just as the quaternion does, so the number would be lost",
            "to scale the result, put brackets round the rest, as in 2 * (M * p), or use scale(2)"};
    }
    const auto* m = referred<Matrix>(operand);
    if (typeOf(soFar) == Type::Number &&
        (type == Type::Quaternion || (m != nullptr && m->rows == 4 && m->columns == 4)))
        scaled_ = type;
}

} // namespace vecscope
