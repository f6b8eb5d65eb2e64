#include "picking/recipe.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <limits>

namespace vecscope {
namespace {

using Matrices = Recipe::Matrices;
using Aim = Recipe::Aim;

glm::dvec2 ndcOf(const Recipe& recipe, const Camera& camera, glm::dvec2 mouse) {
    const glm::dvec2 size = camera.viewport.size * recipe.sizeScale;
    mouse = mouse * recipe.mouseScale + recipe.mouseShift;
    if (recipe.flipsWithViewportHeight && camera.window) mouse.y += camera.window->y - size.y;
    glm::dvec2 share = (mouse - camera.viewport.origin * recipe.cornerScale - recipe.cornerShift) / size;
    if (recipe.dividesIntegers) share = glm::trunc(share);
    const glm::dvec2 ndc = (2.0 * share - 1.0) * glm::dvec2(1, recipe.flipsY ? -camera.ySign() : camera.ySign());
    return ndc * recipe.ndcScale + recipe.ndcShift;
}

glm::dmat4 projectionOf(const Recipe& recipe, const Camera& camera) {
    glm::dmat4 projection = (recipe.projectionFrom != nullptr ? *recipe.projectionFrom : camera).projection;
    if (recipe.ignoresOffCenter) projection[2].x = projection[2].y = 0;
    projection[0].x *= recipe.focalScale;
    projection[1].y *= recipe.focalScale;
    for (int column = 0; column < 4; ++column) projection[column].x *= recipe.xRowScale;
    return projection;
}

/// The depths of the two points that the ray is drawn through.
glm::dvec2 depthsOf(const Recipe& recipe, const Camera& camera) {
    glm::dvec2 depths{camera.nearDepth, camera.farDepth};
    if (recipe.otherDepthRange) depths[camera.reversedZ ? 1 : 0] = camera.convention.depthFromZero ? -1 : 0;
    if (camera.infinite && !recipe.swapsDepths) depths.y = (depths.x + camera.farDepth) / 2;
    return recipe.swapsDepths ? glm::dvec2(depths.y, depths.x) : depths;
}

glm::dvec3 divided(const glm::dvec4& h) { return glm::dvec3(h) / h.w; }

/// With the origins that its matrices give.
MadeRay unprojectBy(const Recipe& recipe, const Camera& camera, const glm::dvec2& mouse) {
    const Camera& viewer = recipe.viewFrom != nullptr ? *recipe.viewFrom : camera;
    const glm::dvec2 ndc = ndcOf(recipe, camera, mouse);
    const glm::dvec2 depths = depthsOf(recipe, camera);
    const glm::dmat4 projection = projectionOf(recipe, camera);
    const Matrices matrices = recipe.matrices;

    // Clip to view, the divide, and view to world; a combined matrix takes the place of the first.
    glm::dmat4 first =
        glm::inverse(matrices == Matrices::ProjectionTransposed ? glm::transpose(projection) : projection);
    glm::dmat4 second = viewer.inverseView;
    if (matrices == Matrices::ViewNotInverted) second = viewer.view;
    if (matrices == Matrices::ViewSkipped) second = glm::dmat4(1);
    if (matrices == Matrices::ViewTransposed) second = glm::transpose(viewer.inverseView);
    if (const double angle = glm::length(recipe.turn); angle > 0) second = glm::rotate(second, angle, recipe.turn);
    const glm::dvec3 eye(second[3]);
    if (matrices == Matrices::WrongOrder || matrices == Matrices::InPlace || matrices == Matrices::BothTransposed) {
        first = matrices == Matrices::WrongOrder ? first * second : second * first;
        if (matrices == Matrices::BothTransposed) first = glm::transpose(first);
        second = glm::dmat4(1);
    }
    const auto inView = [&](double depth) {
        glm::dvec4 h(ndc, depth, 1);
        for (int i = 0; i < 4 && matrices == Matrices::InPlace; ++i) h[i] = (first * h)[i];
        if (matrices != Matrices::InPlace) h = first * h;
        return recipe.divide == Recipe::Divide::Skipped
                   ? h
                   : glm::dvec4(divided(h), recipe.divide == Recipe::Divide::KeepsW ? h.w : 1);
    };
    const glm::dvec4 viewNear = inView(depths.x);
    const glm::dvec3 far(second * inView(depths.y));
    MadeRay ray{{}, glm::dvec3(second * viewNear), eye};
    const glm::dvec3 atUnitDepth = glm::dvec3(viewNear) / std::abs(viewNear.z);
    if (matrices == Matrices::ProjectionNotInverted) {
        // The usual shortcut keeps only x and y of the product, and sets z by hand.
        const glm::dvec3 inViewSpace(glm::dvec2(projection * glm::dvec4(ndc, depths.x, 1)), atUnitDepth.z);
        return {glm::normalize(glm::dmat3(second) * inViewSpace), eye, eye};
    }
    switch (recipe.aim) {
    case Aim::Right: ray.direction = far - ray.near; break;
    case Aim::AsPoint: ray = {glm::dvec3(second * glm::dvec4(atUnitDepth, 1)), eye, eye}; break;
    case Aim::FarPoint: ray.direction = far; break;
    case Aim::ForwardSign:
        ray = {glm::dmat3(second) * (atUnitDepth * glm::dvec3(1, 1, -1)),
               glm::dvec3(second * (viewNear * glm::dvec4(1, 1, -1, 1))), eye};
        break;
    case Aim::EyeForward: return {glm::normalize(far - ray.near), eye, eye};
    case Aim::EyeToNear: return {glm::normalize(ray.near - eye), eye, eye};
    case Aim::AtInfinity: ray.direction = glm::dvec3(std::numeric_limits<double>::quiet_NaN()); break;
    }
    ray.direction = glm::normalize(ray.direction);
    // An orthographic camera's eye is a whole plane.
    if (!camera.isPerspective) ray.eye = glm::dvec3(second * (viewNear * glm::dvec4(1, 1, 0, 1)));
    return ray;
}

} // namespace

MadeRay follow(const Recipe& recipe, const Camera& camera, const glm::dvec2& mouse) {
    using Origin = Recipe::Origin;
    const MadeRay ray = unprojectBy(recipe, camera, mouse);
    const auto startingAt = [&](const glm::dvec3& origin) { return MadeRay{ray.direction, origin, origin}; };
    switch (recipe.origin) {
    case Origin::WorldOrigin: return startingAt(glm::dvec3(0));
    case Origin::ViewTranslation: return startingAt(camera.view[3]);
    case Origin::NegatedViewTranslation: return startingAt(-camera.view[3]);
    default: return ray;
    }
}

} // namespace vecscope
