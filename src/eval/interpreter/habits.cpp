#include "eval/interpreter/habits.hpp"

#include "eval/formulas/formula_scene.hpp"
#include "eval/typed_brackets.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

bool isListOfNumbers(const Value& value) {
    const auto* list = referred<List>(value);
    return list != nullptr && list->size() > 1 && typeOf((*list)[0]) == Type::Number;
}

void questionOneOperand(std::string_view function, const Expr& call, const WrittenArgument& operand, Host& host) {
    // A book's x^T A x takes a named x as a column, which is right.
    const bool isAsInBook = operand.source != nullptr && operand.source->kind != Expr::Kind::List;
    if (function == "ᵀ" && isListOfNumbers(operand.value) && !(isAsInBook && host.sourceOf(call).ends_with('T')) &&
        !(isAsInBook && host.sourceOf(call).ends_with("ᵀ"))) {
        host.warn(&call, "a list with commas counts as a column, so its transpose is a row",
                  "write a row without commas, as in [1 2], and a column as (1, 2)");
    }
    if (function == "sqrt" && typeOf(operand.value) == Type::Vector && host.sourceOf(call).starts_with("√"))
        host.warn(&call, "this takes the root of each component", "put brackets round a dot product, as in √(u · u)");
    if (function == "Length" && operand.source != nullptr && host.sourceOf(*operand.source).starts_with('{'))
        host.warn(&call, "this is the length of a vector, where GeoGebra counts the items of a list",
                  "write count([1, 2, 3]) to count, or length((1, 2, 3)) for a vector");
    const auto* number = std::get_if<Number>(&operand.value);
    if (function == "round" && call.fromNumPy && number != nullptr && std::abs(std::fmod(number->value, 2)) == 0.5)
        host.warn(&call, "this rounds a half away from 0, where NumPy takes the even number",
                  "write round(x) without np., or floor or ceil to choose");
}

void questionTwoOperands(std::string_view function, const Expr& call, std::span<const WrittenArgument> given,
                         Host& host) {
    const bool isSecondVector = typeOf(given[1].value) == Type::Vector;
    const auto isListBesideColumn = [&](const WrittenArgument& list, const WrittenArgument& column) {
        return isListOfNumbers(list.value) && typeOf(column.value) == Type::Vector &&
               bracketsOf(host, list.source) == TypedBrackets::CommaList &&
               bracketsOf(host, column.source) == TypedBrackets::Column;
    };
    if (function == "*" && (isListBesideColumn(given[0], given[1]) || isListBesideColumn(given[1], given[0])))
        host.warn(&call, "a list with commas is no row, so this gives a multiple for each of its numbers",
                  "write a row without commas, as in [1 2]");
    if (function == "Ray" && isSecondVector && given[1].name.empty())
        host.warn(&call, "this takes a direction, where GeoGebra takes a second point",
                  "write ray(A, B - A) for the ray from A through B, or ray(A, v) for a direction");
    if ((function == "Reflect" || function == "Mirror") && positionOf(given[1].value))
        host.warn(&call, "this takes the normal of a mirror, where GeoGebra takes a point",
                  "write 2B - A to reflect A in the point B, or reflect(a, span(v)) for the line along v");
    if (function == "diag" && typeOf(given[1].value) == Type::Number &&
        bracketsOf(host, given[0].source) != TypedBrackets::None)
        host.warn(&call, "the last number is one more entry of the main diagonal, and chooses no other diagonal",
                  "write the matrix out, as in [0 1; 0 0]");

    if (typeOf(given[0].value) != Type::Shape || typeOf(given[1].value) != Type::Shape) return;
    const Expr* first = throughNames(host, given[0].source);
    const Expr* second = throughNames(host, given[1].source);
    if (first == nullptr || second == nullptr || first->kind != Expr::Kind::Equation ||
        second->kind != Expr::Kind::Equation || mentions(*first, "z") == mentions(*second, "z"))
        return;
    host.warn(given[mentions(*first, "z") ? 1 : 0].source,
              "this equation has no z, so it is a line or a curve in the plane z = 0",
              "add + 0z to one of its sides for a plane or a surface");
}

} // namespace

void questionHabits(std::string_view function, const Expr& call, std::span<const WrittenArgument> given, Host& host) {
    if (given.size() == 1) questionOneOperand(function, call, given[0], host);
    if (given.size() == 2) questionTwoOperands(function, call, given, host);
    if (function == "Cone" && given.size() == 3 && given[0].name.empty())
        host.warn(&call, "this takes the apex first, where GeoGebra takes it second", "write cone(apex, base, radius)");
}

} // namespace vecscope
