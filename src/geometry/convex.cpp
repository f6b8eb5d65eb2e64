#include "geometry/convex.hpp"

#include "geometry/measures.hpp"
#include "geometry/proximity.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <tuple>

namespace vecscope {
namespace {

/// What rounding and iteration leave uncertain about distances to this shape.
double toleranceOf(const Shape& shape) {
    const Aabb bounds = boundsOf(shape);
    return iterationTolerance * glm::distance(bounds.min, bounds.max) + 1e-14 * glm::length(bounds.min);
}

/// Cuts the simplex down to its face nearest to the origin, and returns the nearest point.
glm::dvec3 reduceSimplex(std::vector<glm::dvec3>& simplex) {
    const glm::dvec3 origin(0);
    if (simplex.size() < 3) return proximity({Linear::between(simplex.front(), simplex.back())}, origin).closest;
    if (simplex.size() == 3) return proximity({Triangle{simplex[0], simplex[1], simplex[2]}}, origin).closest;

    bool enclosed = true;
    size_t dropped = 0;
    glm::dvec3 best(std::numeric_limits<double>::infinity());
    for (size_t i = 0; i < 4; ++i) {
        const Triangle face{simplex[(i + 1) % 4], simplex[(i + 2) % 4], simplex[(i + 3) % 4]};
        const glm::dvec3 normal = glm::cross(face.b - face.a, face.c - face.a);
        const double height = glm::dot(simplex[i] - face.a, normal);
        const bool flat = std::abs(height) <= 1e-13 * glm::length(normal) * glm::distance(simplex[i], face.a);
        enclosed = enclosed && !flat && height * glm::dot(-face.a, normal) >= 0;
        const glm::dvec3 nearest = proximity({face}, origin).closest;
        if (glm::length(nearest) < glm::length(best)) std::tie(best, dropped) = std::pair(nearest, i);
    }
    simplex.erase(simplex.begin() + static_cast<std::ptrdiff_t>(dropped));
    return enclosed ? origin : best;
}

} // namespace

glm::dvec3 closestOnDistorted(const Shape& shape, const glm::dvec3& point) {
    const glm::dmat4 model = shape.model.value_or(glm::dmat4(1));
    const Shape local{shape.form};
    const auto inverse = inverseOfAffine(model);
    if (inverse && proximity(local, transformPoint(*inverse, point)).contained) return point;

    // Minimises ‖M·x − point‖ over the local shape by ADMM (Boyd et al. 2011, 5.2), balancing its residuals.
    constexpr int mostIterations = 20000;
    const glm::dmat3 m(model);
    const glm::dmat3 gram = glm::transpose(m) * m;
    const Aabb bounds = boundsOf(local);
    const glm::dvec3 middle = (bounds.min + bounds.max) / 2.0;
    const glm::dvec3 pull = (point - transformPoint(model, middle)) * m;
    const double settled = 1e-15 * (glm::distance(bounds.min, bounds.max) + glm::length(middle));
    double penalty = (gram[0][0] + gram[1][1] + gram[2][2]) / 3;
    glm::dvec3 inside(0);
    glm::dvec3 debt(0);
    for (int i = 0; i < mostIterations && penalty > 0; ++i) {
        const glm::dvec3 free = glm::inverse(gram + glm::dmat3(penalty)) * (pull + penalty * (inside - debt));
        const glm::dvec3 next = proximity(local, middle + free + debt).closest - middle;
        const double violation = glm::distance(free, next);
        const double movement = glm::distance(next, inside);
        debt += free - next;
        inside = next;
        if (violation + movement <= settled) break;
        const double factor = i % 8 != 7 || i > 400       ? 1
                              : violation > 10 * movement ? 2
                              : movement > 10 * violation ? 0.5
                                                          : 1;
        penalty *= factor;
        debt /= factor;
    }
    const glm::dvec3 found = transformPoint(model, middle + inside);
    return !inverse && glm::distance(found, point) <= toleranceOf(shape) ? point : found;
}

Separation separationOf(const Shape& first, const Shape& second) {
    // Gilbert, Johnson and Keerthi: the point of first − second that is nearest to the origin.
    constexpr int mostIterations = 300;
    const auto support = [&](const glm::dvec3& d) { return supportOf(first, d) - supportOf(second, -d); };
    const double tolerance = toleranceOf(first) + toleranceOf(second);
    std::vector<glm::dvec3> simplex{support({1, 0, 0})};
    glm::dvec3 nearest = simplex[0];
    double provenGap = 0;
    for (int i = 0; i < mostIterations && glm::length(nearest) > tolerance; ++i) {
        const double distance = glm::length(nearest);
        const glm::dvec3 next = support(-nearest);
        provenGap = std::max(provenGap, glm::dot(next, nearest) / distance);
        if (distance - provenGap <= tolerance / 4) break;
        simplex.push_back(next);
        const glm::dvec3 improved = reduceSimplex(simplex);
        if (glm::length(improved) >= distance) break;
        nearest = improved;
    }
    // Where the iteration stalls short of a proof, a gap under 10⁻⁹ of the size is still no gap.
    return {provenGap <= tolerance && glm::length(nearest) <= 100 * tolerance, nearest};
}

std::optional<double> firstContact(const Shape& shape, const glm::dvec3& origin, const glm::dvec3& direction) {
    // Newton's method on the distance, which is convex along a line, so no step overshoots.
    constexpr int mostIterations = 200;
    const double tolerance = toleranceOf(shape);
    double t = glm::dot(supportOf(shape, -direction) - origin, direction) / glm::dot(direction, direction);
    for (int i = 0; i < mostIterations; ++i) {
        const glm::dvec3 at = origin + t * direction;
        const Proximity near = proximity(shape, at);
        if (near.distance <= tolerance) return t;
        const double approach = glm::dot(near.closest - at, direction) / near.distance;
        if (approach <= iterationTolerance * glm::length(direction)) break;
        t += near.distance / approach;
    }
    return std::nullopt;
}

} // namespace vecscope
