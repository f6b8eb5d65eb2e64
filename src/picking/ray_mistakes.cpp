#include "picking/mistakes.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using Variants = std::vector<Variant>;
using Matrices = Recipe::Matrices;
using Aim = Recipe::Aim;

constexpr std::array displayScales{2.0, 1.5, 1.25, 1.75, 3.0};

template <class T> Variant setting(T Recipe::*field, T value, std::string detail = {}) {
    return {std::move(detail), [=](Recipe& recipe, const double*) { recipe.*field = value; }};
}

Variants when(bool applies, Variants variants) { return applies ? std::move(variants) : Variants(); }

Variants scalings(double Recipe::*field, std::string_view what) {
    Variants variants;
    for (const double k : displayScales) {
        variants.push_back(setting(field, k, fmt::format("{} is multiplied by {}", what, k)));
        variants.push_back(setting(field, 1 / k, fmt::format("{} is divided by {}", what, k)));
    }
    return variants;
}

double aspectOf(const Camera& camera) { return std::abs(camera.projection[1].y / camera.projection[0].x); }

Variants wrongMouseScale(const Camera&) {
    Variants variants = scalings(&Recipe::mouseScale, "the mouse");
    variants.push_back(
        {"the mouse is multiplied by {}", [](Recipe& r, const double* k) { r.mouseScale = k[0]; }, {1}, 0.2, 5});
    return variants;
}

Variants wrongCorner(const Camera& camera) {
    Variants variants = when(camera.viewport.origin != glm::dvec2(0),
                             {setting(&Recipe::cornerScale, 0.0, "the viewport's corner is taken as (0, 0)")});
    variants.push_back({"the viewport's corner is off by ({}, {})",
                        [](Recipe& r, const double* by) {
                            r.cornerShift = {by[0], by[1]};
                        },
                        {0, 0},
                        -8000,
                        8000});
    return variants;
}

Variants wrongSize(const Camera& camera) {
    const glm::dvec2 size = camera.viewport.size;
    Variants variants =
        when(camera.window.value_or(size) != size,
             {setting(&Recipe::sizeScale, camera.window.value_or(size) / size, "it divides by the window's size")});
    variants.push_back({"it divides by a size of {} × {}",
                        [=](Recipe& r, const double* other) { r.sizeScale = glm::dvec2(other[0], other[1]) / size; },
                        {size.x, size.y},
                        std::min(size.x, size.y) / 10,
                        std::max(size.x, size.y) * 10});
    return variants;
}

Variants oldAspects(const Camera& camera) {
    const double aspect = aspectOf(camera);
    Variants variants;
    for (const auto& [old, name] : {std::pair(1.0, "1"), std::pair(4.0 / 3, "4/3"), std::pair(16.0 / 9, "16/9")}) {
        if (std::abs(aspect / old - 1) > 1e-4)
            variants.push_back(
                setting(&Recipe::xRowScale, aspect / old, fmt::format("your code picks with the aspect {}", name)));
    }
    variants.push_back({"your code picks with the aspect {}",
                        [=](Recipe& r, const double* old) { r.xRowScale = aspect / old[0]; },
                        {aspect},
                        0.3,
                        4});
    return variants;
}

Variants pixelShifts(const Camera&) {
    Variants variants;
    for (const glm::dvec2 shift : {glm::dvec2(0, 1), {0, -1}, {0.5, 0.5}, {-0.5, -0.5}}) {
        variants.push_back(
            setting(&Recipe::mouseShift, shift, fmt::format("the mouse is off by ({}, {})", shift.x, shift.y)));
    }
    return variants;
}

bool reachesInfinityInFloat(const Camera& camera) {
    const glm::dmat4& p = camera.projection;
    return camera.infinite ||
           (camera.isPerspective && std::abs(p[2].z / p[2].w - camera.farDepth) < 2e-7 && !camera.reversedZ);
}

} // namespace

std::span<const RayMistake> rayMistakes() {
    using C = const Camera&;
    static const std::vector<RayMistake> table{
        {"pixel-scale-mismatch", 12, "Right at the window's corner, and worse away from it",
         "Measure the mouse and the viewport in the same unit: on a scaled display, window units are not framebuffer "
         "pixels.",
         wrongMouseScale},
        {"viewport-origin-ignored", 8, "The same offset everywhere",
         "Subtract the viewport's corner from the mouse before dividing by its size.", wrongCorner},
        {"viewport-size-wrong", 6, "Right at the viewport's corner; x and y stretch differently",
         "Divide by the viewport's current size, not the window's or an earlier one.", wrongSize},
        {"far-point-at-infinity", 5, "A good origin, but a NaN direction",
         "Take the second point at a finite depth, such as halfway through the range: this far plane is at infinity.",
         [](C c) { return when(reachesInfinityInFloat(c), {setting(&Recipe::aim, Aim::AtInfinity)}); }},
        {"y-flip", 4, "Mirrored about the horizontal centre line",
         "Reverse NDC y: the flip between the mouse's y and NDC's is missing, or is done twice.",
         [](C) { return Variants{setting(&Recipe::flipsY, true)}; }},
        {"ortho-from-eye", 4, "The origin never moves",
         "An orthographic ray starts at the unprojected pixel, not at the eye, and runs along the camera's forward "
         "axis.",
         [](C c) {
             return when(!c.isPerspective,
                         {setting(&Recipe::aim, Aim::EyeForward), setting(&Recipe::aim, Aim::EyeToNear)});
         }},
        {"near-far-swapped", 4, "The same line backwards, so the farthest object wins",
         "Exchange the two depths: with reversed Z the near plane is at 1.",
         [](C) { return Variants{setting(&Recipe::swapsDepths, true)}; }},
        {"depth-range-mismatch", 2, "The right direction from twice, or half, the near distance",
         "Unproject at the depths that this projection uses: −1 to 1 in OpenGL's convention, 0 to 1 in the others.",
         [](C) { return Variants{setting(&Recipe::otherDepthRange, true)}; }},
        {"viewport-origin-unscaled", 1, "A constant offset, only on a scaled display",
         "Give the viewport's corner the same unit as the mouse and the size.",
         [](C c) {
             return when(c.viewport.origin != glm::dvec2(0), scalings(&Recipe::cornerScale, "the viewport's corner"));
         }},
        {"y-flip-wrong-height", 1, "A constant vertical offset", "Flip y with the window's height, not the viewport's.",
         [](C c) {
             return when(c.window && c.window->y != c.viewport.size.y,
                         {setting(&Recipe::flipsWithViewportHeight, true)});
         }},
        {"stale-projection", 1, "Right on the vertical centre line, and worse to the sides",
         "Rebuild the projection when the viewport is resized, and pick with the one that you draw with.", oldAspects},
        {"off-centre-ignored", 1, "A constant offset, only with a shifted frustum",
         "Invert the whole projection: its third column holds the frustum's shift.",
         [](C c) {
             return when(c.isPerspective && (c.projection[2].x != 0 || c.projection[2].y != 0),
                         {setting(&Recipe::ignoresOffCenter, true)});
         }},
        {"no-w-divide", 1, "The direction ignores the mouse", "Divide each unprojected point by its w.",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::divide, Recipe::Divide::Skipped)}); }},
        {"w-not-reset", 1, "Right only with the camera at the world's origin",
         "After dividing by w, set w to 1 before applying the inverse view.",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::divide, Recipe::Divide::KeepsW)}); }},
        {"multiply-order", 1, "Unrelated to the camera",
         "Invert projection * view, in that order for column vectors, and view * projection for row vectors.",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::WrongOrder)}; }},
        {"in-place-multiply", 1, "Nonsense once the camera turns",
         "Multiply into a temporary: each component must be computed from the old x, y, z and w.",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::InPlace)}; }},
        {"pixel-off-by-one", 0, "At most one pixel off",
         "Use the mouse position as it is: flip with height − y, not height − 1 − y, and add no half pixel.",
         pixelShifts},
        {"direction-as-point", 0, "The direction leans towards the eye's position",
         "Send the direction through the inverse view with w = 0, not 1.",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::aim, Aim::AsPoint)}); }},
        {"far-point-as-direction", 0, "A small error that shrinks as the far plane recedes",
         "The direction is the far point minus the origin, not the far point itself.",
         [](C c) { return when(!c.infinite, {setting(&Recipe::aim, Aim::FarPoint)}); }},
        {"view-not-inverted", 0, "The ray turns against the camera",
         "Go from view to world with the inverse of the view matrix. A camera's own transform is already that inverse.",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::ViewNotInverted)}; }},
        {"view-skipped", 0, "The ray ignores the camera",
         "The ray is still in view space: apply the inverse view matrix.",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::ViewSkipped)}; }},
        {"matrix-transposed", 0, "Nonsense",
         "A matrix is read with its rows as columns: check its order in memory, and the side that the vector is "
         "multiplied on.",
         [](C) {
             return Variants{setting(&Recipe::matrices, Matrices::BothTransposed, "the combined inverse is transposed"),
                             setting(&Recipe::matrices, Matrices::ProjectionTransposed, "P is transposed"),
                             setting(&Recipe::matrices, Matrices::ViewTransposed, "V is transposed")};
         }},
        {"forward-sign", 0, "The ray points behind the camera",
         "Negate the view-space z: a right-handed camera looks along −z, a left-handed one along +z.",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::aim, Aim::ForwardSign)}); }},
        {"ndc-zero-to-one", 0, "Picks are squeezed into one quadrant", "NDC runs from −1 to 1: use 2u − 1, not u.",
         [](C) { return Variants{setting(&Recipe::ndcFromZero, true)}; }},
        {"integer-division", 0, "Every click gives the corner's ray",
         "Convert the mouse to floating point before dividing by the size.",
         [](C) { return Variants{setting(&Recipe::dividesIntegers, true)}; }},
        {"fov-axis-swapped", 0, "Both axes scale about the centre",
         "The field of view is taken for the other axis: check whether your API's is vertical or horizontal.",
         [](C c) {
             return when(c.isPerspective,
                         {setting(&Recipe::focalScale, aspectOf(c)), setting(&Recipe::focalScale, 1 / aspectOf(c))});
         }},
    };
    return table;
}

} // namespace vecscope
