#include "eval/interpreter/foreign_calls.hpp"

#include "base/unicode.hpp"
#include "eval/interpreter/foreign_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace vecscope {
namespace {

using GivenArguments = std::span<const WrittenArgument>;

/// A spelling from elsewhere, which finds a built-in that does not take these arguments.
struct ForeignCall {
    std::string_view spelling;
    size_t argumentCount;
    bool (*applies)(GivenArguments);
    std::string_view message;
    std::string_view own; ///< As rewrittenCall() takes it.
};

bool startsWithVector(GivenArguments given) { return isOneOf<Type::Vector, Type::Point>(given[0].value); }

bool startsWithMatrix(GivenArguments given) { return typeOf(given[0].value) == Type::Matrix; }

bool hasPositionSecond(GivenArguments given) { return positionOf(given[1].value).has_value(); }

bool movesSomething(GivenArguments given) { return !startsWithMatrix(given) && hasPositionSecond(given); }

bool isOfTwoVectors(GivenArguments given) { return startsWithVector(given) && hasPositionSecond(given); }

constexpr auto foreignCalls = std::to_array<ForeignCall>({
    {"Translate", 2, isOfTwoVectors, "translate makes a matrix", "(#1 + #2)"},
    {"Translate", 2, movesSomething, "translate makes a matrix", "(translate($2) * #1)"},
    {"norm", 2, startsWithMatrix, "norm takes one argument",
     "svd($1).s[0] for the 2-norm, or sqrt(trace(#1^T #1)) for Frobenius's"},
    {"norm", 2, startsWithVector, "norm takes one argument, and is the 2-norm",
     "norm($1) for the 2-norm; the 1-norm is the sum of the components of abs($1)"},
});

} // namespace

void refuseForeignCall(const Host& host, const Expr& call, std::span<const WrittenArgument> given) {
    for (const ForeignCall& row : foreignCalls) {
        if (row.argumentCount != given.size() || row.spelling != call.text) continue;
        if (!std::ranges::all_of(call.children, &std::string::empty, &Expr::role) || !row.applies(given)) continue;
        const auto sourceOf = [&](const Expr& argument) { return shortened(host.sourceOf(argument), 200); };
        throw Problem{call.span, std::string(row.message), "write " + rewrittenCall(row.own, call, sourceOf)};
    }
}

void refuseEntrywiseOperator(const Host& host, std::string_view typed, Span place,
                             std::span<const WrittenArgument> given) {
    const bool isPower = typed == "**";
    if (!isPower && typed != "*") return;
    const auto isMatrix = [](const WrittenArgument& operand) { return typeOf(operand.value) == Type::Matrix; };
    const auto isArray = [](const WrittenArgument& operand) {
        return isOneOf<Type::Matrix, Type::Vector>(operand.value);
    };
    const auto isFromNumPy = [&](const WrittenArgument& operand) {
        const Expr* written = throughNames(host, operand.source);
        return written != nullptr && written->fromNumPy;
    };
    const auto arrays = isPower ? given.first(1) : given;
    if (std::ranges::none_of(arrays, isMatrix) || !std::ranges::all_of(arrays, isArray) ||
        std::ranges::none_of(arrays, isFromNumPy))
        return;
    throw Problem{place, fmt::format("NumPy's {} works entry by entry, and no operator here does", typed),
                  isPower ? "write ^ for the power of the matrix" : "write @ for the matrix product"};
}

} // namespace vecscope
