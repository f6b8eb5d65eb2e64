#include "geometry/algebra/matrices.hpp"
#include "geometry/queries/intersection.hpp"
#include "geometry/shapes/measures.hpp"
#include "picking/mistakes.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

namespace vecscope {
namespace {

using Answers = std::vector<HitAnswer>;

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
    if (const auto* mesh = std::get_if<Mesh>(&shape.form)) return mesh->triangle(result.index.value());
    const auto* triangle = std::get_if<Triangle>(&shape.form);
    return triangle != nullptr ? std::optional(*triangle) : std::nullopt;
}

Answers slabNan(const HitTrial& trial) {
    const auto* box = std::get_if<Aabb>(&trial.shape().form);
    const Linear local = inOwnSpace(trial.ray, trial.shape());
    for (int i = 0; i < 3 && box != nullptr; ++i) {
        if (local.direction[i] == 0 && (local.origin[i] == box->min[i] || local.origin[i] == box->max[i]))
            return {std::nullopt};
    }
    return {};
}

/// Whether float loses the hit depends on the order of its operations, so any hit within float's reach of an edge
/// counts.
Answers edgeCrack(const HitTrial& trial) {
    const Intersection result = intersect({trial.ray}, trial.shape());
    const auto triangle = triangleHit(result, trial.shape());
    if (!triangle || !result.uv) return {};
    const double longest = std::max(glm::distance(triangle->a, triangle->b), glm::distance(triangle->a, triangle->c));
    const Linear local = inOwnSpace(trial.ray, trial.shape());
    const double blur = trial.blur * glm::length(local.direction) / glm::length(trial.ray.direction);
    const double reach = 1e-6 + (1e-6 * glm::distance(local.origin, triangle->a) + blur) / longest;
    return std::min({result.uv->x, result.uv->y, 1 - result.uv->x - result.uv->y}) < reach ? Answers{std::nullopt}
                                                                                           : Answers();
}

Answers fixedEpsilon(const HitTrial& trial) {
    constexpr double largestUsualEpsilon = 1e-4;
    const auto triangle = triangleHit(intersect({trial.ray}, trial.shape()), trial.shape());
    if (!triangle) return {};
    const double det = glm::dot(triangle->b - triangle->a,
                                glm::cross(inOwnSpace(trial.ray, trial.shape()).direction, triangle->c - triangle->a));
    return std::abs(det) < largestUsualEpsilon ? Answers{std::nullopt} : Answers();
}

Answers originInside(const HitTrial& trial) {
    const Intersection result = intersect({trial.ray}, trial.shape());
    return result.inside && result.interval ? Answers{result.interval->x, -result.interval->x, std::nullopt}
                                            : Answers();
}

Answers behindOrigin(const HitTrial& trial) {
    const Intersection result =
        intersect({Linear{Linear::Kind::Line, trial.ray.origin, trial.ray.direction, trial.ray.end}}, trial.shape());
    if (!result.hit || result.t >= 0 || result.inside) return {};
    return {result.t, result.interval ? result.interval->y : result.t};
}

Answers localDistance(const HitTrial& trial) {
    const HitAnswer t = answerOf(trial.ray, trial.shape());
    return t && trial.shape().model ? Answers{*t * glm::length(inOwnSpace(trial.ray, trial.shape()).direction)}
                                    : Answers();
}

Answers reusedRay(const HitTrial& trial) {
    constexpr size_t longestChain = 64;
    if (trial.index == 0 || trial.index > longestChain) return {};
    Linear carried = trial.ray;
    for (const Shape& earlier : trial.targets.first(trial.index)) carried = inOwnSpace(carried, earlier);
    return {answerOf(carried, trial.shape())};
}

/// A test in the shape's own space, of the ray that `localize` takes there. Its direction may be normalised or not.
template <class Localize> Answers inWrongSpace(const Shape& shape, const Localize& localize) {
    const auto inverse = inverseModel(shape);
    if (!inverse || !shape.model) return {};
    const Linear local = localize(*shape.model, *inverse);
    const HitAnswer t = answerOf(local, {shape.form});
    return t ? Answers{t, *t * glm::length(local.direction)} : Answers{t};
}

Answers twoCorners(const HitTrial& trial) {
    const auto* box = std::get_if<Aabb>(&trial.shape().form);
    const auto& model = trial.shape().model;
    if (box == nullptr || !model) return {};
    const glm::dvec3 a = transformPoint(*model, box->min);
    const glm::dvec3 b = transformPoint(*model, box->max);
    return {answerOf(trial.ray, {Aabb{glm::min(a, b), glm::max(a, b)}})};
}

Answers exitForEntry(const HitTrial& trial) {
    const Intersection result = intersect({trial.ray}, trial.shape());
    return result.hit && result.interval && !result.inside ? Answers{result.interval->y} : Answers();
}

/// Without the swap, a slab that the ray crosses backwards is entered after it is left.
Answers slabNoSwap(const HitTrial& trial) {
    if (!std::holds_alternative<Aabb>(trial.shape().form) && !std::holds_alternative<Obb>(trial.shape().form))
        return {};
    glm::dvec3 direction = inOwnSpace(trial.ray, trial.shape()).direction;
    if (const auto* box = std::get_if<Obb>(&trial.shape().form))
        direction = direction * glm::dmat3(toMat4(rotationMatrix(box->rotation)));
    return std::min({direction.x, direction.y, direction.z}) < 0 ? Answers{std::nullopt} : Answers();
}

Answers culled(const HitTrial& trial) {
    const Intersection result = intersect({trial.ray}, trial.shape());
    if (!result.hit || result.front || isSolid(trial.shape().form)) return {};
    if (!triangleHit(result, trial.shape())) return {std::nullopt};
    const Intersection front = intersect({trial.ray}, trial.shape(), true);
    return {front.hit ? HitAnswer(front.t) : std::nullopt};
}

/// On a mesh, the last of the triangles that the ray crosses.
Answers farthestTriangle(const HitTrial& trial) {
    if (!std::holds_alternative<Mesh>(trial.shape().form) || !answerOf(trial.ray, trial.shape())) return {};
    const Aabb box = boundsOf(Shape{trial.shape().form});
    const Linear local = inOwnSpace(trial.ray, trial.shape());
    const double beyond =
        (glm::distance(local.origin, box.min) + 2 * glm::distance(box.min, box.max)) / glm::length(local.direction);
    const HitAnswer back =
        answerOf(Linear::ray(local.origin + beyond * local.direction, -local.direction), {trial.shape().form});
    return back ? Answers{beyond - *back} : Answers();
}

constexpr std::array<std::string_view, 9> modelSlips{"the model matrix lacks its scale",
                                                     "the model matrix lacks its rotation",
                                                     "the model matrix lacks its translation",
                                                     "the model matrix has only its translation",
                                                     "the model's rotation is inverted, or transposed",
                                                     "the model is rotated before it is scaled",
                                                     "the model is translated before it is rotated and scaled",
                                                     "the quaternion's (x, y, z, w) is read as (w, x, y, z)",
                                                     "the quaternion's (w, x, y, z) is read as (x, y, z, w)"};

/// Takes the model matrix apart and puts it together wrongly, in the order of `modelSlips`. Earlier frames follow.
Answers otherModels(const HitTrial& trial) {
    const glm::dmat4 model = trial.shape().model.value_or(glm::dmat4(1));
    const glm::dvec3 move(model[3]);
    const glm::dmat3 linear(model);
    const glm::dvec3 sizes(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
    const glm::dmat3 scale({sizes.x, 0, 0}, {0, sizes.y, 0}, {0, 0, sizes.z});
    const glm::dmat3 turn(linear[0] / sizes.x, linear[1] / sizes.y, linear[2] / sizes.z);
    const glm::dquat q = glm::normalize(glm::quat_cast(turn));
    const auto answerFor = [&](const glm::dmat3& part, const glm::dvec3& translation) {
        glm::dmat4 other(part);
        other[3] = glm::dvec4(translation, 1);
        return answerOf(trial.ray, {trial.shape().form, other});
    };
    Answers answers(modelSlips.size(), answerOf(trial.ray, trial.shape()));
    if (inverseModel(trial.shape())) {
        answers = {answerFor(turn, move),
                   answerFor(scale, move),
                   answerFor(linear, {}),
                   answerFor(glm::dmat3(1), move),
                   answerFor(glm::transpose(turn) * scale, move),
                   answerFor(scale * turn, move),
                   answerFor(linear, linear * move),
                   answerFor(glm::mat3_cast(glm::dquat(q.x, q.y, q.z, q.w)) * scale, move),
                   answerFor(glm::mat3_cast(glm::dquat(q.z, q.w, q.x, q.y)) * scale, move)};
    }
    for (const EarlierFrame& frame : trial.earlier) {
        const bool isSameScene = frame.targets.size() == trial.targets.size();
        answers.push_back(answerOf(trial.ray, isSameScene ? frame.targets[trial.index] : trial.shape()));
    }
    return answers;
}

std::string otherModelInWords(size_t way) {
    return way < modelSlips.size() ? std::string(modelSlips.at(way))
                                   : "the target is where it was " + framesBeforeInWords(way - modelSlips.size() + 1);
}

} // namespace

HitAnswer answerOf(const Linear& ray, const Shape& shape) {
    if (ray.direction == glm::dvec3(0)) return std::nullopt;
    const Intersection result = intersect({ray}, shape);
    return result.hit ? HitAnswer(result.t) : std::nullopt;
}

std::span<const HitMistake> hitMistakes() {
    using M = const glm::dmat4&;
    static const std::vector<HitMistake> table{
        {"slab-nan", "Treat a direction component of 0 apart: 0 times infinity is NaN in the slab test.", slabNan,
         true},
        {"shared-edge-crack", "Use a watertight triangle test, or accept u, v and u + v a little beyond their bounds.",
         edgeCrack, true},
        {"triangle-fixed-epsilon",
         "Compare the determinant with 0, or with a bound that scales with the edges, not with a constant.",
         fixedEpsilon, true},
        {"box-origin-inside",
         "When the entry is negative and the exit is not, the ray starts inside: return the exit, or 0.", originInside,
         true},
        {"hit-behind-origin", "Reject a hit whose t is negative.", behindOrigin},
        {"local-distance-compared",
         "Do not normalise the direction in object space: t is then the same as in the world.", localDistance},
        {"ray-reused-across-objects", "Transform a copy of the ray for each object.", reusedRay},
        {"ray-not-localised", "Take the ray into object space with the inverse model matrix before the test.",
         [](const HitTrial& t) { return inWrongSpace(t.shape(), [&](M, M) { return t.ray; }); }},
        {"model-not-inverted", "Transform the ray by the inverse of the model matrix, not by the matrix.",
         [](const HitTrial& t) { return inWrongSpace(t.shape(), [&](M model, M) { return mapped(model, t.ray); }); }},
        {"local-direction-as-point", "Send the direction through the inverse model matrix with w = 0, not 1.",
         [](const HitTrial& t) {
             return inWrongSpace(t.shape(), [&](M, M inverse) {
                 return Linear::ray(transformPoint(inverse, t.ray.origin), transformPoint(inverse, t.ray.direction));
             });
         }},
        {"aabb-two-corners", "Transform all eight corners to get the world box, or test the ray in object space.",
         twoCorners},
        {"exit-for-entry", "Return the smaller t, where the ray enters, unless that is negative.", exitForEntry},
        {"slab-no-swap", "Where a component of the direction is negative, swap that slab's two t.", slabNoSwap},
        {"backface-culled", "Accept a determinant of either sign, or check the order of the corners.", culled},
        {"farthest-hit", "Test every shape and every triangle, and keep the smallest t.", farthestTriangle, false,
         true},
        {"model-differs", "Pick with the model matrix that you draw with, parents included.", otherModels, false, false,
         otherModelInWords},
    };
    return table;
}

} // namespace vecscope
