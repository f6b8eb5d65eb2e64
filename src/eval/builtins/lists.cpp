#include "eval/builtins/groups.hpp"
#include "eval/builtins/packed.hpp"
#include "eval/interpreter/call.hpp"
#include "eval/split_mix.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace vecscope {
namespace {

Value counted(double first, size_t count) {
    Doubles numbers(count);
    for (size_t i = 0; i < count; ++i) numbers[i] = first + static_cast<double>(i);
    return share(List(Type::Number, 1, std::move(numbers)));
}

/// For range(first, end). An infinite `first` gives no list at all.
double lengthOfRange(const Args& args) {
    return std::isfinite(args.number(0)) ? std::max(args.number(1) - args.number(0), 0.0) : 0;
}

Cost linspaceCost(const Args& args) {
    const size_t width = typeOf(args[0]) == Type::Number ? 1 : std::max(args.vector(0).size(), args.vector(1).size());
    return costOfList(args.length(2), static_cast<double>(width));
}

Value linspace(const Args& args) {
    const size_t count = args.count(2);
    const bool ofNumbers = typeOf(args[0]) == Type::Number;
    const auto [from, to] = ofNumbers ? std::pair(Vector{args.number(0)}, Vector{args.number(1)}) : args.vectors(0, 1);
    Doubles numbers(count * from.size());
    for (size_t i = 0; i < numbers.size(); ++i) {
        const size_t item = i / from.size();
        const size_t k = i % from.size();
        if (!std::isfinite(to[k] - from[k])) return Undefined("an end is infinite");
        // The ends are copied, so that they are exact.
        if (item == 0) numbers[i] = from[k];
        else if (item + 1 == count) numbers[i] = to[k];
        else numbers[i] = from[k] + (to[k] - from[k]) * static_cast<double>(item) / static_cast<double>(count - 1);
    }
    return share(List(typeOf(args[0]), from.size(), std::move(numbers)));
}

Value randomVectors(const Args& args) {
    const size_t count = args.count(0);
    const std::uint64_t stream = scrambled(std::bit_cast<std::uint64_t>(args.number(1) + 0.0) + goldenGamma);
    Doubles numbers(count * 3);
    for (size_t i = 0; i < numbers.size(); ++i)
        numbers[i] =
            static_cast<double>(static_cast<std::int64_t>(scrambled(stream + i * goldenGamma)) >> 11) * 0x1p-52;
    return share(List(Type::Vector, 3, std::move(numbers)));
}

Value packedSum(const List& list) {
    Vector total(list.width());
    // Blocks keep the running sums small, which loses fewer digits, and in registers.
    constexpr size_t block = 1024;
    for (size_t begin = 0; begin < list.size(); begin += block) {
        const size_t end = std::min(begin + block, list.size());
        for (size_t k = 0; k < list.width(); ++k) {
            double part = 0;
            for (size_t i = begin; i < end; ++i) part += list.numbers()[i * list.width() + k];
            total[k] += part;
        }
    }
    if (list.itemType() == Type::Point) return Point{toVec3(total)};
    return vectorOrNumber(total);
}

Value applyOperator(const Args& args, std::string_view name, Value a, Value b) {
    std::array<WrittenArgument, 2> operands{{{std::move(a)}, {std::move(b)}}};
    try {
        return callBuiltin(args.host(), builtinsNamed(name), operands, nullptr).value;
    } catch (CallError& error) {
        error.argument = 0;
        throw;
    }
}

Value sum(const Args& args) {
    const List& list = args.list(0);

    if (list.isPacked() && !list.hasHoles() && (args.mode() == NumberMode::Float64 || list.itemType() == Type::Truth))
        return packedSum(list);
    Value total = Number{0};
    for (size_t i = 0; i < list.size(); ++i) {
        const Value item = list[i];
        const auto* truth = std::get_if<bool>(&item);
        // The first item starts the sum where 0 cannot be added to it.
        if (i == 0 && isOneOf<Type::Matrix, Type::Quaternion>(item)) total = item;
        else total = applyOperator(args, "+", total, truth != nullptr ? Number{*truth ? 1.0 : 0.0} : item);
    }
    return total;
}

Builtin quantifier(std::string_view name, std::string_view summary, std::string_view example, bool decisive) {
    return {.name = name,
            .parameters = {{"list", types::list}},
            .summary = summary,
            .example = example,
            .eval = [=](const Args& args) -> Value {
                const List& list = args.list(0);

                for (size_t i = 0; i < list.size(); ++i) {
                    const Value item = list[i];
                    if (typeOf(item) == Type::Undefined) return item;
                    if (typeOf(item) != Type::Truth)
                        Args::fail(0, fmt::format("item {} is {}, not true or false", i, describeType(item)),
                                   "compare the items, as in all(xs > 0)");
                    if (std::get<bool>(item) == decisive) return decisive;
                }
                return !decisive;
            },
            .cost = costPerItem<1>};
}

} // namespace

std::vector<Builtin> listBuiltins() {
    return {
        {.name = "range",
         .parameters = {{"n", types::whole}},
         .summary = "0, 1, …, n − 1.",
         .example = "range(4)",
         .eval = [](const Args& args) { return counted(0, args.count(0)); },
         .cost = [](const Args& args) { return costOfList(args.length(0)); }},
        {.name = "range",
         .parameters = {{"first", types::whole}, {"end", types::whole}},
         .summary = "first, …, end − 1.",
         .example = "range(-1, 2)",
         .eval = [](const Args& args) -> Value {
             if (!std::isfinite(args.number(0))) return args.undefined(0, "is infinite");
             return counted(args.number(0), static_cast<size_t>(lengthOfRange(args)));
         },
         .cost = [](const Args& args) { return costOfList(lengthOfRange(args)); }},
        {.name = "linspace",
         .parameters = {{"a", types::number}, {"b", types::number}, {"n", types::whole}},
         .summary = "n numbers, vectors or points from a to b, with both ends.",
         .example = "linspace(0, 1, 3)",
         .eval = linspace,
         .cost = linspaceCost},
        {.name = "linspace",
         .parameters = {{"a", types::vector}, {"b", types::vector}, {"n", types::whole}},
         .eval = linspace,
         .cost = linspaceCost},
        {.name = "random_vectors",
         .parameters = {{"n", types::whole}, {"seed", types::number, Number{0}}},
         .summary = "n vectors, uniform in [−1, 1]³ and the same for the same seed.",
         .example = "random_vectors(2, 7)",
         .eval = randomVectors,
         .cost = [](const Args& args) { return costOfList(args.length(0), 3); }},
        {.name = "count",
         .parameters = {{"list", types::list}},
         .summary = "How many items it has.",
         .example = "count(range(5))",
         .eval = [](const Args& args) { return Number{static_cast<double>(args.list(0).size())}; },
         .cost = constantCost},
        {"sum", {{"list", types::list}}, "The items added up. True counts as 1.", "sum([(1, 0), (0, 2)])", sum},
        {"mean",
         {{"list", types::list}},
         "The sum over the count.",
         "mean([1, 2, 6])",
         [](const Args& args) -> Value {
             if (args.list(0).size() == 0) return args.undefined(0, "is empty");
             return applyOperator(args, "/", sum(args), Number{static_cast<double>(args.list(0).size())});
         }},
        quantifier("all", "Whether every item is true.", "all(range(3) < 5)", false),
        quantifier("any", "Whether some item is true.", "any(range(3) > 5)", true),
    };
}

} // namespace vecscope
