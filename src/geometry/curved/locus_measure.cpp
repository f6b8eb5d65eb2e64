// Lengths and areas, by globally adaptive Gauss-Legendre quadrature as in QUADPACK: the piece whose halves disagree
// most with it is halved next. An area is an integral of integrals. Where the formula is undefined there is nothing to
// measure.
#include "geometry/curved/locus.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace vecscope {
namespace {

using Integrand = std::function<double(double)>;

double fivePointRule(const Integrand& f, const Interval& range) {
    constexpr std::array<std::pair<double, double>, 2> nodes{
        {{0.5384693101056831, 0.47862867049936647}, {0.906179845938664, 0.23692688505618908}}};
    const double half = range.width() / 2;
    double sum = 128.0 / 225 * f(range.middle());
    for (const auto& [node, weight] : nodes)
        sum += weight * (f(range.middle() - node * half) + f(range.middle() + node * half));
    return sum * half;
}

/// Of a function that is not negative, with an estimate of the error.
Bounded integralOf(const Integrand& f, const Interval& whole, int firstPieces, int mostHalvings, double tolerance) {
    struct Piece {
        Interval range;
        double left, right, error;
    };
    std::vector<Piece> pieces;
    Bounded total;
    const auto add = [&](const Interval& range, double estimate) {
        const double left = fivePointRule(f, {range.low, range.middle()});
        const double right = fivePointRule(f, {range.middle(), range.high});
        pieces.push_back({range, left, right, std::abs(left + right - estimate)});
        std::ranges::push_heap(pieces, {}, &Piece::error);
        total = {total.value + left + right, total.error + std::abs(left + right - estimate)};
    };
    for (int i = 0; i < firstPieces; ++i) {
        const Interval range{whole.at(1.0 * i / firstPieces), whole.at((i + 1.0) / firstPieces)};
        add(range, fivePointRule(f, range));
    }
    for (int i = 0; i < mostHalvings && total.error > tolerance * total.value; ++i) {
        const Piece worst = pieces.front();
        if (worst.range.width() < 1e-14 * whole.width()) break;
        std::ranges::pop_heap(pieces, {}, &Piece::error);
        pieces.pop_back();
        total = {total.value - worst.left - worst.right, total.error - worst.error};
        add({worst.range.low, worst.range.middle()}, worst.left);
        add({worst.range.middle(), worst.range.high}, worst.right);
    }
    return total;
}

/// The stretches of a range on which a function is not NaN.
std::vector<Interval> definedPartsOf(const Integrand& f, const Interval& whole, int samples) {
    const auto edgeBetween = [&](double inside, double outside) {
        for (int i = 0; i < 48; ++i)
            (std::isnan(f((inside + outside) / 2)) ? outside : inside) = (inside + outside) / 2;
        return inside;
    };
    std::vector<Interval> parts;
    bool wasDefined = false;
    for (int i = 0; i <= samples; ++i) {
        const double t = whole.at(1.0 * i / samples);
        const double before = whole.at((i - 1.0) / samples);
        const bool isDefined = !std::isnan(f(t));
        if (isDefined && !wasDefined) parts.push_back({i == 0 ? t : edgeBetween(t, before), whole.high});
        if (!isDefined && wasDefined) parts.back().high = edgeBetween(before, t);
        wasDefined = isDefined;
    }
    return parts;
}

/// Over each part, with the substitution t = 3s² − 2s³. That removes the singularity that a square root has at an end.
Bounded integralOverParts(const Integrand& f, std::span<const Interval> parts, int firstPieces, int mostHalvings,
                          double tolerance) {
    Bounded total;
    for (const Interval& part : parts) {
        const auto eased = [&](double s) {
            const double value = f(part.at(s * s * (3 - 2 * s))) * 6 * s * (1 - s) * part.width();
            return std::isfinite(value) ? value : 0;
        };
        total = total + integralOf(eased, {0, 1}, firstPieces, mostHalvings, tolerance);
    }
    return total;
}

/// Whether a curve runs off to infinity at one end of a stretch: its chords do not shrink as they close in on it. The
/// quadrature cannot tell, since float64 cuts the curve short.
bool runsOffAt(TapeRun<double>& run, double end, double otherEnd) {
    const auto at = [&](double share) { return pointAt(run, {end + share * (otherEnd - end), 0, 0}); };
    const glm::dvec3 outer = at(1e-7);
    const glm::dvec3 middle = at(1e-9);
    const double lastChord = glm::distance(middle, at(1e-11));
    return lastChord > 0.9 * glm::distance(outer, middle) && lastChord > 1e-3 * glm::length(outer);
}

/// Throws Unsettled if it takes too long.
Bounded measureOf(const Parametric& p) {
    TapeRun<double> run(p.point);
    double spent = 0;
    const double steps = 2 * p.point.steps();
    const auto sizeAt = [&](double u, double v) {
        if ((spent += steps) > 2 * stepsOfASearch) throw Unsettled("the integral takes too long");
        return glm::length(pointAt(run, {u, v, 0}));
    };
    const auto density = [&](double u, double v) {
        if (std::isnan(sizeAt(u, v))) return 0.0;
        const auto [byU, byV] = tangentsOf(run);
        return glm::length(p.domain.count == 1 ? byU : glm::cross(byU, byV));
    };
    const bool mayHaveGaps = courseOver(p.point, p.domain) != Interval::Course::Continuous;
    const auto partsAlongU = [&](double v, int samples) {
        const Interval& us = p.domain.ranges[0];
        return mayHaveGaps ? definedPartsOf([&](double u) { return sizeAt(u, v); }, us, samples) : std::vector{us};
    };
    // The derivatives of a routine are differences, which have fewer digits.
    const double tolerance = p.point.calls.empty() ? 1e-11 : 1e-7;
    if (p.domain.count == 1) {
        const std::vector<Interval> parts = partsAlongU(0, 2000);
        for (const Interval& part : parts) {
            if (runsOffAt(run, part.low, part.high) || runsOffAt(run, part.high, part.low))
                throw Unsettled("the curve runs off to infinity");
        }
        return integralOverParts([&](double u) { return density(u, 0); }, parts, p.point.calls.empty() ? 61 : 13,
                                 20'000, tolerance);
    }

    constexpr int samples = 200;
    Bounded strips;
    const auto strip = [&](double v) {
        const Bounded one =
            integralOverParts([&](double u) { return density(u, v); }, partsAlongU(v, samples), 7, 90, 100 * tolerance);
        strips = strips + one;
        return one.value;
    };
    const auto rows = definedPartsOf([&](double v) { return partsAlongU(v, samples).empty() ? std::nan("") : 0; },
                                     p.domain.ranges[1], samples);
    Bounded total = integralOverParts(strip, rows, 7, 40, 1000 * tolerance);
    if (strips.value > 0) total.error += total.value * strips.error / strips.value;
    return total;
}

std::optional<double> settledMeasureOf(const Parametric& p) {
    try {
        const Bounded total = measureOf(p);
        if (std::isfinite(total.value) && total.error <= 1e-4 * total.value) return total.value;
    } catch (const Unsettled&) {
        // It has none that can be vouched for.
    }
    return std::nullopt;
}

} // namespace

Parametric byAngles(const Quadric& closed) {
    using std::numbers::pi;
    TapeBuilder builder;
    const bool isSurface = closed.dimensions == 3;
    const Slot latitude = isSurface ? 1 : builder.constant(0);
    const auto ofLongitude = [&](Op wave) {
        return builder.apply(Op::Multiply, builder.apply(wave, 0), builder.apply(Op::Cos, latitude));
    };
    glm::dmat4 frame(0);
    for (int i = 0; i < closed.dimensions; ++i) frame[i] = {closed.axes[i] * closed.semiAxis(i), 0};
    frame[3] = {closed.origin, 1};
    const Slots point =
        builder.mapped(frame, {ofLongitude(Op::Cos), ofLongitude(Op::Sin), builder.apply(Op::Sin, latitude)});
    Domain domain{isSurface ? 2U : 1U, {Interval{0, 2 * pi}}};
    if (isSurface) domain.ranges[1] = {-pi / 2, pi / 2};
    return {builder.finish({point.begin(), point.end()}), domain, {isSurface ? "u" : "t", "v"}};
}

std::optional<double> Locus::measure() const {
    std::call_once(hasMeasure_, [&] {
        if (parametric() != nullptr) measure_ = settledMeasureOf(*parametric());
        else if (quadric() != nullptr && quadric()->isBounded() && quadric()->constant != 0)
            measure_ = settledMeasureOf(byAngles(*quadric()));
    });
    return measure_;
}

} // namespace vecscope
