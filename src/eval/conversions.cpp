#include "eval/conversions.hpp"

#include "eval/costs.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// No parameter tells longer vectors apart, so a short one can stand in for a long list.
constexpr size_t longestStandIn = 5;

/// As [1 2 3] is, which serves as a vector.
bool isOneRow(const Matrix& m) { return m.rows == 1 && m.columns > 1; }

const List* numberListIn(const Value& value) {
    const auto* list = referred<List>(value);
    return list != nullptr && list->isPacked() && list->itemType() == Type::Number ? list : nullptr;
}

/// A vector has at least two components.
bool isVectorInBrackets(const Value& value) {
    return numberListIn(value) != nullptr && numberListIn(value)->size() > 1;
}

/// Judged by its first row.
bool isMatrixInBrackets(const Value& value) {
    const auto* list = referred<List>(value);
    return list != nullptr && list->depth() == 2 && numberListIn((*list)[0]) != nullptr;
}

std::optional<Undefined> holeIn(const List& numbers) {
    for (size_t i = 0; numbers.hasHoles() && i < numbers.size(); ++i) {
        if (const Value item = numbers[i]; typeOf(item) == Type::Undefined) return std::get<Undefined>(item);
    }
    return std::nullopt;
}

Value matrixFromRows(const List& rows) {
    const size_t columns = numberListIn(rows[0])->size();
    Matrix matrix(rows.size(), columns);
    for (size_t i = 0; i < rows.size(); ++i) {
        const Value item = rows[i];
        if (typeOf(item) == Type::Undefined) return item;
        const List* row = numberListIn(item);
        if (row == nullptr || row->size() != columns) {
            throw CallError{
                fmt::format("this is not a matrix: row 0 has {} numbers, but row {} {}", columns, i,
                            row != nullptr ? fmt::format("has {}", row->size()) : "is " + describeType(item)),
                "give every row as many numbers"};
        }
        if (const auto hole = holeIn(*row)) return *hole;
        std::copy_n(row->numbers().begin(), columns, &matrix(i, 0));
    }
    return share(std::move(matrix));
}

} // namespace

bool isConvertible(const Value& value, const ParameterType& type) {
    if (const auto* m = referred<Matrix>(value); m != nullptr && isOneRow(*m))
        return type.accepts(Vector(std::min(m->columns, longestStandIn)));
    if (const auto* m = referred<Matrix>(value))
        return type.isList && type.use == Use::Position && (m->columns == 2 || m->columns == 3);
    if (typeOf(value) != Type::List || type.accepts(Number{})) return false;
    if (isVectorInBrackets(value)) return type.accepts(Vector(std::min(numberListIn(value)->size(), longestStandIn)));
    return isMatrixInBrackets(value) && type.accepts(share(Matrix(1, 1)));
}

bool isConvertibleBeside(const Value& value, const Value& other, const ParameterType& type) {
    const auto* others = referred<List>(other);
    const Type kind = others != nullptr && others->size() > 0 ? typeOf((*others)[0]) : typeOf(other);
    // N − λ for a square N is refused as it is for a matrix, and not taken entry by entry.
    if (typeOf(other) == Type::Number && isMatrixInBrackets(value) && type.accepts(share(Matrix(1, 1)))) {
        const List& rows = *referred<List>(value);
        return rows.size() > 1 && numberListIn(rows[0])->size() == rows.size();
    }
    if (kind == Type::Matrix) return isMatrixInBrackets(value);
    return (kind == Type::Vector || kind == Type::Point) && isVectorInBrackets(value);
}

bool isListOfThingsToMove(const Value& value) {
    const auto* list = referred<List>(value);
    return list != nullptr && list->size() > 0 && isOneOf<Type::Vector, Type::Point, Type::Shape>((*list)[0]);
}

Value listAsVector(const Value& value) {
    if (!isVectorInBrackets(value)) return value;
    const List& list = *numberListIn(value);
    if (const auto hole = holeIn(list)) return *hole;
    return Vector::generate(list.size(), [&](size_t i) { return list.numbers()[i]; });
}

Cost costOfConverting(const Value& value) {
    if (!isMatrixInBrackets(value)) return {.steps = stepsToTraverse(value)};
    const List& rows = *referred<List>(value);
    return costOfList(static_cast<double>(rows.size()), static_cast<double>(numberListIn(rows[0])->size()));
}

Value converted(const Value& value) {
    if (isMatrixInBrackets(value)) return matrixFromRows(*referred<List>(value));
    const auto* m = referred<Matrix>(value);
    if (m == nullptr) return listAsVector(value);
    if (isOneRow(*m)) return rowOf(*m, 0);
    ListBuilder rows(m->rows);
    for (size_t i = 0; i < m->rows; ++i) rows.add(rowOf(*m, i));
    return rows.finish();
}

} // namespace vecscope
