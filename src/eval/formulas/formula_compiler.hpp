#pragma once

#include "eval/formulas/term.hpp"

namespace vecscope {

/// Turns expressions in the variables of a formula into instructions of one tape.
class FormulaCompiler {
public:
    FormulaCompiler(std::shared_ptr<const FormulaScene> scene, Budget& budget);

    /// The formula is tried at a few points of these ranges of its variables.
    void setRanges(const std::array<glm::dvec2, 3>& ranges) { ranges_ = ranges; }

    /// Throws what the interpreter would. The term is Undefined if the formula is so wherever it was tried.
    [[nodiscard]] Term compile(const Expr& formula);

    [[nodiscard]] TapeBuilder& builder() { return builder_; }

    /// Whether it has multiplied vectors or matrices out, so that the instructions no longer read as the user wrote
    /// them.
    [[nodiscard]] bool hasMultipliedOut() const { return hasMultipliedOut_; }

private:
    /// The text that is being compiled, and what its names stand for.
    struct Scope {
        const Line* line;
        std::vector<BoundName> names;
        std::vector<std::vector<Slot>> parts; ///< For each name.

        [[nodiscard]] std::optional<size_t> find(std::string_view name) const;
        [[nodiscard]] bool variesIn(const Expr& expr) const;
    };

    Term term(const Expr& expr, const Scope& scope, bool mayInterpret);
    Term byRule(const Expr& expr, const Scope& scope, bool mayInterpret);
    Term operation(Expr pattern, std::span<const Term> operands, const Scope& scope);
    Term choice(const Expr& expr, const Scope& scope, bool mayInterpret);
    Term inlined(const Line& function, const Expr& call, std::span<const Term> arguments);
    void comprehend(const Expr& expr, size_t clause, const Scope& scope, std::vector<Term>& items);
    Term interpreted(const Expr& expr);
    Value valueOf(const Expr& expr, const Line& line, std::span<const BoundName> names);
    [[nodiscard]] std::array<double, 3> samplePoint(int index) const;
    [[nodiscard]] bool agreesWithInterpreter(const Expr& formula, const Term& compiled);

    std::shared_ptr<const FormulaScene> scene_;
    Budget& budget_;
    TapeBuilder builder_;
    std::array<glm::dvec2, 3> ranges_{{{-2, 3}, {-2, 3}, {-2, 3}}};
    bool hasMultipliedOut_ = false;
};

} // namespace vecscope
