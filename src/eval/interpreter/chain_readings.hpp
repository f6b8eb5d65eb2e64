#pragma once

#include "language/syntax.hpp"
#include "value/value.hpp"

namespace vecscope {

/// Operators of one precedence work from the left, but a few products are read otherwise on paper. This watches a
/// chain's operands, and throws a Problem where the two readings differ.
class ChainReadings {
public:
    ChainReadings(const Expr& chain, std::string_view statement) : chain_(chain), statement_(statement) {}

    /// `soFar` is about to meet the operand at `index`.
    void check(const Value& soFar, size_t index, const Value& operand);

private:
    void checkFactorAfterDivisor(size_t index) const;

    const Expr& chain_;
    std::string_view statement_;
    std::optional<Type> scaled_; ///< The last step scaled a quaternion or a 4×4 matrix.
};

} // namespace vecscope
