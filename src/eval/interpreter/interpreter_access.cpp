// The interpreter's ways into a value: `.field` and `[index]`. Both map over lists.
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/costs.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "geometry/algebra/matrices.hpp"
#include "notation/format.hpp"
#include "value/fields.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// Taking one field computes all of them, except a simulation's paths, which are as large as the simulation.
double stepsOfField(const Value& owner, std::string_view name) {
    if (positionOf(owner)) return 2;
    const auto* run = referred<Simulation>(owner);
    if (run != nullptr && name != "paths") return 8 * static_cast<double>(run->start.size());
    return 40 + static_cast<double>(bytesOf(owner)) / 32;
}

/// None for a value that takes no index.
std::optional<size_t> indexableSize(const Value& value) {
    if (const auto* items = referred<List>(value)) return items->size();
    if (const auto* matrix = referred<Matrix>(value)) return matrix->rows;
    if (const auto* vector = std::get_if<Vector>(&value)) return vector->size();
    if (typeOf(value) == Type::Point) return 3;
    return std::nullopt;
}

} // namespace

Value Interpreter::field(const Expr& expr, const Value& owner) {
    if (const auto* undefined = std::get_if<Undefined>(&owner)) {
        const auto& origin = undefined->cause->rayOrigin;
        return origin && expr.text == "origin" ? Value(Point{*origin}) : owner;
    }
    if (const auto* items = referred<List>(owner)) {
        ListBuilder builder(items->size());
        for (size_t i = 0; i < items->size(); ++i) addWithinBudget(builder, field(expr, (*items)[i]), budget_);
        return builder.finish();
    }
    if (expr.text == "T" && isOneOf<Type::Matrix, Type::Vector>(owner)) { // As in NumPy.
        std::array<WrittenArgument, 1> given{{{owner, expr.children.data()}}};
        return callNamed("ᵀ", expr, expr.textSpan, given, nullptr);
    }
    budget_.spend(stepsOfField(owner, expr.text));
    auto value = fieldOf(owner, expr.text, mode());
    if (!value) {
        const auto names = fieldNamesOf(owner);
        throw Problem{expr.textSpan, fmt::format("{} has no field '{}'", describeType(owner), expr.text),
                      names.empty() ? "only vectors, shapes and results have fields"
                                    : suggest(expr.text, names, "it has " + listed(names))};
    }
    if (const auto* undefined = std::get_if<Undefined>(&*value))
        warn(&expr, "this is undefined: " + undefined->reason(), "");
    return std::move(*value);
}

Value Interpreter::index(const Expr& expr, Derivation* derivation) {
    std::vector<const Expr*> indexings;
    const Expr* innermost = &expr;
    for (; innermost->kind == Expr::Kind::Index; innermost = innermost->children.data())
        indexings.insert(indexings.begin(), innermost);
    Value value = operand(*innermost, derivation);
    for (size_t i = 0; i < indexings.size(); ++i) {
        const Expr& indexing = *indexings[i];
        if (const auto* matrix = referred<Matrix>(value)) {
            if (i + 1 == indexings.size()) {
                throw Problem{indexing.span, "one index of a matrix could mean a row or a column",
                              fmt::format("write row({0}, {1}) or column({0}, {1}); an entry is {0}[row][column]",
                                          shortened(sourceOf(indexing.children[0]), 20),
                                          indexing.children[1].number < 0 ? "0" : sourceOf(indexing.children[1]))};
            }
            budget_.spend(static_cast<double>(matrix->columns) / 4);
        }
        const Value position = evaluate(indexing.children[1]);
        if (typeOf(value) == Type::Matrix && typeOf(position) == Type::List && referred<Matrix>(value)->columns == 1)
            throw Problem{indexing.children[1].span, "a matrix of one column takes one row at a time",
                          "write column(M, 0)[…]"};
        value = item(indexing, value, position);
    }
    return value;
}

Value Interpreter::item(const Expr& expr, const Value& owner, const Value& position) {
    if (typeOf(owner) == Type::Undefined) return owner;
    if (typeOf(position) == Type::Undefined) return position;
    if (const auto* positions = referred<List>(position)) {
        ListBuilder builder(positions->size());
        for (size_t i = 0; i < positions->size(); ++i)
            addWithinBudget(builder, item(expr, owner, (*positions)[i]), budget_);
        return builder.finish();
    }
    const std::optional<size_t> size = indexableSize(owner);
    if (!size) {
        throw Problem{expr.children[0].span, fmt::format("{} has no items", describeType(owner)),
                      "only lists, vectors and matrices take [i]"};
    }
    const double wanted = types::isWhole(position) ? std::get<Number>(position).value : -1;
    if (wanted < 0 || wanted >= static_cast<double>(*size)) {
        throw Problem{expr.children[1].span,
                      fmt::format("{} has no item {}", describeType(owner), formatValue(position, {})),
                      *size == 0 ? "it is empty" : fmt::format("give a whole number from 0 to {}", *size - 1)};
    }
    const auto i = static_cast<size_t>(wanted);
    if (const auto* items = referred<List>(owner)) return (*items)[i];
    if (const auto* matrix = referred<Matrix>(owner)) return rowOf(*matrix, i);
    if (const auto* vector = std::get_if<Vector>(&owner)) return Number{(*vector)[i]};
    return Number{toVector(std::get<Point>(owner).position)[i]};
}

} // namespace vecscope
