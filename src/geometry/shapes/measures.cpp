#include "geometry/shapes/measures.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/wide_real.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/shapes/outlines.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <tuple>

namespace vecscope {
namespace {

/// The smallest sphere with all of up to four points on its surface.
Sphere sphereThrough(const std::vector<glm::dvec3>& rim) {
    if (rim.size() == 1) return {rim[0], 0};
    const size_t count = rim.size() - 1;
    Matrix gram(count, count);
    Vector halves(count);
    for (size_t i = 0; i < count; ++i) {
        for (size_t k = 0; k < count; ++k) gram(i, k) = glm::dot(rim[i + 1] - rim[0], rim[k + 1] - rim[0]);
        halves[i] = gram(i, i) / 2;
    }
    const auto weights = solve(gram, halves);
    if (!weights) return {rim[0], std::numeric_limits<double>::infinity()};
    glm::dvec3 offset(0);
    for (size_t i = 0; i < count; ++i) offset += (*weights)[i] * (rim[i + 1] - rim[0]);
    return {rim[0] + offset, glm::length(offset)};
}

/// The smallest enclosing sphere, by Gärtner's pivoting (Fast and robust smallest enclosing balls, 1999). The sphere
/// rests on a basis of at most four points. Each round takes the farthest outlier, which must be on the next sphere,
/// and tries it with each subset of up to three of the old basis.
template <class Farthest> Sphere enclose(const glm::dvec3& start, const Farthest& farthestFrom) {
    constexpr int mostPivots = 200;
    constexpr unsigned allFour = 0b1111;
    std::vector<glm::dvec3> basis{start};
    Sphere best{start, 0};
    for (int pivot = 0; pivot < mostPivots; ++pivot) {
        const glm::dvec3 outlier = farthestFrom(best.center);
        if (glm::distance(outlier, best.center) <= best.radius * (1 + 1e-14)) break;
        const std::vector<glm::dvec3> old = basis;
        Sphere smallest{start, std::numeric_limits<double>::infinity()};
        for (unsigned subset = 1; subset < 1U << old.size() && subset != allFour; ++subset) {
            std::vector<glm::dvec3> rim{outlier};
            for (size_t i = 0; i < old.size(); ++i) {
                if ((subset >> i & 1U) != 0) rim.push_back(old[i]);
            }
            Sphere candidate = sphereThrough(rim);
            for (const glm::dvec3& p : old)
                candidate.radius = std::max(candidate.radius, glm::distance(p, candidate.center));
            if (candidate.radius < smallest.radius) std::tie(smallest, basis) = std::pair(candidate, rim);
        }
        if (smallest.radius <= best.radius) break;
        best = smallest;
    }
    best.radius = std::max(best.radius, glm::distance(farthestFrom(best.center), best.center));
    return best;
}

glm::dvec3 farthestOf(std::span<const glm::dvec3> points, const glm::dvec3& from) {
    return *std::max_element(points.begin(), points.end(), [&](const glm::dvec3& p, const glm::dvec3& q) {
        return glm::dot(p - from, p - from) < glm::dot(q - from, q - from);
    });
}

glm::dvec3 farthestOf(const Shape& shape, const glm::dvec3& from) {
    if (std::holds_alternative<Curved>(shape.form))
        throw ArithmeticFault("there is no method for the smallest sphere round a curve or a surface");
    std::vector<glm::dvec3> peaks = cornersOf(shape.form);
    if (const auto* mesh = std::get_if<Mesh>(&shape.form))
        peaks.assign(mesh->data->vertices().begin(), mesh->data->vertices().end());
    for (glm::dvec3& corner : peaks) corner = transformPoint(shape.model.value_or(glm::dmat4(1)), corner);
    return peaks.empty() ? ConvexBody(shape).farthestFrom(from) : farthestOf(peaks, from);
}

} // namespace

std::optional<double> areaOf(const Shape& shape, const Arithmetic& arithmetic) {
    return std::visit(
        [&]<class T>(const T& s) -> std::optional<double> {
            if constexpr (T::dimension == 2) return s.area(shape.model, arithmetic);
            else return std::nullopt;
        },
        shape.form);
}

std::optional<double> volumeOf(const Shape& shape, const Arithmetic& arithmetic) {
    const double stretch = shape.model ? std::abs(glm::determinant(glm::dmat3(*shape.model))) : 1;
    return std::visit(
        [&]<class T>(const T& s) -> std::optional<double> {
            if constexpr (T::dimension == 3) return s.volume(stretch, arithmetic);
            else return std::nullopt;
        },
        shape.form);
}

template <class S>
std::optional<Vec3<S>> normalWithError(const Calculator<S>& calc, std::span<const glm::dvec3> corners) {
    auto normal = doubledArea(calc, corners);
    // In a sliver the products cancel, and what is left of them would tilt its plane along its length.
    if (calc.mode() == NumberMode::Float64 && !isZero(normal) &&
        isZero(normal - trusted(normal) * calc.constant(1 + 1e-12))) {
        const auto offset = [&](size_t i) { return widened<WideReal>(corners[i]) - widened<WideReal>(corners[0]); };
        Vec3<WideReal> sum{};
        for (size_t i = 1; i + 1 < corners.size(); ++i) sum = sum + cross(offset(i), offset(i + 1));
        normal = calc.input(narrowed(sum)) + (normal - trusted(normal));
    }
    // The two loops of a figure of eight cancel, but it still has a plane.
    for (size_t i = 1; isZero(normal) && i + 1 < corners.size(); ++i) {
        normal = doubledArea(calc, std::array{corners[0], corners[i], corners[i + 1]});
    }
    return isZero(normal) ? std::nullopt : std::optional(unit(normal));
}

template std::optional<Vec3<Bounded>> normalWithError(const Calculator<Bounded>&, std::span<const glm::dvec3>);
template std::optional<Vec3<Traced>> normalWithError(const Calculator<Traced>&, std::span<const glm::dvec3>);

std::optional<glm::dvec3> normalOf(std::span<const glm::dvec3> corners, const Arithmetic& arithmetic) {
    return calculate({arithmetic.mode}, [&](const auto& calc) {
        const auto normal = normalWithError(calc, corners);
        return normal ? std::optional(toDouble(*normal) + 0.0) : std::nullopt;
    });
}

bool areCoplanar(std::span<const glm::dvec3> points, NumberMode mode) {
    if (mode != NumberMode::Float64) {
        // The points have been through some dozens of this mode's roundings at most.
        const Aabb bounds = boundsOf(points);
        const double size = glm::length(glm::max(-bounds.min, bounds.max));
        const double slack = mode == NumberMode::Float32 ? 1e-5 * size : 1e-3 * (1 + size);
        const glm::dvec3 normal = normalOf(points).value_or(glm::dvec3(0));
        return std::ranges::all_of(
            points, [&](const glm::dvec3& p) { return std::abs(glm::dot(p - points[0], normal)) <= slack; });
    }
    const Calculator<Bounded> calc({});
    const auto normal = doubledArea(calc, points);
    const auto unitNormal = normalOf(points);
    const auto across = isZero(normal) && unitNormal ? calc.input(*unitNormal) : normal;
    return std::all_of(points.begin(), points.end(),
                       [&](const glm::dvec3& p) { return isZero(dot(calc.input(p) - calc.input(points[0]), across)); });
}

bool hasWorkableSize(const Shape& shape) {
    const WorkingSize size = std::visit([](const auto& s) { return s.workingSize(); }, shape.form);
    double stretch = 1;
    if (shape.model) {
        const glm::dmat3 m(*shape.model);
        stretch = std::max({largestComponent(m[0]), largestComponent(m[1]), largestComponent(m[2])});
    }
    const double limit = size.highestPower == 2 ? 1e140 : 1e70;
    const auto fits = [&](double length) { return length < limit && length * limit > 1; };
    return size.length == 0 || stretch == 0 || (fits(size.length) && fits(size.length * stretch));
}

bool isBounded(const Form& form) {
    return std::visit([](const auto& s) { return s.isBounded(); }, form);
}

glm::dvec3 supportOf(const Shape& shape, const glm::dvec3& direction) {
    const glm::dvec3 ownDirection = shape.model ? direction * glm::dmat3(*shape.model) : direction;
    const glm::dvec3 farthest = std::visit([&](const auto& s) { return s.support(ownDirection); }, shape.form);
    return shape.model ? transformPoint(*shape.model, farthest) : farthest;
}

Aabb boundsOf(const Shape& shape) {
    Aabb bounds;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 axis = glm::dmat3(1)[i];
        bounds.min[i] = supportOf(shape, -axis)[i];
        bounds.max[i] = supportOf(shape, axis)[i];
    }
    return bounds;
}

Sphere enclosingSphere(std::span<const glm::dvec3> points) {
    return enclose(points[0], [&](const glm::dvec3& from) { return farthestOf(points, from); });
}

Sphere enclosingSphere(std::span<const Shape> shapes) {
    return enclose(supportOf(shapes[0], {1, 0, 0}), [&](const glm::dvec3& from) {
        std::vector<glm::dvec3> peaks;
        for (const Shape& shape : shapes) peaks.push_back(farthestOf(shape, from));
        return farthestOf(peaks, from);
    });
}

Aabb boundsOf(std::span<const glm::dvec3> points) {
    Aabb box{points[0], points[0]};
    for (const glm::dvec3& p : points) box = {glm::min(box.min, p), glm::max(box.max, p)};
    return box;
}

} // namespace vecscope
