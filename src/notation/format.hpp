#pragma once

#include "value/value.hpp"

namespace vecscope {

/// How values are written for people.
struct Notation {
    NumberMode mode = NumberMode::Float64; ///< The other modes show the value that is stored.
    int digits = 4;                        ///< Significant, in float64. Whole parts below 10¹⁵ are never rounded.
    size_t listItems = 4;                  ///< More are left out.
    bool typographic = true;               ///< "−" for "-".
    int largestDenominator =
        1; ///< Numbers that are such fractions are written as them. 0 forbids fractions altogether.
};

/// A rounded number never looks exact: 2.0001 reads "2.0001" or "2.000", and not "2".
[[nodiscard]] std::string formatNumber(double x, const Notation& notation);

/// "0.8 + 0.6i", with each part's text passed through `written`.
[[nodiscard]] std::string formatComplex(const Complex& z, const Notation& notation,
                                        std::string (*written)(std::string_view));

/// The least q, up to `largest`, for which x is p/q as far as rounding can tell; 0 if there is none.
[[nodiscard]] int denominatorOf(double x, int largest);

/// Asks for fractions if all the numbers are simple ones, and decimals could not write one of them.
[[nodiscard]] Notation fittedTo(std::span<const double> numbers, Notation notation);

/// "1.571 (90°)".
[[nodiscard]] std::string formatAngle(double radians, const Notation& notation);
[[nodiscard]] std::string formatDegrees(double radians, const Notation& notation);

/// Each number's text. In float64, what rounding has left of a 0 beside the others reads 0.
[[nodiscard]] std::vector<std::string> formatNumbers(std::span<const double> numbers, const Notation& notation);

/// On one line.
[[nodiscard]] std::string formatValue(const Value& value, const Notation& notation);

} // namespace vecscope
