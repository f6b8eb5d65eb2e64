#include "geometry/numbers/hand_number.hpp"

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/typed.hpp"

#include <numeric>

namespace vecscope {
namespace {

constexpr std::int64_t longestExactPart = 1'000'000'000'000'000;

/// Multiplies whole numbers, and remembers whether any product was too long. Two that were not can be added.
class CheckedProducts {
public:
    std::int64_t operator()(std::int64_t a, std::int64_t b) {
        fit_ = fit_ && std::abs(static_cast<double>(a) * static_cast<double>(b)) < 4e18;
        return fit_ ? a * b : 1;
    }

    /// In lowest terms. None if it, or a product on the way, is too long.
    [[nodiscard]] std::optional<Surd> finish(Surd x) const {
        if (!fit_) return std::nullopt;
        const std::int64_t common = std::gcd(std::gcd(x.whole, x.roots), x.denominator) * (x.denominator < 0 ? -1 : 1);
        x = {x.whole / common, x.roots / common, x.denominator / common, x.roots == 0 ? 0 : x.radicand};
        const bool isShort = std::max({std::abs(x.whole), std::abs(x.roots), x.denominator}) < longestExactPart;
        return isShort ? std::optional(x) : std::nullopt;
    }

private:
    bool fit_ = true;
};

/// None unless both are exact, and have no two different roots.
std::optional<std::int64_t> sharedRadicand(const Surd* a, const Surd* b) {
    if (a == nullptr || b == nullptr) return std::nullopt;
    if (a->roots != 0 && b->roots != 0 && a->radicand != b->radicand) return std::nullopt;
    return a->roots != 0 ? a->radicand : b->radicand;
}

/// The square root of a whole number, with its square factors taken out. None if they would take long to find.
std::optional<Surd> rootOfWhole(std::int64_t n) {
    constexpr std::int64_t largestFactored = 100'000'000;
    const std::int64_t nearest = std::llround(std::sqrt(std::abs(static_cast<double>(n))));
    if (nearest * nearest == std::abs(n))
        return n < 0 ? Surd{.roots = nearest, .radicand = -1} : Surd{.whole = nearest};
    if (std::abs(n) > largestFactored) return std::nullopt;
    Surd root{.roots = 1, .radicand = n};
    for (std::int64_t k = 2; k * k <= std::abs(root.radicand); ++k) {
        for (; root.radicand % (k * k) == 0; root.roots *= k) root.radicand /= k * k;
    }
    return root;
}

std::complex<double> valueOfSurd(const Surd& x) {
    const auto whole = static_cast<double>(x.whole);
    const auto roots = static_cast<double>(x.roots);
    const auto denominator = static_cast<double>(x.denominator);
    const double root = roots * std::sqrt(std::abs(static_cast<double>(x.radicand)));
    if (x.radicand < 0) return {whole / denominator, root / denominator};
    // Two parts of opposite signs would cancel, where those of the conjugate add up.
    CheckedProducts times;
    const auto norm = times.finish({.whole = times(x.whole, x.whole) - times(times(x.roots, x.roots), x.radicand)});
    if (whole * root < 0 && norm) return static_cast<double>(norm->whole) / (whole - root) / denominator;
    return (whole + root) / denominator;
}

/// The simple fraction that x is but for rounding.
std::optional<Surd> fractionNear(double x) {
    constexpr std::int64_t simple = 99;
    const std::int64_t q = std::abs(x) < 1000 ? denominatorNear(x, simple, 8 * unitRoundoff) : 0;
    if (q == 0) return std::nullopt;
    return Surd{.whole = std::llround(x * static_cast<double>(q)), .denominator = q};
}

} // namespace

HandNumber::HandNumber(Surd surd)
    : exact_(surd), value_(valueOfSurd(surd)), error_(2 * unitRoundoff * std::abs(value_)) {}

HandNumber::HandNumber(std::complex<double> value, double error)
    : value_(value), error_(error + 2 * unitRoundoff * std::abs(value)) {
    if (!std::isfinite(std::abs(value))) throw ArithmeticFault("the numbers are too large for float64");
}

HandNumber HandNumber::of(double x) {
    constexpr int mostPlaces = 14;
    if (const auto typed = asTyped(x)) {
        if (std::abs(typed->exponent) > mostPlaces) return rounded(x);
        const std::int64_t power = std::llround(std::pow(10.0, std::abs(typed->exponent)));
        CheckedProducts times;
        const auto exact = times.finish({.whole = times(typed->numerator, typed->exponent > 0 ? power : 1),
                                         .denominator = times(typed->denominator, typed->exponent < 0 ? power : 1)});
        return exact ? HandNumber(*exact) : rounded(x);
    }
    if (!std::isfinite(x)) return rounded(x);
    if (const auto fraction = fractionNear(x)) return HandNumber(*fraction);
    const auto square = std::abs(x) > 1e-3 ? fractionNear(x * x) : std::nullopt;
    return square ? sqrt(HandNumber(*square)) * (x < 0 ? -1 : 1) : rounded(x);
}

HandNumber HandNumber::rounded(std::complex<double> value) {
    return value == 0.0 ? HandNumber() : HandNumber(value, inputRoundoff * std::abs(value));
}

HandNumber HandNumber::conjugate() const {
    HandNumber result = *this;
    result.value_ = std::conj(value_);
    if (result.exact_ && result.exact_->radicand < 0) result.exact_->roots *= -1;
    return result;
}

HandNumber HandNumber::realPart() const {
    return exact_ ? (*this + conjugate()) / 2 : HandNumber(value_.real(), error_);
}

HandNumber HandNumber::imaginaryPart() const {
    if (!exact_) return {value_.imag(), error_};
    if (exact_->radicand >= 0) return 0;
    return HandNumber(Surd{.whole = exact_->roots}) * sqrt(HandNumber(Surd{.whole = -exact_->radicand})) /
           HandNumber(Surd{.whole = exact_->denominator});
}

HandNumber HandNumber::agreeingWith(double x) const {
    return exact_ && std::abs(value_ - x) <= 1e-10 * std::abs(x) ? *this : rounded(x);
}

HandNumber operator-(const HandNumber& a) { return a * -1; }

HandNumber operator+(const HandNumber& a, const HandNumber& b) {
    if (const auto radicand = sharedRadicand(a.exact(), b.exact())) {
        const Surd& x = *a.exact();
        const Surd& y = *b.exact();
        const std::int64_t common = std::gcd(x.denominator, y.denominator);
        const std::int64_t forX = y.denominator / common;
        const std::int64_t forY = x.denominator / common;
        CheckedProducts times;
        if (const auto sum =
                times.finish({times(x.whole, forX) + times(y.whole, forY), times(x.roots, forX) + times(y.roots, forY),
                              times(x.denominator, forX), *radicand}))
            return HandNumber(*sum);
    }
    const std::complex<double> sum = a.value_ + b.value_;
    const double rounding = std::min(a.error_ + b.error_, 1e-11 * std::abs(a.value_));
    const auto settled = [&](double part) { return std::abs(part) <= rounding ? 0 : part; };
    if (std::abs(sum) <= rounding) return 0;
    return {{settled(sum.real()), settled(sum.imag())}, a.error_ + b.error_};
}

HandNumber operator*(const HandNumber& a, const HandNumber& b) {
    if (a.isZero() || b.isZero()) return 0;
    if (a.exact() != nullptr && b.exact() != nullptr) {
        const Surd& x = *a.exact();
        const Surd& y = *b.exact();
        CheckedProducts times;
        std::optional<Surd> product;
        if (const auto radicand = sharedRadicand(&x, &y)) {
            product = times.finish({times(x.whole, y.whole) + times(times(x.roots, y.roots), *radicand),
                                    times(x.whole, y.roots) + times(x.roots, y.whole),
                                    times(x.denominator, y.denominator), *radicand});
        } else if (x.whole == 0 && y.whole == 0 && (x.radicand > 0 || y.radicand > 0)) {
            // √6·√10 is 2√15.
            const std::int64_t common = std::gcd(x.radicand, y.radicand);
            product = times.finish({0, times(times(x.roots, y.roots), common), times(x.denominator, y.denominator),
                                    times(x.radicand / common, y.radicand / common)});
        }
        if (product) return HandNumber(*product);
    }
    if (a.value_ * b.value_ == 0.0) throw ArithmeticFault("the numbers are too small for float64");
    return {a.value_ * b.value_, std::abs(a.value_) * b.error_ + std::abs(b.value_) * a.error_};
}

HandNumber operator/(const HandNumber& a, const HandNumber& b) {
    if (b.isZero()) throw ArithmeticFault("it divides by 0");
    if (const Surd* y = a.exact() != nullptr ? b.exact() : nullptr; y != nullptr && y->roots == 0) {
        return a * HandNumber(Surd{.whole = y->whole < 0 ? -y->denominator : y->denominator,
                                   .denominator = std::abs(y->whole)});
    } else if (y != nullptr) {
        CheckedProducts times;
        const std::int64_t norm = times(y->whole, y->whole) - times(times(y->roots, y->roots), y->radicand);
        if (const auto inverse =
                times.finish({times(y->denominator, y->whole), -times(y->denominator, y->roots), norm, y->radicand}))
            return a * HandNumber(*inverse);
    }
    if (a.isZero()) return 0;
    const std::complex<double> quotient = b.value_.imag() == 0 ? a.value_ / b.value_.real() : a.value_ / b.value_;
    return {quotient, (a.error_ + std::abs(quotient) * b.error_) / std::abs(b.value_)};
}

HandNumber sqrt(const HandNumber& a) {
    if (a.isRational()) {
        const auto above = rootOfWhole(a.exact()->whole);
        const auto below = rootOfWhole(a.exact()->denominator);
        if (above && below) return HandNumber(*above) / HandNumber(*below);
    }
    const double root = std::sqrt(std::abs(a.value_.real()));
    return HandNumber::rounded(a.value_.real() < 0 ? std::complex<double>(0, root) : root);
}

HandMatrix handMatrixOf(const Matrix& m) {
    HandMatrix result(m.rows, m.columns);
    result.columnsBeforeBar = m.columnsBeforeBar;
    for (size_t row = 0; row < m.rows; ++row) {
        double largest = 0;
        for (size_t column = 0; column < m.columns; ++column) largest = std::max(largest, std::abs(m(row, column)));
        for (size_t column = 0; column < m.columns; ++column)
            result(row, column) = isRoundingDust(m(row, column), largest) ? 0 : HandNumber::of(m(row, column));
    }
    return result;
}

Matrix realPartOf(const HandMatrix& m) {
    Matrix result(m.rows, m.columns);
    result.columnsBeforeBar = m.columnsBeforeBar;
    for (size_t i = 0; i < m.entries.size(); ++i) result.entries[i] = m.entries[i].value().real() + 0.0;
    return result;
}

HandVector handColumnOf(const HandMatrix& m, size_t column) {
    HandVector v(m.rows);
    for (size_t row = 0; row < m.rows; ++row) v[row] = m(row, column);
    return v;
}

HandMatrix handMatrixOfColumns(const std::vector<HandVector>& columns) {
    HandMatrix m(columns[0].size(), columns.size());
    for (size_t i = 0; i < m.entries.size(); ++i) m.entries[i] = columns[i % m.columns][i / m.columns];
    return m;
}

HandNumber handDot(const HandVector& a, const HandVector& b) {
    HandNumber sum;
    for (size_t i = 0; i < a.size(); ++i) sum = sum + a[i] * b[i];
    return sum;
}

HandVector scaledBy(HandVector v, const HandNumber& factor) {
    for (HandNumber& x : v) x = x * factor;
    return v;
}

HandNumber factorToWholeNumbers(const HandVector& v) {
    constexpr std::int64_t longest = 9999;
    std::int64_t multiple = 1;
    std::int64_t divisor = 0;
    for (const HandNumber& x : v) {
        const Surd* exact = x.exact();
        if (exact == nullptr || exact->denominator > longest) return 1;
        multiple = std::lcm(multiple, exact->denominator);
        divisor = std::gcd(divisor, std::gcd(exact->whole, exact->roots));
        if (multiple > longest) return 1;
    }
    return divisor == 0 ? 1
                        : HandNumber::of(static_cast<double>(multiple)) / HandNumber::of(static_cast<double>(divisor));
}

} // namespace vecscope
