// Loop-invariant code motion, done by marking. Each part of a comprehension or a function that does not use the
// innermost variables is marked with how many of the outer ones it needs. The interpreter then keeps its value until
// one of those changes.
#include "language/invariants.hpp"

#include <algorithm>
#include <bitset>

namespace vecscope {
namespace {

/// Level 0 is a function's parameters, which change together. Level k is the variable of the k-th open `for`.
using Levels = std::bitset<deepestNesting + 2>;

void unmark(Expr& expr) {
    expr.variablesNeeded.reset();
    for (Expr& child : expr.children) unmark(child);
}

class InvariantMarker {
public:
    explicit InvariantMarker(std::span<const std::string> parameters) : parameters_(parameters) {}

    /// Gives the levels whose variables the expression uses.
    Levels mark(Expr& expr) {
        if (expr.kind == Expr::Kind::Name) return levelOf(expr.text);
        if (expr.children.empty()) return {};
        Levels used;
        if (expr.kind == Expr::Kind::Comprehension) used = markComprehension(expr);
        else
            for (Expr& child : expr.children) used |= mark(child);
        // A formula has variables of its own, on which any of its parts may depend.
        if (expr.bindsVariables) unmark(expr.children[0]);
        if (expr.kind == Expr::Kind::Equation) unmark(expr);

        const size_t needed = variablesUpTo(used);
        if (needed == parameters_.size() + loopVariables_.size()) return used;
        expr.variablesNeeded = static_cast<std::uint32_t>(needed);
        // A comprehension runs its parts many times, and a run of indices is evaluated as one, so their parts stay
        // marked.
        if (expr.kind == Expr::Kind::Comprehension || expr.kind == Expr::Kind::Index) return used;
        for (Expr& child : expr.children) {
            if (child.variablesNeeded == expr.variablesNeeded) child.variablesNeeded.reset();
        }
        return used;
    }

private:
    Levels markComprehension(Expr& expr) {
        const size_t outer = loopVariables_.size();
        Levels used;
        for (Expr& clause : std::span(expr.children).subspan(1)) {
            used |= mark(clause.children[0]);
            if (clause.kind == Expr::Kind::For) loopVariables_.push_back(clause.text);
        }
        used |= mark(expr.children[0]);
        for (; loopVariables_.size() > outer; loopVariables_.pop_back()) used.reset(loopVariables_.size());
        return used;
    }

    [[nodiscard]] Levels levelOf(std::string_view name) const {
        const auto found = std::find(loopVariables_.rbegin(), loopVariables_.rend(), name);
        if (found != loopVariables_.rend()) return Levels().set(static_cast<size_t>(loopVariables_.rend() - found));
        return Levels().set(0, std::ranges::find(parameters_, name) != parameters_.end());
    }

    [[nodiscard]] size_t variablesUpTo(const Levels& used) const {
        if (used.none()) return 0;
        size_t innermost = loopVariables_.size();
        while (!used[innermost]) --innermost;
        return parameters_.size() + innermost;
    }

    std::span<const std::string> parameters_;
    std::vector<std::string_view> loopVariables_;
};

} // namespace

void markInvariants(Expr& expr, std::span<const std::string> parameters) { InvariantMarker(parameters).mark(expr); }

} // namespace vecscope
