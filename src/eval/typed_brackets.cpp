#include "eval/typed_brackets.hpp"

#include <algorithm>

namespace vecscope {

TypedBrackets bracketsOf(const Host& host, const Expr* expr) {
    expr = throughNames(host, expr);
    if (expr == nullptr) return TypedBrackets::None;
    if (expr->kind == Expr::Kind::Call && expr->text == "ᵀ") {
        const Expr* turned = throughNames(host, expr->children.data());
        if (turned == nullptr || !turned->isMatrixLiteral) return TypedBrackets::None;
        return turned->children.size() == 1 ? TypedBrackets::Column : TypedBrackets::Rows;
    }
    if (expr->kind == Expr::Kind::Tuple && expr->text == "[") return TypedBrackets::Column;
    if (expr->kind != Expr::Kind::List || expr->children.empty()) return TypedBrackets::None;
    if (!expr->isMatrixLiteral)
        return expr->children[0].kind == Expr::Kind::List ? TypedBrackets::None : TypedBrackets::CommaList;
    const auto isOneEntry = [](const Expr& row) { return row.children.size() == 1; };
    return std::ranges::all_of(expr->children, isOneEntry) ? TypedBrackets::Column : TypedBrackets::Rows;
}

} // namespace vecscope
