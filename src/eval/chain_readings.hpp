#pragma once

#include "language/syntax.hpp"
#include "value/value.hpp"

namespace vecscope {

/// Operators of one precedence work from the left, but a few products are read otherwise on paper. This watches a
/// chain's operands, and throws a Problem where the two readings differ.
class ChainReadings {
public:
    explicit ChainReadings(const Expr& chain) : chain_(chain) {}

    /// `soFar` is about to meet the operand at `index`.
    void check(const Value& soFar, size_t index, const Value& operand);

private:
    const Expr& chain_;
    std::optional<Type> scaled_; ///< The last step scaled a quaternion or a 4×4 matrix.
};

} // namespace vecscope
