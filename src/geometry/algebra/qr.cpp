// QR by Gram–Schmidt, as a course does it. One pass leaves a column that is nearly dependent far from perpendicular to
// the others, so passes are repeated until one takes little away (Daniel, Gragg, Kaufman and Stewart's test). That is
// as stable as Householder's method. Elimination judges which columns are dependent, so the result agrees with rank().

#include "geometry/algebra/qr.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/cancellation.hpp"

namespace vecscope {
namespace {

/// Makes v unit, and gives the length that it had. Its squares may be out of float64's range.
double makeUnit(Vector& v) {
    double largest = 0;
    for (const double x : v) largest = std::max(largest, std::abs(x));
    if (largest == 0) return 0;
    const int exponent = std::ilogb(largest);
    for (double& x : v) x = std::ldexp(x, -exponent);
    const double length = std::sqrt(dot(v, v));
    v = v / length;
    return std::ldexp(length, exponent);
}

/// Turns v into the unit vector along its part that is perpendicular to the units, and gives that part's length.
/// It is 0 if rounding leaves no such part.
double straighten(Vector& v, std::span<const Vector> units) {
    constexpr int mostPasses = 4;
    double length = makeUnit(v);
    for (int pass = 0; pass < mostPasses && !units.empty(); ++pass) {
        for (const Vector& q : units) {
            const double along = dot(v, q);
            for (size_t i = 0; i < v.size(); ++i) {
                const double part = along * q[i];
                const bool isRounding = pass == 0 && std::abs(v[i] - part) <= 4 * unitRoundoff * std::abs(part);
                v[i] = isRounding ? 0 : v[i] - part;
            }
        }
        const double kept = makeUnit(v);
        length *= kept;
        if (kept > 0.7) return length;
    }
    return units.empty() ? length : 0;
}

/// It starts from the axis that the units cover least. They must be too few to fill the space.
Vector furtherUnit(std::span<const Vector> units, size_t size) {
    std::vector<double> cover(size);
    for (const Vector& q : units) {
        for (size_t i = 0; i < size; ++i) cover[i] += q[i] * q[i];
    }
    Vector axis(size);
    axis[static_cast<size_t>(std::ranges::min_element(cover) - cover.begin())] = 1;
    straighten(axis, units);
    return axis;
}

/// q · v, or 0 where its terms cancel but for rounding.
double componentAlong(const Vector& q, const Vector& v) {
    double sizeOfTerms = 0;
    for (size_t i = 0; i < v.size(); ++i) sizeOfTerms += std::abs(q[i] * v[i]);
    const double sum = dot(q, v);
    return hasCancelled(sum, sizeOfTerms / 4) ? 0 : sum;
}

} // namespace

QrFactors qrOf(const Matrix& m) {
    const size_t count = std::min(m.rows, m.columns);
    QrFactors factors{{}, Matrix(count, m.columns), echelonOf(m, {}, Rows::Coordinates).pivotColumns};
    std::vector<Vector> units;
    for (size_t column = 0; column < m.columns; ++column) {
        Vector v = columnOf(m, column);
        for (size_t i = 0; i < units.size(); ++i) factors.r(i, column) = componentAlong(units[i], v);
        if (!std::ranges::binary_search(factors.pivotColumns, column)) continue;
        const double length = straighten(v, units);
        factors.r(units.size(), column) = length;
        units.push_back(length > 0 ? v : furtherUnit(units, m.rows));
    }
    while (units.size() < count) units.push_back(furtherUnit(units, m.rows));
    factors.q = fromColumns(units);
    return factors;
}

} // namespace vecscope
