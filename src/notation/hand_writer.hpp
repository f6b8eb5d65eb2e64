#pragma once

#include "geometry/algebra/hand_polynomial.hpp"
#include "geometry/algebra/row_operations.hpp"
#include "notation/format.hpp"

/// The numbers, matrices, polynomials and row operations of a calculation by hand, as a textbook prints them.
namespace vecscope {

/// "x₁" for ("x", 0).
[[nodiscard]] Written numbered(std::string_view letter, size_t index);

/// "λ³", or the base alone for the power 1.
[[nodiscard]] Written raisedTo(const Written& base, size_t power);

[[nodiscard]] Written joinedBy(std::span<const Written> parts, const Written& separator);
[[nodiscard]] Written inBrackets(const Written& text);

/// "a = b", within which no line may break.
[[nodiscard]] Written unbrokenEquation(const Written& left, const Written& right);

/// The cells, which run by rows, between the upright lines of a determinant.
[[nodiscard]] Written writtenDeterminant(std::span<const Written> cells, size_t columns);

struct HandTerm {
    HandNumber coefficient;
    Written symbol; ///< Empty for a constant.
};

class HandWriter {
public:
    /// The given matrix sets the manner: one that was typed in decimals is worked in decimals where they are exact.
    explicit HandWriter(const HandMatrix& given, int digits = Notation().digits);

    /// Whether number() writes it without rounding.
    [[nodiscard]] bool isShownExactly(const HandNumber& x) const;

    [[nodiscard]] Written number(const HandNumber& x) const;
    [[nodiscard]] Written decimal(const HandNumber& x) const;

    /// In brackets, unless it is positive and has one part.
    [[nodiscard]] Written operand(const HandNumber& x) const;

    /// "x − 2y + 3". Terms that are 0 are left out.
    [[nodiscard]] Written sum(std::span<const HandTerm> terms) const;

    /// In λ, with the highest power first. An entry of M − λ·I keeps its order, as in "2 − λ".
    [[nodiscard]] Written polynomial(const HandPolynomial& p) const;

    /// A column in the TeX.
    [[nodiscard]] Written vector(const HandVector& v) const;

    /// With its bar. In the TeX, row i has a box round its entry in the column pivots[i].
    [[nodiscard]] Written matrix(const HandMatrix& m, std::span<const size_t> pivots = {}) const;

    /// "R₂ ← R₂ − 3R₁".
    [[nodiscard]] Written operation(const RowOperation& operation) const;

    /// A row of a matrix with one column after its bar, as "2x + y = 3". More than three unknowns are x₁, x₂, ….
    [[nodiscard]] Written equation(const HandMatrix& m, size_t row) const;
    [[nodiscard]] static Written unknown(size_t index, size_t count);

private:
    [[nodiscard]] Written real(const HandNumber& x) const;
    [[nodiscard]] bool isShortDecimal(const Surd& x) const;

    /// As the factor of a symbol. The number must not be negative.
    [[nodiscard]] Written coefficient(const HandNumber& x) const;

    int digits_;
    bool prefersDecimals_;
};

} // namespace vecscope
