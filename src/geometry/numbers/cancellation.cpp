#include "geometry/numbers/cancellation.hpp"

#include "geometry/numbers/exact.hpp"
#include "geometry/numbers/typed.hpp"

namespace vecscope {

double settledDot(const Vector& a, const Vector& b, double computed) {
    double sizeOfTerms = 0;
    for (size_t i = 0; i < a.size(); ++i) sizeOfTerms += std::abs(a[i] * b[i]);
    if (!std::isfinite(sizeOfTerms) || !hasCancelled(computed, sizeOfTerms)) return computed;
    const auto isTyped = [](double x) { return asTyped(x) || (x == std::floor(x) && std::abs(x) < largestExactWhole); };
    if (!std::all_of(a.begin(), a.end(), isTyped) || !std::all_of(b.begin(), b.end(), isTyped)) return 0;
    Exact sum;
    for (size_t i = 0; i < a.size(); ++i) sum = sum + Exact(a[i]) * Exact(b[i]);
    return toDouble(sum);
}

} // namespace vecscope
