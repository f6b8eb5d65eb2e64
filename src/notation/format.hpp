#pragma once

#include "notation/closed_form.hpp"
#include "value/value.hpp"

namespace vecscope {

/// How values are written for people.
struct Notation {
    NumberMode mode = NumberMode::Float64; ///< The other modes show the value that is stored.
    int digits = 4;                        ///< Significant, in float64. Whole parts below 10¹⁵ are never rounded.
    size_t listItems = 4;                  ///< More are left out.
    bool typographic = true;               ///< "−" for "-".
    /// Fractions up to this denominator are written as fractions. 0 also keeps fittedTo() from asking for them.
    int largestDenominator = 1;
    bool exact = false; ///< In float64, a number that has a closed form is written in it: 3/4, 8/√230.
};

/// A rounded number in parts, from which both its plain text and its TeX are written.
struct Numeral {
    std::string sign;     ///< Empty, "+", "-" or "−".
    std::string digits;   ///< "1.25", "inf", or the numerator of a fraction.
    std::string exponent; ///< Of ten, with its sign. Empty for none.
    int denominator = 1;
    bool isInfinite = false;
    std::optional<ClosedForm> root = {}; ///< Set for a number with a root in it. Of the rest, only `sign` then counts.
    bool isTypographic = true;           ///< Of a root.

    /// From what printf's %f, %e or %g gives for x.
    [[nodiscard]] static Numeral fromPrinted(std::string_view printed, double x);

    [[nodiscard]] std::string plain() const;

    /// Whether it needs no brackets as an operand.
    [[nodiscard]] bool isBare() const {
        return sign.empty() && exponent.empty() && denominator == 1 &&
               (!root || (root->whole == 0 && root->factor == 1 && root->denominator == 1));
    }
    [[nodiscard]] bool isOne() const { return isBare() && digits == "1"; }
};

/// A rounded number never looks exact: 2.0001 reads "2.0001" or "2.000", and not "2".
[[nodiscard]] Numeral numeralOf(double x, const Notation& notation);
[[nodiscard]] Numeral numeralOfDegrees(double radians, const Notation& notation);

/// In float64, what rounding has left of a 0 beside the others reads 0.
[[nodiscard]] std::vector<Numeral> numeralsOf(std::span<const double> numbers, const Notation& notation);

[[nodiscard]] std::string formatNumber(double x, const Notation& notation);

/// "0.8 + 0.6i", with each part written by `write`.
[[nodiscard]] std::string formatComplex(const Complex& z, const Notation& notation,
                                        std::string (*write)(const Numeral&));

/// The least q, up to `largest`, for which x is p/q as far as rounding can tell; 0 if there is none.
[[nodiscard]] int denominatorOf(double x, int largest);

/// Asks for fractions if all the numbers are simple ones, and decimals could not write one of them.
[[nodiscard]] Notation fittedTo(std::span<const double> numbers, Notation notation);

/// Whether each number has a closed form, and short decimals could not write them all.
[[nodiscard]] bool needsClosedForms(std::span<const double> numbers);

/// The same of a number, a complex number, a vector, a point or a small matrix. False for anything else.
[[nodiscard]] bool needsClosedForms(const Value& value);

/// "1.571 (90°)".
[[nodiscard]] std::string formatAngle(double radians, const Notation& notation);
[[nodiscard]] std::string formatDegrees(double radians, const Notation& notation);

/// The plain text of numeralsOf().
[[nodiscard]] std::vector<std::string> formatNumbers(std::span<const double> numbers, const Notation& notation);

/// "[[1, 2 | 3], [4, 5 | 6]]". The cells run by rows. There is no bar if no columns come before it.
[[nodiscard]] std::string plainMatrix(std::span<const std::string> cells, size_t columns, size_t columnsBeforeBar = 0);

/// On one line.
[[nodiscard]] std::string formatValue(const Value& value, const Notation& notation);

/// As formatValue(), but with `notation.exact` only where the value needs it, and then a number has its decimals too:
/// "8/√230 ≈ 0.5275".
[[nodiscard]] std::string formatResult(const Value& value, Notation notation);

} // namespace vecscope
