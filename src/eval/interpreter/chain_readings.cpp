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
    const bool isRootOfNumber = divisor.kind == Expr::Kind::Call && divisor.text == "sqrt" &&
                                divisor.children.size() == 1 && divisor.children[0].kind == Expr::Kind::Number;
    if (index < 2 || !isUnwritten(index) || divisor.role != "/") return;
    const size_t factorBegin = chain_.children[index].roleSpan.begin;
    // 2√3 and √2 √3 are each read as one number.
    const bool isRoot = statement_.substr(factorBegin).starts_with("√");
    if (isRootOfNumber && !isRoot) return;
    if (divisor.kind == Expr::Kind::Number && (!isRoot || statement_[factorBegin - 1] == ' ')) return;
    const size_t end = index + 1 < chain_.children.size() ? chain_.children[index + 1].roleSpan.begin : chain_.span.end;
    const std::string_view first = trimmed(Span{divisor.roleSpan.end, factorBegin}.in(statement_));
    const std::string_view second = trimmed(Span{factorBegin, end}.in(statement_));
    throw Problem{{divisor.roleSpan.begin, factorBegin + second.size()},
                  "the last factor could divide, or multiply",
                  fmt::format("write / ({0} {1}) to divide by both, or / {0} * {1} to multiply", shortened(first, 100),
                              shortened(second, 100))};
}

Span ChainReadings::spanOfOperands(size_t first, size_t last) const {
    const size_t end = last + 1 < chain_.children.size() ? chain_.children[last + 1].roleSpan.begin : chain_.span.end;
    return {statement_.find_first_not_of(' ', chain_.children[first].roleSpan.end),
            statement_.find_last_not_of(' ', end - 1) + 1};
}

/// On paper, factors side by side bind before ·, ×, \ and /, and × binds before ·. From the left, they would not fit.
void ChainReadings::checkLooseOperator(const Value& soFar, size_t index, const Value& operand) const {
    const std::string& role = chain_.children[index].role;
    const auto offerBrackets = [&](size_t first, size_t last) {
        const Span span = spanOfOperands(first, last);
        throw Problem{span, "products work from the left, so this needs brackets",
                      fmt::format("write ({})", shortened(span.in(statement_), 200))};
    };
    size_t last = index;
    while (last + 1 < chain_.children.size() && chain_.children[last + 1].roleSpan.size() == 0) ++last;
    const Type left = typeOf(soFar);
    const Type right = typeOf(operand);
    if (role == "×" && left == Type::Number && right == Type::Vector && chain_.children[index - 1].role == "·")
        offerBrackets(index - 1, last);
    const bool needsVector = (role == "·" || role == "×") && left == Type::Vector;
    const bool misfits = (needsVector && (right == Type::Number || right == Type::Matrix)) ||
                         (role == "\\" && left == Type::Matrix && right == Type::Number) ||
                         (role == "/" && right == Type::Matrix && referred<Matrix>(operand)->rows == 1);
    const auto* matrix = referred<Matrix>(operand);
    // A row such as [1 2 3] serves as a vector.
    if (misfits && last > index && !(needsVector && matrix != nullptr && matrix->rows == 1)) offerBrackets(index, last);
}

void ChainReadings::checkPercent(size_t index) const {
    const Expr& number = chain_.children[index - 1];
    const Expr& next = chain_.children[index];
    if (number.kind != Expr::Kind::Number || number.span.end != next.roleSpan.begin ||
        statement_[next.roleSpan.end] != ' ' || next.kind == Expr::Kind::Number)
        return;
    host_.warn(&number, "% gives a remainder, and not a percentage",
               fmt::format("write {}/100 for the percentage, or put a space before %", number.span.in(statement_)));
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
    if (next.role == "%") checkPercent(index);
    if (next.role == "·" || next.role == "×" || next.role == "\\" || next.role == "/")
        checkLooseOperator(soFar, index, operand);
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
