// The principal axis theorem. The eigenvectors of the quadratic part give the axes, and completing the squares gives
// the centre. The user's own formula is expanded afresh in each new frame, with error bounds that decide what is 0.
// That keeps the digits of a small shape far from the origin, which its coefficients in x, y and z have lost.
#include "geometry/curved/quadric.hpp"

#include "base/hypotenuse.hpp"
#include "geometry/curved/quadratic.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <tuple>

namespace vecscope {
namespace {

using QuadricKind = Quadric::Kind;

/// By Jacobi's rotations. Unlike a general method, they leave an axis exactly alone if no product involves it.
glm::dmat3 principalAxesOf(glm::dmat3 symmetric) {
    glm::dmat3 axes(1);
    for (int turn = 0; turn < 24; ++turn) {
        const int p = turn % 3;
        const int q = (p + 1) % 3;
        if (std::abs(symmetric[p][q]) <= 1e-18 * std::abs(symmetric[p][p] - symmetric[q][q])) continue;
        const double angle = std::atan(2 * symmetric[p][q] / (symmetric[p][p] - symmetric[q][q])) / 2;
        glm::dmat3 rotation(1);
        rotation[p][p] = rotation[q][q] = std::cos(angle);
        rotation[p][q] = std::sin(angle);
        rotation[q][p] = -std::sin(angle);
        symmetric = glm::transpose(rotation) * symmetric * rotation;
        symmetric[p][q] = symmetric[q][p] = 0;
        axes = axes * rotation;
    }
    return axes;
}

QuadricKind kindInThePlane(const Quadric& q, int positive, int negative) {
    if (q.isParabolic) return QuadricKind::Parabola;
    if (positive == 0) return QuadricKind::Empty;
    if (positive == 2) return q.constant != 0 ? QuadricKind::Ellipse : QuadricKind::Point;
    if (negative == 1) return q.constant != 0 ? QuadricKind::Hyperbola : QuadricKind::CrossingLines;
    return q.constant != 0 ? QuadricKind::ParallelLines : QuadricKind::Line;
}

QuadricKind kindInSpace(const Quadric& q, int positive, int negative) {
    if (q.isParabolic && positive + negative == 2)
        return negative == 0 ? QuadricKind::EllipticParaboloid : QuadricKind::HyperbolicParaboloid;
    if (positive == 0) return QuadricKind::Empty;
    if (positive + negative == 3) {
        if (q.constant == 0) return negative == 0 ? QuadricKind::Point : QuadricKind::Cone;
        return std::array{QuadricKind::Ellipsoid, QuadricKind::OneSheet,
                          QuadricKind::TwoSheets}[static_cast<size_t>(negative)];
    }
    // The rest are conics that are drawn out along the third axis.
    switch (kindInThePlane(q, positive, negative)) {
    case QuadricKind::Parabola: return QuadricKind::ParabolicCylinder;
    case QuadricKind::Ellipse: return QuadricKind::EllipticCylinder;
    case QuadricKind::Hyperbola: return QuadricKind::HyperbolicCylinder;
    case QuadricKind::Point: return QuadricKind::Line;
    case QuadricKind::CrossingLines: return QuadricKind::CrossingPlanes;
    case QuadricKind::ParallelLines: return QuadricKind::ParallelPlanes;
    default: return QuadricKind::Plane;
    }
}

/// Puts the axes in the order that Quadric states. Of those with no square, the parabolic one comes first.
void sortAxes(Quadric& q, int parabolicAxis) {
    const auto keyOf = [&](int i) {
        const double square = q.squares[i];
        return std::tuple(square == 0, square < 0, std::abs(square), i != parabolicAxis, i);
    };
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, {}, keyOf);
    q.squares = {q.squares[order[0]], q.squares[order[1]], q.squares[order[2]]};
    q.axes = {q.axes[order[0]], q.axes[order[1]], q.axes[order[2]]};
}

} // namespace

bool Quadric::isRound() const { return std::abs(squares[rank() - 1] - squares[0]) <= 1e-14 * squares[0]; }

std::string_view Quadric::kindName() const {
    switch (kind) {
    case Kind::Empty: return "empty";
    case Kind::Point: return "point";
    case Kind::Line: return "line";
    case Kind::Plane: return "plane";
    case Kind::ParallelLines: return "pair of parallel lines";
    case Kind::CrossingLines: return "pair of crossing lines";
    case Kind::Ellipse: return isRound() ? "circle" : "ellipse";
    case Kind::Hyperbola: return "hyperbola";
    case Kind::Parabola: return "parabola";
    case Kind::ParallelPlanes: return "pair of parallel planes";
    case Kind::CrossingPlanes: return "pair of crossing planes";
    case Kind::EllipticCylinder: return isRound() ? "circular cylinder" : "elliptic cylinder";
    case Kind::HyperbolicCylinder: return "hyperbolic cylinder";
    case Kind::ParabolicCylinder: return "parabolic cylinder";
    case Kind::Ellipsoid: return isRound() ? "sphere" : "ellipsoid";
    case Kind::OneSheet: return "hyperboloid of one sheet";
    case Kind::TwoSheets: return "hyperboloid of two sheets";
    case Kind::Cone: return "cone";
    case Kind::EllipticParaboloid: return "elliptic paraboloid";
    case Kind::HyperbolicParaboloid: break;
    }
    return "hyperbolic paraboloid";
}

int Quadric::rank() const { return 1 + (squares[1] != 0 ? 1 : 0) + (squares[2] != 0 ? 1 : 0); }

double Quadric::semiAxis(int i) const { return 1 / std::sqrt(std::abs(squares[i])); }

// The nearest point is Xᵢ = pᵢ / (1 + μ·squares[i]) for the one Lagrange multiplier μ that leaves every divisor
// positive (Moré, Generalizations of the trust region problem, 1993). The unknown here is the divisor that μ changes
// most, since that may be tiny and needs all its digits.
glm::dvec3 Quadric::nearestTo(const glm::dvec3& point) const {
    glm::dvec3 p = toCanonical(point);
    if (dimensions == 2) p.z = 0;
    const auto excessAt = [&](const glm::dvec3& x) {
        return glm::dot(squares, x * x) - (isParabolic ? x[rank()] : constant);
    };
    if (excessAt(p) == 0) return fromCanonical(p);
    const double side = excessAt(p) < 0 ? 1 : -1;
    const glm::dvec3 signedSquares = side * squares;
    const double greatest = std::max({signedSquares.x, signedSquares.y, signedSquares.z});
    const double leading =
        side * (greatest > 0 ? greatest : std::min({signedSquares.x, signedSquares.y, signedSquares.z}));
    // From a plane of symmetry there may be two nearest points. The nudge chooses one.
    for (int i = 0; i < rank(); ++i) p[i] = p[i] == 0 ? 1e-60 * semiAxis(i) : p[i];
    const auto candidate = [&](double divisor) {
        const glm::dvec3 ratios = squares / leading;
        glm::dvec3 x = p / (1.0 - ratios + divisor * ratios);
        if (isParabolic) x[rank()] += (divisor - 1) / leading / 2;
        return x;
    };
    double within = 1;
    double beyond = greatest > 0 ? 1e-150 : 1e150;
    for (int i = 0; i < 80; ++i) {
        const double middle = std::sqrt(within * beyond);
        (side * excessAt(candidate(middle)) < 0 ? within : beyond) = middle;
    }
    glm::dvec3 nearest = candidate(within);
    for (int i = 0; i < rank(); ++i) nearest[i] = std::abs(nearest[i]) < 1e-40 * semiAxis(i) ? 0 : nearest[i];
    return fromCanonical(nearest);
}

Quadric quadricOf(const Tape& polynomial, int dimensions) {
    constexpr size_t one = Quadratic::one;
    Quadric q{.dimensions = dimensions};
    const auto inCurrentFrame = [&] {
        glm::dmat4 frame(q.axes);
        frame[3] = {q.origin, 1};
        const auto expansion = quadraticOf(polynomial, 0, frame);
        if (!expansion) throw ArithmeticFault("its terms cancel too nearly for float64");
        return *expansion;
    };
    q.axes = principalAxesOf(glm::dmat3(inCurrentFrame().matrix()));

    const Quadratic turned = inCurrentFrame();
    glm::dvec3 slope(0); // Along the axes that have no square.
    for (int i = 0; i < 3; ++i) {
        const auto k = static_cast<size_t>(i);
        q.squares[i] = turned.settled(k, k);
        if (q.squares[i] != 0) q.origin -= q.axes[i] * (turned.settled(k, one) / (2 * q.squares[i]));
        else slope[i] = turned.settled(k, one);
    }
    if (q.squares == glm::dvec3(0)) throw ArithmeticFault("its terms cancel too nearly for float64");
    const double atOrigin = inCurrentFrame().settled(one, one);

    const auto countOf = [&](double sign) {
        return static_cast<int>(
            std::ranges::count_if(std::array{0, 1, 2}, [&](int i) { return q.squares[i] * sign > 0; }));
    };
    const double majority = countOf(1) >= countOf(-1) ? 1 : -1;
    q.isParabolic = slope != glm::dvec3(0);
    int parabolicAxis = -1;
    if (q.isParabolic) {
        const double steepness = hypotenuse(slope.x, slope.y, slope.z);
        const glm::dvec3 uphill = q.axes * (slope / steepness);
        q.origin -= uphill * (atOrigin / steepness);
        for (parabolicAxis = 2; slope[parabolicAxis] == 0;) --parabolicAxis;
        const double sign = countOf(1) == countOf(-1) && slope[parabolicAxis] > 0 ? -1 : majority;
        q.squares *= sign / steepness;
        q.axes[parabolicAxis] = -sign * uphill;
    } else {
        q.constant = atOrigin != 0 ? 1 : 0;
        q.squares /= atOrigin != 0
                         ? -atOrigin
                         : majority * std::max({std::abs(q.squares.x), std::abs(q.squares.y), std::abs(q.squares.z)});
    }
    if (!std::isfinite(glm::length(q.origin) + q.squares.x + q.squares.y + q.squares.z) || q.squares == glm::dvec3(0))
        throw ArithmeticFault("its size is beyond float64");
    sortAxes(q, parabolicAxis);
    if (q.isParabolic && q.rank() == 1 && dimensions == 3) q.axes[2] = glm::cross(q.axes[0], q.axes[1]);
    q.kind = dimensions == 2 ? kindInThePlane(q, countOf(1), countOf(-1)) : kindInSpace(q, countOf(1), countOf(-1));
    return q;
}

} // namespace vecscope
