#pragma once

#include "notation/formula.hpp"

#include <cstdint>
#include <optional>

namespace vecscope {

/// (whole + factor·√radicand) / denominator, in lowest terms. A fraction has the factor 0.
struct ClosedForm {
    std::int64_t whole = 0;
    std::int64_t factor = 0;
    std::int64_t radicand = 1; ///< No square divides it.
    std::int64_t denominator = 1;

    [[nodiscard]] bool hasRoot() const { return factor != 0; }

    /// Whether a short decimal writes it exactly, as 0.75 does 3/4.
    [[nodiscard]] bool isDecimal() const { return !hasRoot() && 10'000 % denominator == 0; }

    /// As 1 + √5 is, which needs brackets wherever it is a factor.
    [[nodiscard]] bool isSum() const { return hasRoot() && whole != 0 && denominator == 1; }
};

/// The whole number, simple fraction or root that x is, but for its last few bits. None for any other number: fewer
/// than one in ten million random ones has such a form.
[[nodiscard]] std::optional<ClosedForm> closedFormOf(double x);

/// "3/4", "2√3", "√2/2", "8/√230" or "(1 + √5)/2". `typographic` gives "−" for "-".
[[nodiscard]] Written writeClosedForm(const ClosedForm& form, bool typographic = true);

} // namespace vecscope
