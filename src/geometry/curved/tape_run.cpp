#include "geometry/curved/tape_run.hpp"

#include "geometry/numbers/bounded.hpp"

#include <type_traits>

namespace vecscope {
namespace {

template <class S> S exactly(double x) {
    if constexpr (std::is_same_v<S, double>) return x;
    else return {x, x};
}

bool isExactZero(double x) { return x == 0; }
bool isExactZero(const Interval& x) { return x.low == 0 && x.high == 0; }

double selected(double test, double yes, double no) {
    if (std::isnan(test)) return test;
    return test != 0 ? yes : no;
}

/// The derivative of an operation by its first or its second operand.
template <class S> S partialOf(Op op, bool bySecond, const S& a, const S& b, const S& result) {
    const S one = exactly<S>(1);
    const auto square = [](const S& x) { return applied(Op::Power, x, exactly<S>(2)); };
    switch (op) {
    case Op::Add: return one;
    case Op::Subtract: return bySecond ? -one : one;
    case Op::Multiply: return bySecond ? a : b;
    case Op::Divide: return bySecond ? -result / b : one / b;
    case Op::Power: {
        if (bySecond) return result * applied(Op::Log, a);
        // A whole power must stay exactly whole, or a negative base would be out of its domain.
        if constexpr (std::is_same_v<S, double>) return b * applied(Op::Power, a, b - 1);
        else return b * applied(Op::Power, a, S{b.low - 1, b.high - 1});
    }
    case Op::Negate: return -one;
    case Op::Sqrt: return one / (result + result);
    case Op::Abs: return applied(Op::Sign, a);
    case Op::Sin: return applied(Op::Cos, a);
    case Op::Cos: return -applied(Op::Sin, a);
    case Op::Tan: return one + square(result);
    case Op::Asin: return one / applied(Op::Sqrt, one - square(a));
    case Op::Acos: return -one / applied(Op::Sqrt, one - square(a));
    case Op::Atan: return one / (one + square(a));
    case Op::Exp: return result;
    case Op::Log: return one / a;
    case Op::Atan2: return (bySecond ? -a : b) / (square(a) + square(b));
    case Op::Min: return bySecond ? applied(Op::Less, b, a) : applied(Op::AtMost, a, b);
    case Op::Max: return bySecond ? applied(Op::Less, a, b) : applied(Op::AtMost, b, a);
    default: return exactly<S>(0);
    }
}

/// For each result of a routine, the range of its slope along each argument, judged from a step to either side.
std::vector<std::array<Interval, 3>> sampledSlopes(const Routine& routine, const std::array<Interval, 3>& arguments,
                                                   std::span<const double> atMiddle,
                                                   const std::array<bool, 3>& varies) {
    std::vector<std::array<Interval, 3>> slopes(routine.resultCount);
    std::vector<double> before(routine.resultCount);
    std::vector<double> after(routine.resultCount);
    for (size_t i = 0; i < 3; ++i) {
        if (!varies[i]) continue;
        const double middle = arguments[i].middle();
        const double step = std::max(arguments[i].width() / 2, 1e-6 * (1 + std::abs(middle)));
        std::array shifted{arguments[0].middle(), arguments[1].middle(), arguments[2].middle()};
        shifted[i] = middle - step;
        routine.run(shifted, before);
        shifted[i] = middle + step;
        routine.run(shifted, after);
        for (size_t k = 0; k < slopes.size(); ++k) {
            const double left = (atMiddle[k] - before[k]) / step;
            const double right = (after[k] - atMiddle[k]) / step;
            const double low = std::fmin(left, right);
            const double high = std::fmax(left, right);
            slopes[k][i] = {low - (high - low), high + (high - low)};
        }
    }
    return slopes;
}

} // namespace

template <class S> TapeRun<S>::TapeRun(const Tape& tape)
    : tape_(tape), values_(tape.instructions.size()), calls_(tape.calls.size()) {
    for (size_t slot = 0; slot < values_.size(); ++slot) {
        const double x = tape.instructions[slot].constant;
        if constexpr (std::is_same_v<S, double>) values_[slot] = x;
        else values_[slot] = Interval::around(x, x == std::floor(x) ? 0 : inputRoundoff * std::abs(x));
    }
}

template <class S> typename TapeRun<S>::Triple TapeRun<S>::argumentsOf(Slot call) const {
    const Slots& slots = tape_.calls[call].arguments;
    return {values_[slots[0]], values_[slots[1]], values_[slots[2]]};
}

template <class S> void TapeRun<S>::evaluate(const Triple& inputs) {
    const auto runCall = [&](Slot call) {
        const Routine& routine = *tape_.calls[call].routine;
        const Triple arguments = argumentsOf(call);
        CallResults& results = calls_[call];
        results.isCurrent = true;
        results.values.resize(routine.resultCount);
        if constexpr (std::is_same_v<S, double>) {
            routine.run(arguments, results.values);
            results.slopes.clear();
        } else {
            std::vector<double> atMiddle(routine.resultCount);
            routine.run({arguments[0].middle(), arguments[1].middle(), arguments[2].middle()}, atMiddle);
            results.slopes =
                sampledSlopes(routine, arguments, atMiddle,
                              {arguments[0].width() > 0, arguments[1].width() > 0, arguments[2].width() > 0});
            for (size_t k = 0; k < atMiddle.size(); ++k) {
                Interval range = Interval::around(atMiddle[k], 16 * inputRoundoff * std::abs(atMiddle[k]));
                for (size_t i = 0; i < 3; ++i)
                    range = range + results.slopes[k][i] * Interval::around(0, arguments[i].width() / 2);
                results.values[k] = range;
            }
        }
    };
    for (CallResults& results : calls_) results.isCurrent = false;
    S* const values = values_.data();
    S* result = values;
    for (const Tape::Instruction& i : tape_.instructions) {
        switch (i.op) {
        case Op::Constant: break;
        case Op::Input: *result = inputs[i.a]; break;
        case Op::Add: *result = values[i.a] + values[i.b]; break;
        case Op::Subtract: *result = values[i.a] - values[i.b]; break;
        case Op::Multiply: *result = values[i.a] * values[i.b]; break;
        case Op::Select: *result = selected(values[i.a], values[i.b], values[i.c]); break;
        case Op::Call:
            if (!calls_[i.a].isCurrent) runCall(i.a);
            *result = calls_[i.a].values[i.b];
            break;
        default: *result = applied(i.op, values[i.a], operandCount(i.op) > 1 ? values[i.b] : S{});
        }
        ++result;
    }
}

template <class S> void TapeRun<S>::differentiate(size_t inputCount) {
    const auto slopesOf = [&](Slot call) -> const std::vector<Triple>& {
        CallResults& results = calls_[call];
        if constexpr (std::is_same_v<S, double>) {
            if (!results.slopes.empty()) return results.slopes;
            std::array<Interval, 3> arguments;
            std::array<bool, 3> varies{};
            for (size_t i = 0; i < 3; ++i) {
                arguments[i] = exactly<Interval>(argumentsOf(call)[i]);
                varies[i] = gradients_[tape_.calls[call].arguments[i]] != Triple{};
            }
            for (const auto& slope : sampledSlopes(*tape_.calls[call].routine, arguments, results.values, varies))
                results.slopes.push_back({slope[0].middle(), slope[1].middle(), slope[2].middle()});
        }
        return results.slopes;
    };
    gradients_.assign(values_.size(), Triple{});
    for (size_t slot = 0; slot < values_.size(); ++slot) {
        const Tape::Instruction& i = tape_.instructions[slot];
        Triple& gradient = gradients_[slot];
        // What does not depend on an input adds nothing, even where the partial derivative is infinite.
        const auto chain = [&](Slot operand, const auto& partial) {
            const Triple& inner = gradients_[operand];
            if (isExactZero(inner[0]) && isExactZero(inner[1]) && isExactZero(inner[2])) return;
            const S outer = partial();
            for (size_t k = 0; k < inputCount; ++k) {
                if (!isExactZero(inner[k])) gradient[k] = gradient[k] + outer * inner[k];
            }
        };
        if (i.op == Op::Input) {
            if (i.a < inputCount) gradient[i.a] = exactly<S>(1);
        } else if (i.op == Op::Call) {
            for (size_t k = 0; k < 3; ++k) chain(tape_.calls[i.a].arguments[k], [&] { return slopesOf(i.a)[i.b][k]; });
        } else if (i.op == Op::Select) {
            for (size_t k = 0; k < inputCount; ++k)
                gradient[k] = selected(values_[i.a], gradients_[i.b][k], gradients_[i.c][k]);
        } else {
            for (int k = 0; k < operandCount(i.op); ++k)
                chain(k == 0 ? i.a : i.b,
                      [&] { return partialOf(i.op, k == 1, values_[i.a], values_[i.b], values_[slot]); });
        }
    }
}

template class TapeRun<double>;
template class TapeRun<Interval>;

} // namespace vecscope
