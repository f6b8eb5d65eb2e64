#include "geometry/numbers/cancellation.hpp"

#include "geometry/numbers/exact.hpp"
#include "geometry/numbers/typed.hpp"

namespace vecscope {
namespace {

bool isTypedOrWhole(const Vector& v) {
    return std::all_of(v.begin(), v.end(),
                       [](double x) { return asTyped(x) || (x == std::floor(x) && std::abs(x) < largestExactWhole); });
}

Exact exactDot(const Vector& a, const Vector& b) {
    Exact sum;
    for (size_t i = 0; i < a.size(); ++i) sum = sum + Exact(a[i]) * Exact(b[i]);
    return sum;
}

} // namespace

double settledDot(const Vector& a, const Vector& b, double computed) {
    double sizeOfTerms = 0;
    for (size_t i = 0; i < a.size(); ++i) sizeOfTerms += std::abs(a[i] * b[i]);
    if (!std::isfinite(sizeOfTerms) || !hasCancelled(computed, sizeOfTerms)) return computed;
    return isTypedOrWhole(a) && isTypedOrWhole(b) ? toDouble(exactDot(a, b)) : 0;
}

std::optional<Vector> exactRejection(const Vector& a, const Vector& b) {
    if (!isTypedOrWhole(a) || !isTypedOrWhole(b)) return std::nullopt;
    const Exact multiple = exactDot(a, b) / exactDot(b, b);
    return Vector::generate(a.size(), [&](size_t i) { return toDouble(Exact(a[i]) - multiple * Exact(b[i])); });
}

} // namespace vecscope
