#pragma once

#include "eval/interpreter/binding.hpp"

namespace vecscope {

/// The steps of one call, or of one item of a mapped call.
struct CallSteps {
    std::vector<Step> steps;
    std::vector<const Expr*> arguments; ///< By parameter; null for a default, and for an item of a list.
    std::vector<const Expr*> owners;    ///< The same, but with the lists.
    std::optional<size_t> item;
    const Builtin* form = nullptr;
    std::vector<Value> values = {}; ///< For a form with a `working`: the arguments, and last the result.
};

struct CallResult {
    Value value;
    const Builtin* form = nullptr; ///< The one that was called last. Null if the call mapped over empty lists.
    std::optional<Undefined> newlyUndefined; ///< Arose here, and was not passed on from an argument.
    std::optional<size_t> undefinedItem;
};

/// Picks the form that fits the arguments and calls it, item by item where lists stand for single values.
/// Throws CallError, whose argument counts in `given`. Steps are recorded if `working` is not null.
CallResult callBuiltin(Host& host, std::span<const Builtin* const> forms, std::span<WrittenArgument> given,
                       std::vector<CallSteps>* working);

} // namespace vecscope
