#include "eval/costs.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

constexpr double bytesPerStep = 32;

} // namespace

double stepsToTraverse(const Value& value) {
    if (!isOneOf<Type::Text, Type::Vector, Type::Matrix, Type::List>(value)) return 0;
    return static_cast<double>(bytesOf(value)) / bytesPerStep;
}

Cost costBeforeCall(const Builtin& form, const Args& args) {
    if (form.cost != nullptr) return form.cost(args);
    Cost cost;
    for (size_t i = 0; i < args.size(); ++i) cost.steps += args.has(i) ? stepsToTraverse(args[i]) : 0;
    return cost;
}

Cost costAfterCall(const Builtin& form, const Args& args, const Value& result) {
    if (form.costAfter != nullptr) return form.costAfter(args, result);
    if (form.cost != nullptr) return {};
    const List* list = referred<List>(result);
    return {.steps = stepsToTraverse(result), .items = list != nullptr ? static_cast<double>(list->size()) : 0};
}

Cost costOfList(double items, double width) {
    constexpr double numbersPerStep = 3;
    return {.steps = items * width / numbersPerStep, .items = items, .bytes = items * width * sizeof(double)};
}

void addWithinBudget(ListBuilder& builder, const Value& item, Budget& budget) {
    if (const auto* inner = referred<List>(item); inner != nullptr && inner->depth() >= deepestNesting) {
        throw LimitReached{fmt::format("lists are nested more than {} deep, which is the limit", deepestNesting),
                           "use one flat list"};
    }
    const auto bytesBefore = static_cast<double>(builder.bytes());
    builder.add(item);
    const auto bytes = static_cast<double>(builder.bytes());
    const double added = std::max(bytes - bytesBefore, 0.0);
    // An item that cannot be packed is moved again each time the list grows, and growing needs spare room.
    const double steps = (added >= sizeof(Value) ? 10 : 1) + std::floor(added / bytesPerStep);
    budget.charge({.steps = steps, .items = static_cast<double>(builder.size()), .bytes = 1.5 * bytes});
}

} // namespace vecscope
