#include "geometry/numbers/traced.hpp"

#include "base/compiler.hpp"

#include <string>

namespace vecscope {
namespace {

using Wide = Int128;

bool isFixed(NumberMode mode) { return mode == NumberMode::Fixed || mode == NumberMode::Q16; }

std::int64_t unitOf(NumberMode mode) { return mode == NumberMode::Fixed ? 10000 : 65536; }

[[noreturn]] void overflow(NumberMode mode) {
    throw ArithmeticFault(mode == NumberMode::Q16 ? "overflow: q16 holds only numbers from −32768 to 32767.99998"
                                                  : "overflow: fixed holds only numbers within ±9.2e14");
}

Traced fromRaw(Wide raw, NumberMode mode) {
    const Wide limit = Wide{1} << (mode == NumberMode::Q16 ? 31 : 63);
    if (raw >= limit || raw < -limit) overflow(mode);
    const auto narrow = static_cast<std::int64_t>(raw);
    const auto value = static_cast<long double>(narrow) / static_cast<long double>(unitOf(mode));
    const bool exactAsDouble = raw < (Wide{1} << 53) && raw > -(Wide{1} << 53);
    return {
        {exactAsDouble ? static_cast<double>(narrow) / static_cast<double>(unitOf(mode)) : static_cast<double>(value),
         0},
        narrow,
        mode};
}

Traced toFixed(double x, NumberMode mode) {
    if (!(std::abs(x) < 1e18)) overflow(mode);
    const double whole = std::trunc(x);
    const Wide base = static_cast<Wide>(whole) * unitOf(mode);
    const double parts = (x - whole) * static_cast<double>(unitOf(mode));
    // The double nearest to 0.3 lies below it, and must not truncate to 0.2999.
    const Traced nearest = fromRaw(base + std::llround(parts), mode);
    return nearest.real.value == x ? nearest : fromRaw(base + static_cast<std::int64_t>(parts), mode);
}

/// A double has over twice a float's digits, so rounding twice equals the float operation for + − × ÷ √.
Traced fromReal(Bounded x, NumberMode mode) {
    if (mode == NumberMode::Float32) x = {static_cast<double>(static_cast<float>(x.value)), 0};
    return {x, 0, mode};
}

} // namespace

Traced makeTraced(Bounded x, NumberMode mode) { return isFixed(mode) ? toFixed(x.value, mode) : fromReal(x, mode); }

double stored(double x, NumberMode mode) { return makeTraced({x, 0}, mode).real.value; }

Traced operator-(const Traced& a) {
    return isFixed(a.mode) ? fromRaw(-Wide{a.raw}, a.mode) : fromReal(-a.real, a.mode);
}

Traced operator+(const Traced& a, const Traced& b) {
    return isFixed(a.mode) ? fromRaw(Wide{a.raw} + b.raw, a.mode) : fromReal(a.real + b.real, a.mode);
}

Traced operator-(const Traced& a, const Traced& b) {
    return isFixed(a.mode) ? fromRaw(Wide{a.raw} - b.raw, a.mode) : fromReal(a.real - b.real, a.mode);
}

Traced operator*(const Traced& a, const Traced& b) {
    return isFixed(a.mode) ? fromRaw(Wide{a.raw} * b.raw / unitOf(a.mode), a.mode) : fromReal(a.real * b.real, a.mode);
}

Traced operator/(const Traced& a, const Traced& b) {
    if (!isFixed(a.mode)) return fromReal(a.real / b.real, a.mode);
    if (b.raw == 0) throw ArithmeticFault("a divisor is 0 in " + std::string(nameOf(a.mode)));
    return fromRaw(Wide{a.raw} * unitOf(a.mode) / b.raw, a.mode);
}

Traced sqrt(const Traced& a) {
    if (!isFixed(a.mode)) return fromReal(sqrt(a.real), a.mode);
    const Wide square = Wide{std::max<std::int64_t>(a.raw, 0)} * unitOf(a.mode);
    auto root = static_cast<Wide>(std::sqrt(static_cast<double>(square))) + 1;
    while (root * root > square) --root;
    return fromRaw(root, a.mode);
}

Traced max(const Traced& a, const Traced& b) {
    if (isFixed(a.mode)) return a.raw < b.raw ? b : a;
    return fromReal(max(a.real, b.real), a.mode);
}

Traced trusted(Traced a, double relativeError) {
    a.real = trusted(a.real, relativeError);
    return a;
}

int sign(const Traced& a) {
    if (std::isnan(a.real.value)) throw ArithmeticFault("the numbers are too large for " + std::string(nameOf(a.mode)));
    return sign(a.real);
}

double toDouble(const Traced& a) {
    // Below 2^51 the double is always close enough to give the integer back.
    const bool large = a.raw > (std::int64_t{1} << 51) || a.raw < -(std::int64_t{1} << 51);
    if (large && toFixed(a.real.value, a.mode).raw != a.raw) {
        throw ArithmeticFault("overflow: this fixed value has more than the 15 digits that a result can keep");
    }
    return a.real.value;
}

} // namespace vecscope
