// The interpreter's matrices: literals such as [1 2; 3 4] and [A | b], and the I that takes the size of its neighbours.
#include "base/unicode.hpp"
#include "eval/conversions.hpp"
#include "eval/costs.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "eval/scoped.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// An entry of a literal as a matrix. A vector is a column. None for a value that cannot be an entry.
std::optional<Matrix> blockOf(const Value& entry) {
    if (const auto* number = std::get_if<Number>(&entry)) return Matrix(1, 1, number->value);
    if (const auto* m = referred<Matrix>(entry)) return *m;
    const auto* point = std::get_if<Point>(&entry);
    const Value value = point != nullptr ? Value(toVector(point->position)) : listAsVector(entry);
    const auto* v = std::get_if<Vector>(&value);
    if (v == nullptr) return std::nullopt;
    Matrix column(v->size(), 1);
    std::copy(v->begin(), v->end(), column.entries.begin());
    return column;
}

/// One row of a literal, whose blocks must be equally tall.
Matrix joinedSideBySide(const Expr& row, std::span<const Matrix> blocks) {
    size_t columns = 0;
    for (const Matrix& block : blocks) columns += block.columns;
    for (size_t i = 1; i < blocks.size(); ++i) {
        if (blocks[i].rows == blocks[0].rows) continue;
        throw Problem{
            row.children[i].span,
            fmt::format("this is {} high, but the entry before it is {} high", blocks[i].rows, blocks[0].rows),
            "in square brackets a space parts two columns; to multiply, put '*' between them"};
    }
    Matrix joined(blocks[0].rows, columns);
    size_t left = 0;
    for (size_t i = 0; i < blocks.size(); left += blocks[i++].columns) {
        if (row.children[i].followsBar) joined.columnsBeforeBar = left;
        for (size_t r = 0; r < joined.rows; ++r) std::copy_n(&blocks[i](r, 0), blocks[i].columns, &joined(r, left));
    }
    return joined;
}

/// How many rows a value has, if it is a matrix or a vector.
std::optional<size_t> heightOf(const Value& value) {
    if (const auto* m = referred<Matrix>(value)) return m->rows;
    if (const auto* v = std::get_if<Vector>(&value)) return v->size();
    const auto* list = referred<List>(value);
    if (list != nullptr && list->size() > 0 && list->depth() == 1 && typeOf((*list)[0]) != Type::Number)
        return heightOf((*list)[0]);
    if (list != nullptr && list->depth() == 2) return list->size();
    return typeOf(value) == Type::Point ? std::optional<size_t>(3) : std::nullopt;
}

} // namespace

bool Interpreter::needsIdentitySize(const Expr& expr) const {
    return expr.holdsIdentity && local("I") == nullptr && evaluation_.named("I") == nullptr;
}

std::optional<size_t> Interpreter::identitySizeIn(const Expr& parent, const Expr& child, const Value* before) {
    if (!needsIdentitySize(child)) return identitySize_;
    if (const auto* m = before != nullptr ? referred<Matrix>(*before) : nullptr) return m->columns;
    // The neighbours are evaluated once more, and their working is recorded only that other time.
    const Scoped<std::vector<RecordedCall>*> unexplained(working_, nullptr);
    const bool isCall = parent.kind == Expr::Kind::Call;
    for (const Expr& other : parent.children) {
        const bool isGuarded = other.role == "and" || other.role == "or";
        if (isGuarded) break;
        if (other.holdsIdentity) continue;
        const Value value = evaluate(other);
        if (isCall && !isOneOf<Type::Matrix, Type::Vector>(value)) continue;
        if (const auto height = heightOf(value)) return height;
    }
    return identitySize_;
}

Value Interpreter::identity(const Expr& name) {
    if (!identitySize_) {
        throw Problem{name.span, "nothing beside this I says how large it is",
                      "write identity(2) for 2×2, or identity(3) for 3×3"};
    }
    const auto size = static_cast<double>(*identitySize_);
    budget_.charge(costOfList(size * size));
    return share(identityMatrix(*identitySize_));
}

Value Interpreter::matrixLiteral(const Expr& expr, Derivation* derivation) {
    Matrix result;
    std::optional<Value> hole;
    bool isStackOfVectors = expr.children.size() > 1;
    for (const Expr& row : expr.children) {
        Derivation* written = nullptr;
        if (derivation != nullptr && row.children.size() <= mostRecordedOperands)
            written = &derivation->operands.emplace_back(Derivation{.kind = Expr::Kind::List, .span = row.span});
        std::vector<Matrix> blocks;
        for (const Expr& entry : row.children) {
            const Scoped sized(identitySize_, identitySizeIn(row, entry));
            const Value value = operand(entry, written);
            budget_.hold(bytesOf(value));
            budget_.spend(stepsToTraverse(value));
            isStackOfVectors = isStackOfVectors && row.children.size() == 1 && typeOf(value) == Type::Vector;
            if (typeOf(value) == Type::Undefined) hole = value;
            else if (auto block = blockOf(value)) blocks.push_back(std::move(*block));
            else
                throw Problem{entry.span, fmt::format("a matrix cannot hold {}", describeType(value)),
                              "the items of a list have commas between them"};
        }
        if (hole) continue;
        const Matrix joined = joinedSideBySide(row, blocks);
        if (result.rows > 0 && joined.columns != result.columns) {
            throw Problem{row.span,
                          fmt::format("this row is {} wide, but the first is {} wide", joined.columns, result.columns),
                          "give every row as many entries; 1 -2 is two entries, and 1 - 2 is one"};
        }
        result.rows += joined.rows;
        result.columns = joined.columns;
        result.columnsBeforeBar = std::max(result.columnsBeforeBar, joined.columnsBeforeBar);
        result.entries.insert(result.entries.end(), joined.entries.begin(), joined.entries.end());
    }
    if (hole) return *hole;
    if (isStackOfVectors) {
        std::string rows;
        for (const Expr& row : expr.children) {
            rows += rows.empty() ? "" : "; ";
            rows += row.children[0].kind == Expr::Kind::Chain ? fmt::format("({})^T", sourceOf(row))
                                                              : fmt::format("{}^T", sourceOf(row));
        }
        throw Problem{expr.span, "these vectors could be the rows of a matrix, or the parts of one long column",
                      fmt::format("write [{}] for rows; for one column, list the components", shortened(rows, 200))};
    }
    if (result.columns == 1 && result.rows > 1) return columnOf(result, 0);
    return share(std::move(result));
}

} // namespace vecscope
