#pragma once

#include <glm/mat4x4.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vecscope {

/// A truth is 1 or 0, and NaN stands for undefined.
enum class Op : std::uint8_t {
    Input,
    Constant,
    Call,
    Negate,
    Sqrt,
    Abs,
    Sign,
    Floor,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Exp,
    Log,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Atan2,
    Min,
    Max,
    Less,
    AtMost,
    Select, ///< b if a is true, and otherwise c.
};

/// How many earlier instructions it reads.
constexpr int operandCount(Op op) {
    if (op <= Op::Call) return 0;
    if (op <= Op::Log) return 1;
    return op == Op::Select ? 3 : 2;
}

/// The value of an operation of one or two operands.
[[nodiscard]] double applied(Op op, double a, double b = 0);

/// A part of a formula that has no instructions, and is known only by its values.
struct Routine {

    size_t resultCount = 1;
    double steps = 0; ///< What one run costs, in steps of about ten nanoseconds.
    std::function<void(const std::array<double, 3>&, std::span<double>)> run;
};

/// The index of an instruction, which stands for its result.
using Slot = std::uint32_t;
using Slots = std::array<Slot, 3>;

/// Functions of up to three numbers, as a list of instructions of which each reads only earlier ones.
struct Tape {
    struct Instruction {
        Op op = Op::Constant;
        Slot a = 0; ///< Of an Input, which one it is. Of a Call, its index in `calls`.
        Slot b = 0; ///< Of a Call, which result it is.
        Slot c = 0;
        double constant = 0;
    };
    struct Call {
        std::shared_ptr<const Routine> routine;
        Slots arguments{};
    };

    std::vector<Instruction> instructions;
    std::vector<Call> calls;
    std::vector<Slot> outputs;
    std::string
        source; ///< As it was written. A tape with calls can be shown only by this, and one made from it has none.

    /// What one evaluation costs, in steps of about ten nanoseconds.
    [[nodiscard]] double steps() const;
    [[nodiscard]] bool reads(Slot input) const;
};

/// Writes a tape. It works out what is constant, and leaves out a sum with 0 and a product with 1. A product with 0 is
/// 0.
class TapeBuilder {
public:
    /// The first three slots are the inputs.
    static constexpr Slots inputs{0, 1, 2};

    TapeBuilder();

    Slot constant(double x);
    Slot apply(Op op, Slot a, Slot b = 0, Slot c = 0);
    std::vector<Slot> call(const std::shared_ptr<const Routine>& routine, const Slots& arguments);

    /// sum + factor·term, as a person would write it.
    Slot plusMultiple(Slot sum, double factor, Slot term);
    Slot sumOfSquares(std::span<const Slot> terms);

    /// A point under an affine matrix.
    Slots mapped(const glm::dmat4& m, const Slots& point);

    /// The outputs of another tape, for these inputs. `replacement` may give a slot to stand for one of its
    /// instructions.
    std::vector<Slot> append(const Tape& tape, const Slots& arguments,
                             const std::function<std::optional<Slot>(size_t)>& replacement = {});

    [[nodiscard]] size_t size() const { return tape_.instructions.size(); }
    [[nodiscard]] bool isConstant(Slot slot) const { return tape_.instructions[slot].op == Op::Constant; }
    [[nodiscard]] double valueOf(Slot constant) const { return tape_.instructions[constant].constant; }

    /// With only the instructions that these outputs need.
    [[nodiscard]] Tape finish(std::vector<Slot> outputs) const;

private:
    Slot add(const Tape::Instruction& instruction);
    [[nodiscard]] bool equals(Slot slot, double x) const { return isConstant(slot) && valueOf(slot) == x; }

    Tape tape_;
};

} // namespace vecscope
