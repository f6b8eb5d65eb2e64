// What the text says that a 3D vector is. A matrix does not translate a vector, which surprises whoever meant a
// position.

#include "base/unicode.hpp"
#include "eval/builtins/groups.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// B − A is a direction, but 2B − A and A + B − C may well be positions.
bool isPlainDifference(const Expr& chain) {
    const auto isChain = [](const Expr& operand) { return operand.kind == Expr::Kind::Chain; };
    return chain.children.size() == 2 && chain.children[1].role == "-" && std::ranges::none_of(chain.children, isChain);
}

/// Follows names and arithmetic back to where the vector was made, for a few steps.
Provenance originOf(const Expr* expr, const Host& host, int& stepsLeft) {
    if (expr == nullptr || --stepsLeft < 0) return Provenance::Unstated;
    switch (expr->kind) {
    case Expr::Kind::Name: return originOf(host.definitionOf(*expr), host, stepsLeft);
    case Expr::Kind::Field: return Provenance::Direction; // A field that is a position is a point.
    case Expr::Kind::List:
    case Expr::Kind::Comprehension:
    case Expr::Kind::Index:
        return expr->children.empty() ? Provenance::Unstated : originOf(expr->children.data(), host, stepsLeft);
    case Expr::Kind::Call:
        if (const auto forms = builtinsNamed(expr->text);
            !forms.empty() && forms[0]->provenance != Provenance::Unstated)
            return forms[0]->provenance;
        break;
    case Expr::Kind::Chain:
        if (isPlainDifference(*expr) || expr->children.back().role == "×") return Provenance::Direction;
        break;
    default: return Provenance::Unstated;
    }
    for (const Expr& operand : expr->children) {
        if (const Provenance origin = originOf(&operand, host, stepsLeft); origin != Provenance::Unstated)
            return origin;
    }
    return Provenance::Unstated;
}

} // namespace

void questionUntranslated(const Args& args, size_t vectorAt) {
    const Expr* source = args.owner(vectorAt);
    int stepsLeft = 30;
    const Provenance origin = originOf(source, args.host(), stepsLeft);
    if (origin == Provenance::Direction) return;
    const std::string name = source != nullptr ? shortened(args.host().sourceOf(*source), 40) : "this";
    if (origin == Provenance::Rows) {
        throw CallError{
            "the rows of a table are vectors, which a matrix does not translate",
            fmt::format("write point({0}) if they are positions, or vec3({0}) if they are directions", name), vectorAt};
    }
    args.host().warn(source, fmt::format("{} is a vector, so the matrix does not translate it", name),
                     "if it is a position, write point(…); if it is a direction, vec3(…)");
}

} // namespace vecscope
