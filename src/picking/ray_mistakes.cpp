#include "picking/mistakes.hpp"

#include "picking/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace vecscope {
namespace {

using Variants = std::vector<Variant>;
using Matrices = Recipe::Matrices;
using Aim = Recipe::Aim;
using Origin = Recipe::Origin;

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

double nearestMultiple(double x, double step) { return std::round(x / step) * step; }

double nearestHalfPixel(double x) { return nearestMultiple(x, 0.5); }

double nearestOf(std::initializer_list<double> candidates, double x) {
    return *std::min_element(candidates.begin(), candidates.end(),
                             [x](double a, double b) { return std::abs(a - x) < std::abs(b - x); });
}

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
                        8000,
                        Variant::OneClick::Suffices,
                        nearestHalfPixel});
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
                        std::max(size.x, size.y) * 10,
                        Variant::OneClick::Suffices,
                        nearestHalfPixel});
    return variants;
}

Variants wrongFlipHeights(const Camera& camera) {
    const glm::dvec2 size = camera.viewport.size;
    Variants variants =
        when(camera.window && camera.window->y != size.y, {setting(&Recipe::flipsWithViewportHeight, true)});
    if (size.x != size.y)
        variants.push_back(
            setting(&Recipe::mouseShift, glm::dvec2(0, size.y - size.x), "it is flipped with the width"));
    return variants;
}

/// A window starts at a size that somebody chose, which nearly always has a simple ratio.
double nearestUsualAspect(double aspect) {
    constexpr int largestDenominator = 16;
    double nearest = 1366.0 / 768;
    for (int q = 1; q <= largestDenominator; ++q) nearest = nearestOf({nearest, std::round(aspect * q) / q}, aspect);
    return nearest;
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
                        4,
                        Variant::OneClick::NotAtWholePixels,
                        nearestUsualAspect});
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

Variant otherNdc(double scale, const glm::dvec2& shift, std::string detail) {
    return {std::move(detail), [=](Recipe& r, const double*) {
                r.ndcScale = scale;
                r.ndcShift = shift;
            }};
}

Variants wrongNdcFormulas(const Camera& camera) {
    return {otherNdc(0.5, {0, 0}, "the factor of 2 is missing"), otherNdc(1, {1, 0}, "x lacks its −1"),
            otherNdc(1, {0, camera.ySign()}, "y lacks its 1"), otherNdc(1, {1, camera.ySign()}, "both lack their 1")};
}

Variants otherFieldsOfView(const Camera& camera) {
    constexpr double degree = std::numbers::pi / 180;
    if (!camera.isPerspective) {
        return {{"your code picks with a view that is {} times as wide",
                 [](Recipe& r, const double* k) { r.focalScale = 1 / k[0]; },
                 {1},
                 0.02,
                 50,
                 Variant::OneClick::NeverSuffices}};
    }
    const double tangent = 1 / std::abs(camera.projection[1].y);
    const double fov = 2 * std::atan(tangent);
    const auto scaleFor = [=](double other) { return tangent / std::tan(other / 2); };
    Variants variants{setting(&Recipe::focalScale, scaleFor(fov / 2), "the angle is halved twice"),
                      setting(&Recipe::focalScale, scaleFor(2 * fov), "your code takes tan(fov) for tan(fov / 2)")};
    // The tangent of half a number of degrees changes so fast that the angle has to be known exactly.
    if (const double degrees = std::round(fov / degree); std::abs(fov / degree - degrees) < 1e-3)
        variants.push_back(setting(&Recipe::focalScale, scaleFor(degrees), "your code takes the degrees for radians"));
    variants.push_back(
        {fmt::format("your code picks with {{}}°, and the picture is drawn with {}°", roughly(fov / degree)),
         [=](Recipe& r, const double* degrees) { r.focalScale = scaleFor(degrees[0] * degree); },
         {fov / degree},
         1,
         175,
         Variant::OneClick::NeverSuffices,
         [](double degrees) {
             return nearestOf({nearestMultiple(degrees, 0.5), nearestMultiple(degrees, 0.01 / degree)}, degrees);
         }});
    return variants;
}

Variants movedCamera(const Camera&) {
    constexpr double largestTurn = 0.6; // A camera that has turned farther is another camera.
    constexpr double largestTurnInAFrame = 0.2;
    return {{"",
             [](Recipe& r, const double* turn) {
                 r.turn = {turn[0], turn[1], turn[2]};
                 r.origin = Origin::AllShifted;
             },
             {0, 0, 0},
             -largestTurn,
             largestTurn,
             Variant::OneClick::NeverSuffices,
             [](double turn) { return std::clamp(turn, 0.0 - largestTurnInAFrame, 0.0 + largestTurnInAFrame); }}};
}

Variants wrongOrigins(const Camera& camera) {
    // The direction of an orthographic ray is right whatever is done to the mouse, so it says nothing.
    if (!camera.isPerspective) return {setting(&Recipe::origin, Origin::OnItsLine)};
    return {setting(&Recipe::origin, Origin::ViewTranslation, "it is the view matrix's translation"),
            setting(&Recipe::origin, Origin::NegatedViewTranslation, "it is the view matrix's translation, negated"),
            setting(&Recipe::origin, Origin::WorldOrigin, "it is still (0, 0, 0), as in view space"),
            setting(&Recipe::origin, Origin::Anywhere)};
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
         "the mouse position", wrongMouseScale},
        {"viewport-origin-ignored", 8, "The same offset everywhere",
         "Subtract the viewport's corner from the mouse before dividing by its size.", "the viewport's corner",
         wrongCorner},
        {"viewport-size-wrong", 6, "Right at the viewport's corner; x and y stretch differently",
         "Divide by the viewport's current size, not the window's or an earlier one.", "the viewport's size",
         wrongSize},
        {"far-point-at-infinity", 5, "A good origin, but a NaN direction",
         "Take the second point at a finite depth, such as halfway through the range: this far plane is at infinity.",
         "the far point's w",
         [](C c) { return when(reachesInfinityInFloat(c), {setting(&Recipe::aim, Aim::AtInfinity)}); }},
        {"y-flip", 4, "Mirrored about the horizontal centre line",
         "Reverse NDC y: the flip between the mouse's y and NDC's is missing, or is done twice.", "the NDC point",
         [](C) { return Variants{setting(&Recipe::flipsY, true)}; }},
        {"ortho-from-eye", 4, "The origin never moves",
         "An orthographic ray starts at the unprojected pixel, not at the eye, and runs along the camera's forward "
         "axis.",
         "the near point",
         [](C c) {
             return when(!c.isPerspective,
                         {setting(&Recipe::aim, Aim::EyeForward), setting(&Recipe::aim, Aim::EyeToNear)});
         }},
        {"near-far-swapped", 4, "The same line backwards, so the farthest object wins",
         "Exchange the two depths: with reversed Z the near plane is at 1.", "the two depths",
         [](C) { return Variants{setting(&Recipe::swapsDepths, true)}; }},
        {"depth-range-mismatch", 2, "The right direction from twice, or half, the near distance",
         "Unproject at the depths that this projection uses: −1 to 1 in OpenGL's convention, 0 to 1 in the others.",
         "the two depths", [](C) { return Variants{setting(&Recipe::otherDepthRange, true)}; }},
        {"viewport-origin-unscaled", 1, "A constant offset, only on a scaled display",
         "Give the viewport's corner the same unit as the mouse and the size.", "the viewport's corner",
         [](C c) {
             return when(c.viewport.origin != glm::dvec2(0), scalings(&Recipe::cornerScale, "the viewport's corner"));
         }},
        {"y-flip-wrong-height", 1, "A constant vertical offset", "Flip y with the window's height, not the viewport's.",
         "the height that y is flipped with", wrongFlipHeights},
        {"stale-projection", 1, "Right on the vertical centre line, and worse to the sides",
         "Rebuild the projection when the viewport is resized, and pick with the one that you draw with.",
         "the projection", oldAspects},
        {"off-centre-ignored", 1, "A constant offset, only with a shifted frustum",
         "Invert the whole projection: its third column holds the frustum's shift.", "the projection",
         [](C c) {
             return when(c.isPerspective && (c.projection[2].x != 0 || c.projection[2].y != 0),
                         {setting(&Recipe::ignoresOffCenter, true)});
         }},
        {"no-w-divide", 1, "The direction ignores the mouse", "Divide each unprojected point by its w.",
         "the near point",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::divide, Recipe::Divide::Skipped)}); }},
        {"w-not-reset", 1, "Right only with the camera at the world's origin",
         "After dividing by w, set w to 1 before applying the inverse view.", "the view-space point's w",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::divide, Recipe::Divide::KeepsW)}); }},
        {"multiply-order", 1, "Unrelated to the camera",
         "Invert projection * view, in that order for column vectors, and view * projection for row vectors.",
         "the inverse matrix", [](C) { return Variants{setting(&Recipe::matrices, Matrices::WrongOrder)}; }},
        {"in-place-multiply", 1, "Nonsense once the camera turns",
         "Multiply into a temporary: each component must be computed from the old x, y, z and w.", "the near point",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::InPlace)}; }},
        {"pixel-off-by-one", 0, "At most one pixel off",
         "Use the mouse position as it is: flip with height − y, not height − 1 − y, and add no half pixel.",
         "the mouse position", pixelShifts},
        {"direction-as-point", 0, "The direction leans towards the eye's position",
         "Send the direction through the inverse view with w = 0, not 1.", "the direction's w",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::aim, Aim::AsPoint)}); }},
        {"far-point-as-direction", 0, "A small error that shrinks as the far plane recedes",
         "The direction is the far point minus the origin, not the far point itself.", "the far point",
         [](C c) { return when(!c.infinite, {setting(&Recipe::aim, Aim::FarPoint)}); }},
        {"view-not-inverted", 0, "The ray turns against the camera",
         "Go from view to world with the inverse of the view matrix. A camera's own transform is already that inverse.",
         "the inverse matrix", [](C) { return Variants{setting(&Recipe::matrices, Matrices::ViewNotInverted)}; }},
        {"view-skipped", 0, "The ray ignores the camera",
         "The ray is still in view space: apply the inverse view matrix.", "the inverse matrix",
         [](C) { return Variants{setting(&Recipe::matrices, Matrices::ViewSkipped)}; }},
        {"matrix-transposed", 0, "Nonsense",
         "A matrix is read with its rows as columns: check its order in memory, and the side that the vector is "
         "multiplied on.",
         "the inverse matrix",
         [](C) {
             return Variants{setting(&Recipe::matrices, Matrices::BothTransposed, "the combined inverse is transposed"),
                             setting(&Recipe::matrices, Matrices::ProjectionTransposed, "P is transposed"),
                             setting(&Recipe::matrices, Matrices::ViewTransposed, "V is transposed")};
         }},
        {"forward-sign", 0, "The ray points behind the camera",
         "Negate the view-space z: a right-handed camera looks along −z, a left-handed one along +z.",
         "the view-space direction",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::aim, Aim::ForwardSign)}); }},
        {"ndc-zero-to-one", 0, "Picks are squeezed into one quadrant", "NDC runs from −1 to 1: use 2u − 1, not u.",
         "the NDC point",
         [](C) {
             return Variants{otherNdc(0.5, {0.5, 0.5}, "")};
         }},
        {"integer-division", 0, "Every click gives the corner's ray",
         "Convert the mouse to floating point before dividing by the size.", "the NDC point",
         [](C) { return Variants{setting(&Recipe::dividesIntegers, true)}; }},
        {"fov-axis-swapped", 0, "Both axes scale about the centre",
         "The field of view is taken for the other axis: check whether your API's is vertical or horizontal.",
         "the field of view",
         [](C c) {
             return when(c.isPerspective,
                         {setting(&Recipe::focalScale, aspectOf(c)), setting(&Recipe::focalScale, 1 / aspectOf(c))});
         }},
        {"ndc-formula-wrong", 0, "Half as far from the centre, or shifted by half the viewport",
         "Map a share u of the viewport to 2u − 1, or to 1 − 2u where y is flipped.", "the NDC point",
         wrongNdcFormulas},
        {"projection-not-inverted", 0, "Both axes scale about the centre, by different factors",
         "Go from NDC to view space with the inverse of the projection.", "the inverse matrix",
         [](C c) { return when(c.isPerspective, {setting(&Recipe::matrices, Matrices::ProjectionNotInverted)}); }},
        {"fov-mismatch", 1, "Right at the centre, and worse towards every edge",
         "Pick with the field of view, or the zoom, that you draw with.", "the field of view", otherFieldsOfView},
        {"stale-view", 3, "Wrong only while the camera moves, or after it has",
         "Pick with the view matrix that drew the frame: update the camera before you make the ray.", "the view matrix",
         movedCamera},
        {"origin-wrong", 0, "The right direction from the wrong place",
         "Start at the near point, or at the camera's position in the world: the translation of the inverse view "
         "matrix.",
         "the camera's position", wrongOrigins},
    };
    return table;
}

std::string framesBeforeInWords(size_t count) {
    return count == 1 ? "the frame before" : fmt::format("{} frames before", count);
}

std::vector<Suspect> suspectsFor(const Camera& camera, std::span<const EarlierFrame> earlier) {
    std::vector<Suspect> suspects;
    for (size_t back = 1; back <= earlier.size(); ++back) {
        if (!earlier[back - 1].camera) continue;
        const Camera& old = *earlier[back - 1].camera;
        const auto add = [&](std::string_view id, std::string_view what, auto field, auto value) {
            const std::string detail = fmt::format("your code uses the {} of {}", what, framesBeforeInWords(back));
            suspects.push_back(
                {&*std::ranges::find(rayMistakes(), id, &RayMistake::id), setting(field, value, detail), true});
        };
        if (old.view != camera.view) add("stale-view", "view matrix", &Recipe::viewFrom, &old);
        if (old.projection != camera.projection) {
            add(old.projection[1].y == camera.projection[1].y ? "stale-projection" : "fov-mismatch", "projection",
                &Recipe::projectionFrom, &old);
        }
        if (old.viewport.size != camera.viewport.size)
            add("viewport-size-wrong", "size", &Recipe::sizeScale, old.viewport.size / camera.viewport.size);
    }
    for (const RayMistake& mistake : rayMistakes()) {
        for (Variant& variant : mistake.variants(camera)) suspects.push_back({&mistake, std::move(variant)});
    }
    return suspects;
}

} // namespace vecscope
