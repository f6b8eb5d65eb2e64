#include "geometry/intersection.hpp"
#include "picking/mistakes.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

using Answers = std::vector<HitAnswer>;
using Targets = std::span<const Shape>;

HitAnswer answerOf(const Linear& ray, const Shape& shape) {
    if (ray.direction == glm::dvec3(0)) return std::nullopt;
    const Intersection result = intersect({ray}, shape);
    return result.hit ? HitAnswer(result.t) : std::nullopt;
}

Linear mapped(const glm::dmat4& m, const Linear& ray) {
    return Linear::ray(transformPoint(m, ray.origin), transformVector(m, ray.direction));
}

std::optional<glm::dmat4> inverseModel(const Shape& shape) {
    return shape.model ? inverseOfAffine(*shape.model) : std::nullopt;
}

Linear inOwnSpace(const Linear& ray, const Shape& shape) {
    return mapped(inverseModel(shape).value_or(glm::dmat4(1)), ray);
}

/// The triangle that is hit, in the shape's own space.
std::optional<Triangle> triangleHit(const Intersection& result, const Shape& shape) {
    if (!result.hit) return std::nullopt;
    if (const auto* mesh = std::get_if<Mesh>(&shape.form)) return mesh->triangle(result.index.value_or(0));
    const auto* triangle = std::get_if<Triangle>(&shape.form);
    return triangle != nullptr ? std::optional(*triangle) : std::nullopt;
}

Answers slabNan(const Linear& ray, Targets targets, size_t index) {
    const auto* box = std::get_if<Aabb>(&targets[index].form);
    const Linear local = inOwnSpace(ray, targets[index]);
    for (int i = 0; i < 3 && box != nullptr; ++i) {
        if (local.direction[i] == 0 && (local.origin[i] == box->min[i] || local.origin[i] == box->max[i]))
            return {std::nullopt};
    }
    return {};
}

/// Whether float loses the hit depends on the order of its operations, so any hit within float's reach of an edge
/// counts.
Answers edgeCrack(const Linear& ray, Targets targets, size_t index) {
    const Intersection result = intersect({ray}, targets[index]);
    const auto triangle = triangleHit(result, targets[index]);
    if (!triangle || !result.uv) return {};
    const double longest = std::max(glm::distance(triangle->a, triangle->b), glm::distance(triangle->a, triangle->c));
    const double reach = 1e-6 * (1 + glm::distance(inOwnSpace(ray, targets[index]).origin, triangle->a) / longest);
    return std::min({result.uv->x, result.uv->y, 1 - result.uv->x - result.uv->y}) < reach ? Answers{std::nullopt}
                                                                                           : Answers();
}

Answers fixedEpsilon(const Linear& ray, Targets targets, size_t index) {
    constexpr double largestUsualEpsilon = 1e-4;
    const auto triangle = triangleHit(intersect({ray}, targets[index]), targets[index]);
    if (!triangle) return {};
    const double det = glm::dot(triangle->b - triangle->a,
                                glm::cross(inOwnSpace(ray, targets[index]).direction, triangle->c - triangle->a));
    return std::abs(det) < largestUsualEpsilon ? Answers{std::nullopt} : Answers();
}

Answers originInside(const Linear& ray, Targets targets, size_t index) {
    const Intersection result = intersect({ray}, targets[index]);
    return result.inside && result.interval ? Answers{result.interval->x, -result.interval->x, std::nullopt}
                                            : Answers();
}

Answers behindOrigin(const Linear& ray, Targets targets, size_t index) {
    const Intersection result =
        intersect({Linear{Linear::Kind::Line, ray.origin, ray.direction, ray.end}}, targets[index]);
    if (!result.hit || result.t >= 0 || result.inside) return {};
    return {result.t, result.interval ? result.interval->y : result.t};
}

Answers localDistance(const Linear& ray, Targets targets, size_t index) {
    const HitAnswer t = answerOf(ray, targets[index]);
    return t && targets[index].model ? Answers{*t * glm::length(inOwnSpace(ray, targets[index]).direction)} : Answers();
}

Answers reusedRay(const Linear& ray, Targets targets, size_t index) {
    constexpr size_t longestChain = 64;
    if (index == 0 || index > longestChain) return {};
    Linear carried = ray;
    for (const Shape& earlier : targets.first(index)) carried = inOwnSpace(carried, earlier);
    return {answerOf(carried, targets[index])};
}

/// A test in the shape's own space, of the ray that `localize` takes there. Its direction may be normalised or not.
template <class Localize> Answers inWrongSpace(const Shape& shape, const Localize& localize) {
    const auto inverse = inverseModel(shape);
    if (!inverse || !shape.model) return {};
    const Linear local = localize(*shape.model, *inverse);
    const HitAnswer t = answerOf(local, {shape.form});
    return t ? Answers{t, *t * glm::length(local.direction)} : Answers{t};
}

Answers twoCorners(const Linear& ray, Targets targets, size_t index) {
    const auto* box = std::get_if<Aabb>(&targets[index].form);
    const auto& model = targets[index].model;
    if (box == nullptr || !model) return {};
    const glm::dvec3 a = transformPoint(*model, box->min);
    const glm::dvec3 b = transformPoint(*model, box->max);
    return {answerOf(ray, {Aabb{glm::min(a, b), glm::max(a, b)}})};
}

} // namespace

std::span<const HitMistake> hitMistakes() {
    using M = const glm::dmat4&;
    static const std::vector<HitMistake> table{
        {"slab-nan", "Treat a direction component of 0 apart: 0 times infinity is NaN in the slab test.", slabNan},
        {"shared-edge-crack", "Use a watertight triangle test, or accept u, v and u + v a little beyond their bounds.",
         edgeCrack},
        {"triangle-fixed-epsilon",
         "Compare the determinant with 0, or with a bound that scales with the edges, not with a constant.",
         fixedEpsilon},
        {"box-origin-inside",
         "When the entry is negative and the exit is not, the ray starts inside: return the exit, or 0.", originInside},
        {"hit-behind-origin", "Reject a hit whose t is negative.", behindOrigin},
        {"local-distance-compared",
         "Do not normalise the direction in object space: t is then the same as in the world.", localDistance},
        {"ray-reused-across-objects", "Transform a copy of the ray for each object.", reusedRay},
        {"ray-not-localised", "Take the ray into object space with the inverse model matrix before the test.",
         [](const Linear& r, Targets t, size_t i) { return inWrongSpace(t[i], [&](M, M) { return r; }); }},
        {"model-not-inverted", "Transform the ray by the inverse of the model matrix, not by the matrix.",
         [](const Linear& r, Targets t, size_t i) {
             return inWrongSpace(t[i], [&](M model, M) { return mapped(model, r); });
         }},
        {"local-direction-as-point", "Send the direction through the inverse model matrix with w = 0, not 1.",
         [](const Linear& r, Targets t, size_t i) {
             return inWrongSpace(t[i], [&](M, M inverse) {
                 return Linear::ray(transformPoint(inverse, r.origin), transformPoint(inverse, r.direction));
             });
         }},
        {"aabb-two-corners", "Transform all eight corners to get the world box, or test the ray in object space.",
         twoCorners},
    };
    return table;
}

} // namespace vecscope
