#include "geometry/curved/tape.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace vecscope {

double applied(Op op, double a, double b) {
    constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
    switch (op) {
    case Op::Negate: return -a;
    case Op::Sqrt: return std::sqrt(a);
    case Op::Abs: return std::abs(a);
    case Op::Sign: return a == 0 || std::isnan(a) ? a : std::copysign(1.0, a);
    case Op::Floor: return std::floor(a);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    case Op::Tan: return std::tan(a);
    case Op::Asin: return std::asin(a);
    case Op::Acos: return std::acos(a);
    case Op::Atan: return std::atan(a);
    case Op::Exp: return std::exp(a);
    case Op::Log: return a > 0 ? std::log(a) : undefined;
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return b != 0 ? a / b : undefined;
    default: break;
    }
    if (std::isnan(a) || std::isnan(b)) return undefined;
    switch (op) {
    case Op::Power:
        if (b == 1 || b == 2) return b == 1 ? a : a * a;
        return a == 0 && b < 0 ? undefined : std::pow(a, b);
    case Op::Atan2: return a == 0 && b == 0 ? undefined : std::atan2(a + 0.0, b);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Less: return a < b ? 1 : 0;
    default: break;
    }
    assert(op == Op::AtMost);
    return a <= b ? 1 : 0;
}

double Tape::steps() const {
    double total = 1 + static_cast<double>(instructions.size()) / 2;
    for (const Call& call : calls) total += call.routine->steps;
    return total;
}

bool Tape::reads(Slot input) const {
    return std::ranges::any_of(instructions, [&](const Instruction& i) { return i.op == Op::Input && i.a == input; });
}

TapeBuilder::TapeBuilder() {
    for (const Slot input : inputs) add({.op = Op::Input, .a = input});
}

Slot TapeBuilder::add(const Tape::Instruction& instruction) {
    tape_.instructions.push_back(instruction);
    return static_cast<Slot>(size() - 1);
}

Slot TapeBuilder::constant(double x) { return add({.op = Op::Constant, .constant = x + 0.0}); }

Slot TapeBuilder::apply(Op op, Slot a, Slot b, Slot c) {
    if (op == Op::Select) {
        if (!isConstant(a) || std::isnan(valueOf(a))) return add({op, a, b, c});
        return valueOf(a) != 0 ? b : c;
    }
    if (isConstant(a) && (operandCount(op) == 1 || isConstant(b))) return constant(applied(op, valueOf(a), valueOf(b)));
    switch (op) {
    case Op::Add:
        if (equals(a, 0)) return b;
        if (equals(b, 0)) return a;
        break;
    case Op::Subtract:
        if (equals(b, 0)) return a;
        if (equals(a, 0)) return apply(Op::Negate, b);
        break;
    case Op::Multiply:
        if (isConstant(b)) std::swap(a, b);
        if (equals(a, 0)) return a;
        if (equals(a, 1)) return b;
        if (equals(a, -1)) return apply(Op::Negate, b);
        // An interval knows that a square is not negative.
        if (a == b) return apply(Op::Power, a, constant(2));
        break;
    case Op::Divide:
    case Op::Power:
        if (equals(b, 1)) return a;
        break;
    case Op::Negate:
        if (tape_.instructions[a].op == Op::Negate) return tape_.instructions[a].a;
        break;
    default: break;
    }
    return add({op, a, operandCount(op) > 1 ? b : 0});
}

std::vector<Slot> TapeBuilder::call(const std::shared_ptr<const Routine>& routine, const Slots& arguments) {
    std::vector<Slot> results;
    for (Slot i = 0; i < routine->resultCount; ++i)
        results.push_back(add({.op = Op::Call, .a = static_cast<Slot>(tape_.calls.size()), .b = i}));
    tape_.calls.push_back({routine, arguments});
    return results;
}

Slot TapeBuilder::plusMultiple(Slot sum, double factor, Slot term) {
    if (factor == 0) return sum;
    const bool subtracts = factor < 0 && !equals(sum, 0);
    return apply(subtracts ? Op::Subtract : Op::Add, sum,
                 apply(Op::Multiply, constant(subtracts ? -factor : factor), term));
}

Slot TapeBuilder::sumOfSquares(std::span<const Slot> terms) {
    Slot sum = constant(0);
    for (const Slot term : terms) sum = apply(Op::Add, sum, apply(Op::Multiply, term, term));
    return sum;
}

Slots TapeBuilder::mapped(const glm::dmat4& m, const Slots& point) {
    const std::array homogeneous{point[0], point[1], point[2], constant(1)};
    Slots image{};
    for (int row = 0; row < 3; ++row) {
        Slot sum = constant(0);
        for (int column = 0; column < 4; ++column)
            sum = plusMultiple(sum, m[column][row], homogeneous[static_cast<size_t>(column)]);
        image[static_cast<size_t>(row)] = sum;
    }
    return image;
}

std::vector<Slot> TapeBuilder::append(const Tape& tape, const Slots& arguments,
                                      const std::function<std::optional<Slot>(size_t)>& replacement) {
    std::vector<Slot> moved;
    std::vector<std::vector<Slot>> results(tape.calls.size());
    for (const Tape::Instruction& i : tape.instructions) {
        if (i.op == Op::Call && results[i.a].empty()) {
            const auto& [routine, own] = tape.calls[i.a];
            results[i.a] = call(routine, {moved[own[0]], moved[own[1]], moved[own[2]]});
        }
        if (const auto replaced = replacement ? replacement(moved.size()) : std::nullopt) moved.push_back(*replaced);
        else if (i.op == Op::Call) moved.push_back(results[i.a][i.b]);
        else if (i.op == Op::Input) moved.push_back(arguments[i.a]);
        else if (i.op == Op::Constant) moved.push_back(constant(i.constant));
        else moved.push_back(apply(i.op, moved[i.a], moved[i.b], moved[i.c]));
    }
    std::vector<Slot> outputs;
    for (const Slot output : tape.outputs) outputs.push_back(moved[output]);
    return outputs;
}

Tape TapeBuilder::finish(std::vector<Slot> outputs) const {
    std::vector<char> isNeeded(size());
    for (const Slot output : outputs) isNeeded[output] = 1;
    for (size_t slot = size(); slot-- > 0;) {
        if (isNeeded[slot] == 0) continue;
        const Tape::Instruction& i = tape_.instructions[slot];
        const Slots operands = i.op == Op::Call ? tape_.calls[i.a].arguments : Slots{i.a, i.b, i.c};
        const int count = i.op == Op::Call ? 3 : operandCount(i.op);
        for (const Slot operand : std::span(operands).first(static_cast<size_t>(count))) isNeeded[operand] = 1;
    }

    constexpr Slot unmoved = std::numeric_limits<Slot>::max();
    Tape kept;
    std::vector<Slot> moved(size());
    std::vector<Slot> movedCalls(tape_.calls.size(), unmoved);
    for (size_t slot = 0; slot < size(); ++slot) {
        if (isNeeded[slot] == 0) continue;
        Tape::Instruction i = tape_.instructions[slot];
        if (i.op == Op::Call && movedCalls[i.a] == unmoved) {
            const auto& [routine, own] = tape_.calls[i.a];
            movedCalls[i.a] = static_cast<Slot>(kept.calls.size());
            kept.calls.push_back({routine, {moved[own[0]], moved[own[1]], moved[own[2]]}});
        }
        if (i.op == Op::Call) i.a = movedCalls[i.a];
        else if (operandCount(i.op) > 0) i = {i.op, moved[i.a], moved[i.b], moved[i.c]};
        moved[slot] = static_cast<Slot>(kept.instructions.size());
        kept.instructions.push_back(i);
    }
    for (Slot& output : outputs) output = moved[output];
    kept.outputs = std::move(outputs);
    return kept;
}

} // namespace vecscope
