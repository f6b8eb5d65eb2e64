// How the operations of the language become instructions. A function of numbers has its own instruction. An operation
// on vectors and matrices that is linear, in all its operands together or in each alone, is not written out a second
// time here: the built-in itself is run on unit vectors, and its answers are the coefficients.
#include "eval/formulas/term.hpp"

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

constexpr size_t mostProbes = 600;

enum class CallRule {
    Instruction, ///< Component by component, and from the left if there are more than two operands.
    Reversed,    ///< The same with the two operands swapped.
    Sum,         ///< Linear in all operands together.
    Product,     ///< Linear in each operand alone.
    Determinant, ///< Linear in each row alone.
    FirstOnly,   ///< Linear in its first operand, if no other varies.
    Length,
    Distance,
    Normalize,
    Lerp,
    Clamp,
    Ceil,
    Round,
    Fract,
    Remainder,
    Not,
    And,
    Or,
};

struct RuleRow {
    std::string_view name;
    CallRule rule;
    Op op = Op::Constant; ///< Of a sum or a product, the instruction for two numbers.
};

constexpr auto callRules = std::to_array<RuleRow>({
    {"+", CallRule::Sum, Op::Add},
    {"-", CallRule::Sum, Op::Subtract},
    {"*", CallRule::Product, Op::Multiply},
    {"/", CallRule::Instruction, Op::Divide},
    {"^", CallRule::Instruction, Op::Power},
    {"sqrt", CallRule::Instruction, Op::Sqrt},
    {"abs", CallRule::Instruction, Op::Abs},
    {"sign", CallRule::Instruction, Op::Sign},
    {"floor", CallRule::Instruction, Op::Floor},
    {"sin", CallRule::Instruction, Op::Sin},
    {"cos", CallRule::Instruction, Op::Cos},
    {"tan", CallRule::Instruction, Op::Tan},
    {"asin", CallRule::Instruction, Op::Asin},
    {"acos", CallRule::Instruction, Op::Acos},
    {"atan", CallRule::Instruction, Op::Atan},
    {"atan2", CallRule::Instruction, Op::Atan2},
    {"exp", CallRule::Instruction, Op::Exp},
    {"log", CallRule::Instruction, Op::Log},
    {"min", CallRule::Instruction, Op::Min},
    {"max", CallRule::Instruction, Op::Max},
    {"<", CallRule::Instruction, Op::Less},
    {"<=", CallRule::Instruction, Op::AtMost},
    {">", CallRule::Reversed, Op::Less},
    {">=", CallRule::Reversed, Op::AtMost},
    {"point", CallRule::Sum},
    {"vec2", CallRule::Sum},
    {"vec3", CallRule::Sum},
    {"vec4", CallRule::Sum},
    {"columns", CallRule::Sum},
    {"rows", CallRule::Sum},
    {"sum", CallRule::Sum},
    {"mean", CallRule::Sum},
    {"transpose", CallRule::Sum},
    {"ᵀ", CallRule::Sum},
    {"trace", CallRule::Sum},
    {"°", CallRule::Sum},
    {"radians", CallRule::Sum},
    {"degrees", CallRule::Sum},
    {"dot", CallRule::Product},
    {"cross", CallRule::Product},
    {"triple", CallRule::Product},
    {"det", CallRule::Determinant},
    {"project", CallRule::FirstOnly},
    {"reject", CallRule::FirstOnly},
    {"reflect", CallRule::FirstOnly},
    {"row", CallRule::FirstOnly},
    {"column", CallRule::FirstOnly},
    {"length", CallRule::Length},
    {"norm", CallRule::Length},
    {"|…|", CallRule::Length},
    {"‖…‖", CallRule::Length},
    {"distance", CallRule::Distance},
    {"normalize", CallRule::Normalize},
    {"lerp", CallRule::Lerp},
    {"clamp", CallRule::Clamp},
    {"ceil", CallRule::Ceil},
    {"round", CallRule::Round},
    {"fract", CallRule::Fract},
    {"%", CallRule::Remainder},
    {"not", CallRule::Not},
    {"and", CallRule::And},
    {"or", CallRule::Or},
});

void require(bool isCompilable) {
    if (!isCompilable) throw NotCompiled();
}

bool isArrowTerm(const Term& term) { return isOneOf<Type::Vector, Type::Point>(term.value); }
bool isNumberTerm(const Term& term) { return typeOf(term.value) == Type::Number; }

/// Runs an operation with chosen numbers in some of its operands.
class Prober {
public:
    /// A number of an operand.
    struct Place {
        size_t operand, index;
        Slot slot;
    };

    Prober(TapeBuilder& builder, const VaryingCall& call)
        : builder_(builder), call_(call), numbers_(call.operands.size()) {}

    /// Sets these numbers of an operand to 0, and gives their places.
    std::vector<Place> open(size_t operand, size_t first = 0, size_t count = std::numeric_limits<size_t>::max()) {
        const std::vector<Slot> slots = slotsOf(builder_, call_.operands[operand]);
        if (numbers_[operand].empty()) {
            for (const Slot slot : slots)
                numbers_[operand].push_back(builder_.isConstant(slot) ? builder_.valueOf(slot) : 0);
        }
        std::vector<Place> places;
        for (size_t i = first; i < slots.size() && i - first < count; ++i) {
            numbers_[operand][i] = 0;
            places.push_back({operand, i, slots[i]});
        }
        return places;
    }

    /// For an operation that is linear in each group of places alone. One group may also bring an offset, as a point
    /// does under a translation.
    Term expand(const std::vector<std::vector<Place>>& groups) {
        double probes = 1;
        for (const auto& group : groups) probes *= static_cast<double>(group.size());
        require(probes <= mostProbes);
        Term result{run()};
        offset_ = numbersOf(result.value);
        require(!offset_.empty() &&
                (groups.size() == 1 || std::ranges::all_of(offset_, [](double x) { return x == 0; })));
        result.parts.assign(offset_.size(), builder_.constant(0));
        addTerms(groups, builder_.constant(1), result.parts);
        for (size_t i = 0; i < offset_.size(); ++i)
            result.parts[i] = builder_.plusMultiple(result.parts[i], offset_[i], builder_.constant(1));
        return result;
    }

private:
    static std::vector<double> numbersOf(const Value& value) {
        auto numbers = numbersIn(value);
        require(numbers && numbers->size() <= mostProbes);
        return std::move(*numbers);
    }

    [[nodiscard]] Value run() const {
        std::vector<Value> values;
        for (size_t i = 0; i < numbers_.size(); ++i)
            values.push_back(numbers_[i].empty() ? call_.operands[i].value
                                                 : withNumbers(call_.operands[i].value, numbers_[i]));
        return call_.run(values);
    }

    void addTerms(std::span<const std::vector<Place>> groups, Slot product, std::vector<Slot>& sums) {
        if (builder_.isConstant(product) && builder_.valueOf(product) == 0) return;
        if (groups.empty()) {
            const std::vector<double> image = numbersOf(run());
            require(image.size() == sums.size());
            // A constant factor joins the coefficient, so that x + (−2) reads x − 2.
            const bool isNumber = builder_.isConstant(product);
            const double factor = isNumber ? builder_.valueOf(product) : 1;
            if (isNumber) product = builder_.constant(1);
            for (size_t i = 0; i < sums.size(); ++i) {
                if (image[i] != offset_[i])
                    sums[i] = builder_.plusMultiple(sums[i], (image[i] - offset_[i]) * factor, product);
            }
            return;
        }
        for (const Place& place : groups[0]) {
            numbers_[place.operand][place.index] = 1;
            addTerms(groups.subspan(1), builder_.apply(Op::Multiply, product, place.slot), sums);
            numbers_[place.operand][place.index] = 0;
        }
    }

    TapeBuilder& builder_;
    const VaryingCall& call_;
    std::vector<std::vector<double>> numbers_; ///< Empty for an operand that is passed as it is.
    std::vector<double> offset_;
};

Term compiledProduct(TapeBuilder& builder, const VaryingCall& call) {
    Prober prober(builder, call);
    std::vector<std::vector<Prober::Place>> groups;
    for (size_t i = 0; i < call.operands.size(); ++i) {
        if (call.operands[i].varies()) groups.push_back(prober.open(i));
    }
    return prober.expand(groups);
}

Term compiledDeterminant(TapeBuilder& builder, const VaryingCall& call) {
    const auto* matrix = referred<Matrix>(call.operands[0].value);
    require(matrix != nullptr);
    Prober prober(builder, call);
    std::vector<std::vector<Prober::Place>> rows;
    for (size_t first = 0; first < matrix->entries.size(); first += matrix->columns) {
        const auto row = std::span(call.operands[0].parts).subspan(first, matrix->columns);
        if (!std::ranges::all_of(row, [&](Slot slot) { return builder.isConstant(slot); }))
            rows.push_back(prober.open(0, first, matrix->columns));
    }
    return prober.expand(rows);
}

/// Applies f to the operands' numbers, one component at a time, with single numbers repeated to fit.
Term byComponents(TapeBuilder& builder, std::span<const Term> operands,
                  const std::function<Slot(std::span<const Slot>)>& f) {
    const auto widest = std::ranges::find_if_not(operands, isNumberTerm);
    Term result{(widest != operands.end() ? *widest : operands[0]).value};
    std::vector<std::vector<Slot>> all;
    for (const Term& operand : operands) all.push_back(slotsOf(builder, operand));
    const size_t width = all[widest != operands.end() ? static_cast<size_t>(widest - operands.begin()) : 0].size();
    for (size_t k = 0; k < width; ++k) {
        std::vector<Slot> components;
        for (size_t i = 0; i < all.size(); ++i) {
            require(isNumberTerm(operands[i]) ||
                    (typeOf(operands[i].value) == typeOf(result.value) && all[i].size() == width));
            components.push_back(all[i][isNumberTerm(operands[i]) ? 0 : k]);
        }
        result.parts.push_back(f(components));
    }
    return result;
}

/// As in a course, a negative number has an odd root, so x^(2/3) is defined on both sides of 0.
Slot realPower(TapeBuilder& builder, Slot base, Slot exponent) {
    constexpr int highestRoot = 15;
    const double power = builder.isConstant(exponent) ? builder.valueOf(exponent) : 0;
    for (int root = 3; root <= highestRoot && power != std::floor(power); root += 2) {
        const double numerator = std::round(power * root);
        if (numerator / root != power) continue;
        const Slot size = builder.apply(Op::Power, builder.apply(Op::Abs, base), exponent);
        return std::fmod(numerator, 2) == 0 ? size : builder.apply(Op::Multiply, builder.apply(Op::Sign, base), size);
    }
    return builder.apply(Op::Power, base, exponent);
}

Term compiledInstruction(TapeBuilder& builder, std::span<const Term> operands, Op op, bool isReversed) {
    if (op == Op::Atan && operands.size() == 2) op = Op::Atan2;
    const bool takesMany = op == Op::Min || op == Op::Max;
    require(takesMany ? operands.size() > 1 : operands.size() == static_cast<size_t>(operandCount(op)));
    require(op == Op::Divide ? isNumberTerm(operands[1])
                             : std::ranges::none_of(operands, isOneOf<Type::Matrix>, &Term::value));
    Term result = byComponents(builder, operands, [&](std::span<const Slot> x) {
        if (x.size() == 1) return builder.apply(op, x[0]);
        if (op == Op::Power) return realPower(builder, x[0], x[1]);
        if (isReversed) return builder.apply(op, x[1], x[0]);
        Slot soFar = x[0];
        for (const Slot next : x.subspan(1)) soFar = builder.apply(op, soFar, next);
        return soFar;
    });
    if (op == Op::Less || op == Op::AtMost) result.value = true;
    return result;
}

Slot lengthOfSlots(TapeBuilder& builder, std::span<const Slot> v) {
    return v.size() == 1 ? builder.apply(Op::Abs, v[0]) : builder.apply(Op::Sqrt, builder.sumOfSquares(v));
}

Term compiledMetric(TapeBuilder& builder, std::span<const Term> operands, CallRule rule) {
    require(operands.size() == (rule == CallRule::Distance ? 2 : 1));
    require(std::ranges::all_of(operands, isArrowTerm) || std::ranges::all_of(operands, isNumberTerm));
    std::vector<Slot> v = slotsOf(builder, operands[0]);
    if (rule == CallRule::Distance) {
        const std::vector<Slot> to = slotsOf(builder, operands[1]);
        v.resize(std::max(v.size(), to.size()), builder.constant(0));
        for (size_t i = 0; i < to.size(); ++i) v[i] = builder.apply(Op::Subtract, v[i], to[i]);
    }
    const Slot length = lengthOfSlots(builder, v);
    if (rule != CallRule::Normalize) return {Number{}, {length}};
    for (Slot& component : v) component = builder.apply(Op::Divide, component, length);
    return {Vector(v.size()), v};
}

/// Of the functions that are a few instructions.
Term compiledFormula(TapeBuilder& b, std::span<const Term> operands, CallRule rule) {
    const auto each = [&](size_t count, const std::function<Slot(std::span<const Slot>)>& f) {
        require(operands.size() == count);
        return byComponents(b, operands, f);
    };
    const auto floorOf = [&](Slot x) { return b.apply(Op::Floor, x); };
    switch (rule) {
    case CallRule::Lerp:
        return each(3, [&](auto x) {
            return b.apply(Op::Add, x[0], b.apply(Op::Multiply, b.apply(Op::Subtract, x[1], x[0]), x[2]));
        });
    case CallRule::Clamp: return each(3, [&](auto x) { return b.apply(Op::Min, b.apply(Op::Max, x[0], x[1]), x[2]); });
    case CallRule::Ceil:
        return each(1, [&](auto x) { return b.apply(Op::Negate, floorOf(b.apply(Op::Negate, x[0]))); });
    case CallRule::Round:
        return each(1, [&](auto x) {
            return b.apply(Op::Multiply, b.apply(Op::Sign, x[0]),
                           floorOf(b.apply(Op::Add, b.apply(Op::Abs, x[0]), b.constant(0.5))));
        });
    case CallRule::Fract: return each(1, [&](auto x) { return b.apply(Op::Subtract, x[0], floorOf(x[0])); });
    case CallRule::Remainder:
        return each(2, [&](auto x) {
            return b.apply(Op::Subtract, x[0], b.apply(Op::Multiply, x[1], floorOf(b.apply(Op::Divide, x[0], x[1]))));
        });
    case CallRule::Not: return each(1, [&](auto x) { return b.apply(Op::Select, x[0], b.constant(0), b.constant(1)); });
    case CallRule::And: return each(2, [&](auto x) { return b.apply(Op::Select, x[0], x[1], b.constant(0)); });
    default: return each(2, [&](auto x) { return b.apply(Op::Select, x[0], b.constant(1), x[1]); });
    }
}

} // namespace

std::vector<Slot> slotsOf(TapeBuilder& builder, const Term& term) {
    if (term.varies()) return term.parts;
    const auto numbers = numbersIn(term.value);
    require(numbers && !numbers->empty() && numbers->size() <= mostProbes);
    std::vector<Slot> slots;
    for (const double x : *numbers) slots.push_back(builder.constant(x));
    return slots;
}

Term compiledAssembly(TapeBuilder& builder, const VaryingCall& call) {
    Prober prober(builder, call);
    std::vector<Prober::Place> all;
    for (size_t i = 0; i < call.operands.size(); ++i) std::ranges::copy(prober.open(i), std::back_inserter(all));
    return prober.expand({all});
}

Term compiledSelection(TapeBuilder& builder, const VaryingCall& call) {
    require(!isNumberTerm(call.operands[0]) && std::ranges::none_of(call.operands.subspan(1), &Term::varies));
    return compiledProduct(builder, call);
}

Term compiledCall(TapeBuilder& builder, const VaryingCall& call) {
    const auto row = std::ranges::find(callRules, call.name, &RuleRow::name);
    require(row != callRules.end());
    const std::span<const Term> operands = call.operands;
    const bool isArithmetic = row->op != Op::Constant && std::ranges::all_of(operands, isNumberTerm);
    switch (row->rule) {
    case CallRule::Sum:
        if (!isArithmetic) return compiledAssembly(builder, call);
        return compiledInstruction(builder, operands,
                                   operands.size() == 1 && row->op == Op::Subtract ? Op::Negate : row->op, false);
    case CallRule::Product:
        return isArithmetic ? compiledInstruction(builder, operands, row->op, false) : compiledProduct(builder, call);
    case CallRule::Instruction:
    case CallRule::Reversed: return compiledInstruction(builder, operands, row->op, row->rule == CallRule::Reversed);
    case CallRule::Determinant: return compiledDeterminant(builder, call);
    case CallRule::FirstOnly: return compiledSelection(builder, call);
    case CallRule::Length:
    case CallRule::Distance:
    case CallRule::Normalize: return compiledMetric(builder, operands, row->rule);
    default: return compiledFormula(builder, operands, row->rule);
    }
}

} // namespace vecscope
