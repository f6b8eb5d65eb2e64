// A conic against an equation of degree two. In homogeneous coordinates every conic is traced by three quadratics in
// one parameter s, so the equation becomes a quartic in s. Its roots lie between those of its derivative, and a root of
// the derivative at which the quartic is 0 to within its error bound is a tangency. Running s and then 1/s over [−1, 1]
// covers the whole conic, however far out, with no large numbers.
#include "geometry/curved/meetings.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// The coefficients, from the constant up.
using BoundedPolynomial = std::vector<Bounded>;
/// X, Y and the homogeneous W, in multiples of the semi-axes, each as the coefficients of 1, s and s².
using ConicTrace = std::array<std::array<double, 3>, 3>;

std::vector<ConicTrace> tracesOf(Quadric::Kind kind) {
    using Kind = Quadric::Kind;
    switch (kind) {
    case Kind::Ellipse: return {{{{1, 0, -1}, {0, 2, 0}, {1, 0, 1}}}};
    case Kind::Hyperbola: return {{{{1, 0, 1}, {-1, 0, 1}, {0, 2, 0}}}};
    case Kind::Parabola: return {{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}}};
    case Kind::CrossingLines: return {{{{0, 1, 0}, {0, 1, 0}, {1, 0, 0}}}, {{{0, -1, 0}, {0, 1, 0}, {1, 0, 0}}}};
    case Kind::ParallelLines: return {{{{1, 0, 0}, {0, 1, 0}, {1, 0, 0}}}, {{{-1, 0, 0}, {0, 1, 0}, {1, 0, 0}}}};
    case Kind::Line: return {{{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}}};
    case Kind::Point: return {{{{0, 0, 0}, {0, 0, 0}, {1, 0, 0}}}};
    default: return {};
    }
}

Bounded valueOfPolynomial(const BoundedPolynomial& p, double s) {
    Bounded sum;
    for (size_t i = p.size(); i-- > 0;) sum = sum * Bounded{s, 0} + p[i];
    return sum;
}

/// In order, and within a little more than [−1, 1]. The polynomial must not be 0.
std::vector<Root> rootsOfPolynomial(BoundedPolynomial p) {
    constexpr double reach = 1.0137;
    while (!p.empty() && sign(p.back()) == 0) p.pop_back();
    if (p.size() < 2) return {};
    BoundedPolynomial derivative;
    for (size_t i = 1; i < p.size(); ++i) derivative.push_back(p[i] * Bounded{static_cast<double>(i), 0});
    std::vector<Root> turns = rootsOfPolynomial(derivative);
    turns.push_back({{reach, 0, 0}});
    std::vector<Root> roots;
    double from = -reach;
    for (const Root& turn : turns) {
        const int before = sign(valueOfPolynomial(p, from));
        const int after = sign(valueOfPolynomial(p, turn.at.x));
        if (after == 0 && before != 0 && turn.at.x != reach) roots.push_back({turn.at, true});
        if (before * after < 0) {
            Interval range{from, turn.at.x};
            if (p[0].value == 0 && range.contains(0)) range = {};
            for (int i = 0; i < 110; ++i)
                (valueOfPolynomial(p, range.middle()).value * before > 0 ? range.low : range.high) = range.middle();
            roots.push_back({{range.middle(), 0, 0}});
        }
        from = turn.at.x;
    }
    return roots;
}

BoundedPolynomial quarticAlong(const Quadratic& equation, const ConicTrace& trace) {
    constexpr std::array<size_t, 3> unknowns{0, 1, Quadratic::one};
    BoundedPolynomial quartic(5);
    for (size_t i = 0; i < 3; ++i) {
        for (size_t k = i; k < 3; ++k) {
            for (size_t power = 0; power < 9; ++power) {
                Bounded& sum = quartic[power / 3 + power % 3];
                sum = sum + equation(unknowns[i], unknowns[k]) * Bounded{trace[i][power / 3] * trace[k][power % 3], 0};
            }
        }
    }
    for (Bounded& coefficient : quartic) coefficient.value = sign(coefficient) == 0 ? 0 : coefficient.value;
    return quartic;
}

} // namespace

std::optional<Meetings> meetingsOfConic(const Curved& conic, const Tape& equations) {
    const Quadric* q = conic.locus->quadric();
    if (q == nullptr) return std::nullopt;
    glm::dmat4 own(0);
    own[0] = {q->axes[0] * q->semiAxis(0), 0};
    own[1] = {q->axes[1] * (q->rank() > 1 ? q->semiAxis(1) : 1), 0};
    own[3] = {q->origin, 1};
    const glm::dmat4 toWorld = conic.frame * own;

    // Of two equations, one may be that of the conic's own plane. If not, that plane is solved and the other is
    // checked.
    std::optional<Quadratic> equation;
    bool needsCheck = false;
    for (size_t k = 0; k < equations.outputs.size(); ++k) {
        const auto polynomial = quadraticOf(equations, k, toWorld);
        if (!polynomial) return std::nullopt;
        if (equation && polynomial->degree() == 0 && polynomial->settled(Quadratic::one, Quadratic::one) == 0) continue;
        needsCheck = equation.has_value();
        equation = polynomial;
    }

    Meetings meetings;
    const double size = sizeOf(conic);
    const auto add = [&](const ConicTrace& trace, double s, bool isTouch) {
        const auto at = [&](size_t i) { return trace[i][0] + s * (trace[i][1] + s * trace[i][2]); };
        if (at(2) == 0) return; // An asymptote.
        const glm::dvec3 point = transformPoint(toWorld, {at(0) / at(2), at(1) / at(2), 0});
        const auto isSame = [&](const Meeting& known) {
            return glm::distance(known.point, point) <= 1e-10 * (size + glm::distance(point, glm::dvec3(toWorld[3])));
        };
        if (std::ranges::none_of(meetings.found, isSame) && (!needsCheck || isRootOf(equations, point, 64 * size)))
            meetings.found.push_back({point, {}, isTouch && !needsCheck});
    };
    for (ConicTrace trace : tracesOf(q->kind)) {
        for (int chart = 0; chart < 2; ++chart) {
            const BoundedPolynomial quartic = quarticAlong(*equation, trace);
            if (std::ranges::all_of(quartic, [](const Bounded& c) { return c.value == 0; })) {
                if (needsCheck) return std::nullopt;
                meetings.isContinuum = q->kind != Quadric::Kind::Point;
                add(trace, 1, true);
                break;
            }
            for (const Root& root : rootsOfPolynomial(quartic)) add(trace, root.at.x, root.isMultiple);
            for (auto& coordinate : trace) std::swap(coordinate[0], coordinate[2]);
        }
    }
    return meetings;
}

} // namespace vecscope
