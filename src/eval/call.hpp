#pragma once

#include "eval/builtin.hpp"

namespace vecscope {

/// An argument as it was written.
struct Given {
    Value value;
    const Expr* source = nullptr;
    std::string_view name;                ///< Empty unless it is a named one.
    const Parameter* parameter = nullptr; ///< Set by the call: what it was taken for.
    bool isConverted = false; ///< Set by the call, which has replaced a list by the vector or matrix it stands for.
};

/// The steps of one call, or of one item of a mapped call.
struct CallSteps {
    std::vector<Step> steps;
    std::vector<const Expr*> arguments; ///< By parameter; null for a default, and for an item of a list.
    std::vector<const Expr*> owners;    ///< The same, but with the lists.
    std::optional<size_t> item;
};

struct CallResult {
    Value value;
    std::optional<Undefined> newlyUndefined; ///< Arose here, and was not passed on from an argument.
    std::optional<size_t> undefinedItem;
};

/// Picks the form that fits the arguments and calls it, item by item where lists stand for single values.
/// Throws CallError, whose argument counts in `given`. Steps are recorded if `working` is not null.
CallResult callBuiltin(Host& host, std::span<const Builtin* const> forms, std::span<Given> given,
                       std::vector<CallSteps>* working);

/// The value as the number mode would hold it. Throws ArithmeticFault.
[[nodiscard]] Value storedValue(Value value, NumberMode mode);

/// Adds an item within the limits.
void addWithinBudget(ListBuilder& builder, const Value& item, Budget& budget);

} // namespace vecscope
