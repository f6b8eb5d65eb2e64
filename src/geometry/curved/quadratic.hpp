#pragma once

#include "geometry/curved/tape.hpp"
#include "geometry/numbers/bounded.hpp"

#include <optional>

namespace vecscope {

/// A polynomial of degree two at most, in three unknowns.
class Quadratic {
public:
    /// Stands for the factor 1 among the indices of the unknowns.
    static constexpr size_t one = 3;

    /// The coefficient of the product of two unknowns, in either order.
    Bounded& operator()(size_t i, size_t k) { return coefficients_[indexOf(i, k)]; }
    const Bounded& operator()(size_t i, size_t k) const { return coefficients_[indexOf(i, k)]; }

    /// 0 where only rounding is left of it.
    [[nodiscard]] double settled(size_t i, size_t k) const {
        return sign((*this)(i, k)) != 0 ? (*this)(i, k).value : 0;
    }
    [[nodiscard]] int degree() const;

    /// The symmetric M for which it is pᵀ M p, with p = (x, y, z, 1).
    [[nodiscard]] glm::dmat4 matrix() const;

    /// Its terms in the usual order, with the squares first.
    Slot writeTo(TapeBuilder& builder) const;

private:
    static size_t indexOf(size_t i, size_t k) { return std::max(i, k) * (std::max(i, k) + 1) / 2 + std::min(i, k); }

    std::array<Bounded, 10> coefficients_{};
};

/// An output of a tape as a polynomial in the unknowns p, where the tape's inputs are `inputsFromUnknowns`·(p, 1).
/// None if a part of it is no polynomial of degree two at most. Throws ArithmeticFault if a coefficient overflows.
[[nodiscard]] std::optional<Quadratic> quadraticOf(const Tape& tape, size_t output = 0,
                                                   const glm::dmat4& inputsFromUnknowns = glm::dmat4(1));

/// The same for the result of each instruction.
[[nodiscard]] std::vector<std::optional<Quadratic>> quadraticsOf(const Tape& tape,
                                                                 const glm::dmat4& inputsFromUnknowns);

} // namespace vecscope
