#pragma once

#include "eval/interpreter/interpreter.hpp"

namespace vecscope {

/// The lines of a scene that one formula reads, with their values. A shape may keep it after the evaluation has ended,
/// so that the interpreter can still work out the parts of its formula that have no instructions.
struct FormulaScene {
    Evaluation evaluation;
    Line line;                     ///< Whose text holds the formula.
    std::vector<BoundName> locals; ///< Those that are visible at the formula, and then its variables.
    size_t variableCount = 0;

    /// An expression of the line, at these values of the variables. Throws as the interpreter does.
    [[nodiscard]] Value valueAt(const Expr& expr, const std::array<double, 3>& variables, Budget& budget) const;
};

/// Throws Problem if the formula would read a file for each point.
[[nodiscard]] std::shared_ptr<const FormulaScene> sceneOfFormula(const Evaluation& whole, const Line& line,
                                                                 const Expr& formula, std::vector<BoundName> locals,
                                                                 std::span<const std::string> variables);

[[nodiscard]] bool mentions(const Expr& expr, std::string_view name);

/// The numbers of a number, a truth, a vector, a point, a matrix or a list of them, in order. None for any other value.
[[nodiscard]] std::optional<std::vector<double>> numbersIn(const Value& value);

/// A value of the same kind and size as one of those, with other numbers.
[[nodiscard]] Value withNumbers(const Value& like, std::span<const double> numbers);

} // namespace vecscope
