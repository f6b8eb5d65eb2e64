#pragma once

#include "eval/formulas/formula_scene.hpp"
#include "geometry/curved/tape.hpp"

namespace vecscope {

/// What a part of a formula compiles to.
struct Term {
    Value value;             ///< Of a part that varies, only the kind and the size count.
    std::vector<Slot> parts; ///< Its numbers, in the order of numbersIn(). Empty if it is constant.

    [[nodiscard]] bool varies() const { return !parts.empty(); }
};

/// A part of a formula has no instructions, so the interpreter must work out some part around it.
struct NotCompiled {};

/// The slots of a term's numbers, also of a constant one. Throws NotCompiled unless it is made of a few numbers.
[[nodiscard]] std::vector<Slot> slotsOf(TapeBuilder& builder, const Term& term);

/// One operation on operands of which some vary.
struct VaryingCall {
    std::string_view name; ///< Of the built-in.
    std::span<const Term> operands;
    /// The operation itself, by the interpreter.
    std::function<Value(std::span<const Value>)> run;
};

/// These throw NotCompiled if they have no rule for the operation.
[[nodiscard]] Term compiledCall(TapeBuilder& builder, const VaryingCall& call);
/// For one that only puts its operands' numbers together, as a vector's brackets do.
[[nodiscard]] Term compiledAssembly(TapeBuilder& builder, const VaryingCall& call);
/// For one that picks numbers out of its first operand.
[[nodiscard]] Term compiledSelection(TapeBuilder& builder, const VaryingCall& call);

} // namespace vecscope
