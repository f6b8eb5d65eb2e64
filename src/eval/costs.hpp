#pragma once

#include "eval/builtin.hpp"

/// What work costs, in the budget's steps of about ten nanoseconds.
///
/// A built-in does not charge for itself: the call does, from the built-in's row. A row with no `cost` pays in
/// proportion to the sizes of its arguments and its result, which is right for whatever passes over them once.
namespace vecscope {

/// Of one pass over a text, a vector, a matrix or a list. Any other value is small enough to cost nothing.
[[nodiscard]] double stepsToTraverse(const Value& value);

[[nodiscard]] Cost costBeforeCall(const Builtin& form, const Args& args);
[[nodiscard]] Cost costAfterCall(const Builtin& form, const Args& args, const Value& result);

/// Of making a packed list, or a matrix, with this many numbers an item.
[[nodiscard]] Cost costOfList(double items, double width = 1);

/// For a row that reads only a little of a large argument.
inline Cost constantCost(const Args& /*args*/) { return {}; }

/// For a row that works through the list in its first argument.
template <int Steps> Cost costPerItem(const Args& args) {
    return {.steps = Steps * static_cast<double>(args.list(0).size())};
}

/// Adds an item to a list that is built item by item, and charges for that.
void addWithinBudget(ListBuilder& builder, const Value& item, Budget& budget);

} // namespace vecscope
