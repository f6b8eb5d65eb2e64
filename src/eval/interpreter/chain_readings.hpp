#pragma once

#include "eval/args.hpp"

namespace vecscope {

/// Operators of one precedence work from the left, but a few products are read otherwise on paper. This watches a
/// chain's operands, and throws a Problem where the two readings differ.
class ChainReadings {
public:
    ChainReadings(Host& host, const Expr& chain, std::string_view statement)
        : host_(host), chain_(chain), statement_(statement) {}

    /// `soFar` is about to meet the operand at `index`.
    void check(const Value& soFar, size_t index, const Value& operand);

private:
    void checkFactorAfterDivisor(size_t index) const;
    void checkLooseOperator(const Value& soFar, size_t index, const Value& operand) const;
    void checkPercent(size_t index) const;

    /// The text of the operands from `first` to `last`, with any brackets round them. `first` is not 0.
    [[nodiscard]] Span spanOfOperands(size_t first, size_t last) const;

    Host& host_;
    const Expr& chain_;
    std::string_view statement_;
    std::optional<Type> scaled_; ///< The last step scaled a quaternion or a 4×4 matrix.
};

} // namespace vecscope
