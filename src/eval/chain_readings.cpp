#include "eval/chain_readings.hpp"

#include <utility>

namespace vecscope {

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
