#pragma once

#include "eval/builtin.hpp"

#include <limits>

/// Matching the arguments of a call to the parameters of a built-in's forms, and saying why they do not match.
namespace vecscope {

struct WrittenArgument {
    Value value;
    const Expr* source = nullptr;
    std::string_view name; ///< Empty unless it is a named argument.

    // The call sets these.
    const Parameter* parameter = nullptr; ///< What it was taken for.
    size_t slot = 0;                      ///< Its place in the order of the parameters.
    bool isConverted = false;             ///< `value` was a list, and is now the vector or matrix that it stood for.
};

/// One value for each written argument. VecN keeps short arrays on the stack: a call in a comprehension may run
/// millions of times.
using ArgumentValues = VecN<const Value*>;

/// A form whose parameters the arguments fill, whatever their types.
struct Binding {
    static constexpr size_t notGiven = std::numeric_limits<size_t>::max();

    const Builtin* form = nullptr;
    VecN<size_t> givenFor; ///< For each slot, the index of its written argument. A variadic form has extra slots.

    [[nodiscard]] const Parameter& parameter(size_t slot) const {
        return form->parameters[std::min(slot, form->parameters.size() - 1)];
    }

    /// The first slot that does not accept its value, or the count of slots if all do. Undefined fits anywhere.
    [[nodiscard]] size_t firstMisfit(const ArgumentValues& values) const;
    [[nodiscard]] bool accepts(const ArgumentValues& values) const { return firstMisfit(values) == givenFor.size(); }
};

/// The forms that the arguments fill, by position and by name. Throws CallError if there is none.
[[nodiscard]] std::vector<Binding> bindingsOf(std::span<const Builtin* const> forms,
                                              std::span<const WrittenArgument> given);

/// For values that none of the bindings accepts. `areItems` says that the call is mapping over lists.
[[nodiscard]] CallError typeError(std::span<const Builtin* const> forms, std::span<const Binding> bindings,
                                  const ArgumentValues& values, bool areItems);

} // namespace vecscope
