// How far can a right ray be from the exact one? Two things move it, and each gets a first-order bound.
//
// Printing: every input is off by up to half a unit of its last digit.
//
// Float32: a program that inverts P·V and subtracts two unprojected points, as gluUnProject's users do, has world
// coordinates that are each off by a few ε·‖eye‖. The two points are about `near` apart in homogeneous terms, so the
// direction is off by a few ε·‖eye‖ / near. The tests run such programs, and check that the bounds hold.

#include "picking/rounding.hpp"

#include <glm/geometric.hpp>

#include <limits>

namespace vecscope {
namespace {

constexpr double float32Epsilon = 0x1p-23;

/// In a matrix of few decimals, a whole number is far more likely to be part of its form than to have been rounded.
double entryError(double entry, const Digits& digits) {
    return entry == std::round(entry) && digits.lastDecimal > 5e-4 ? 0 : errorOf(entry, digits);
}

/// The errors of a view matrix: as a turn in radians, and as a move of the eye.
std::pair<double, double> viewErrors(const Camera& camera) {
    const auto errorOfColumn = [&](int i) {
        const glm::dvec4& c = camera.view[i];
        const Digits& digits = camera.viewDigits;
        return glm::length(glm::dvec3(entryError(c.x, digits), entryError(c.y, digits), entryError(c.z, digits)));
    };
    const double worldPerView = glm::length(glm::dvec3(camera.inverseView[0]));
    const double turn = glm::length(glm::dvec3(errorOfColumn(0), errorOfColumn(1), errorOfColumn(2))) * worldPerView;
    return {turn, errorOfColumn(3) * worldPerView + turn * glm::length(camera.eye())};
}

} // namespace

double errorOf(double printed, const Digits& digits) {
    if (digits.significant == 0 || printed == 0) return digits.lastDecimal / 2;
    const double lastSignificant = std::pow(10.0, std::floor(std::log10(std::abs(printed))) + 1 - digits.significant);
    return std::max(digits.lastDecimal, lastSignificant) / 2;
}

double angleApart(const glm::dvec3& a, const glm::dvec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

Rounding roundingAt(const Camera& camera, const Click& click) {
    constexpr double carefulRoundings = 16;
    constexpr double cancellingRoundings = 8;
    const glm::dmat4& p = camera.projection;
    // The entries for depth often lie so near to ±1 that they are printed as that.
    const auto error = [&](int column, int row) {
        return (row == 2 ? errorOf : entryError)(p[column][row], camera.projectionDigits);
    };
    const auto [turn, move] = viewErrors(camera);
    const MadeRay right = follow({}, camera, click.mouse);
    const double worldPerView = glm::length(glm::dvec3(camera.inverseView[0]));
    const glm::dvec3 viewNear = glm::abs(transformPoint(camera.view, right.near));
    const double farOut = glm::length(camera.eye()) + glm::distance(right.near, camera.eye());

    // A point of the view plane at unit depth, or of an orthographic camera's near plane, and its error there.
    const glm::dvec2 focal(glm::length(glm::dvec2(p[0])), glm::length(glm::dvec2(p[1])));
    const glm::dvec2 onPlane = glm::dvec2(viewNear) / (camera.isPerspective ? viewNear.z : 1);
    const int shift = camera.isPerspective ? 2 : 3;
    const glm::dvec2 pixelsPerUnit = focal * camera.viewport.size / 2.0;
    const double planeError =
        glm::length((glm::dvec2(error(0, 0), error(1, 1)) * onPlane + glm::dvec2(error(shift, 0), error(shift, 1))) /
                    focal) +
        click.mouseError / std::min(pixelsPerUnit.x, pixelsPerUnit.y);
    const double mostPixelsPerUnit = std::max(pixelsPerUnit.x, pixelsPerUnit.y);

    Slack printed{.angle = click.directionError + turn + carefulRoundings * float32Epsilon};
    printed.across = printed.along = click.originError + move + 2 * float32Epsilon * farOut;
    Slack worst;
    if (camera.isPerspective) {
        const double depthScale = std::abs(p[3].z) * worldPerView;
        printed.angle += planeError;
        printed.perDistance = turn + planeError + error(3, 2) / std::abs(p[3].z) + carefulRoundings * float32Epsilon;
        printed.perSquare = (error(2, 2) + float32Epsilon) / depthScale;
        worst = printed;
        const double lost = cancellingRoundings * float32Epsilon * farOut;
        worst.angle += lost / (viewNear.z * worldPerView);
        worst.across = worst.along = printed.across + lost;
        worst.perDistance += lost / (viewNear.z * worldPerView);
        for (Slack* slack : {&printed, &worst})
            slack->pixels = slack->angle * mostPixelsPerUnit * (1 + glm::dot(onPlane, onPlane));
    } else {
        const double depth = worldPerView / std::abs(p[2].z);
        const double turned = turn * glm::distance(right.near, camera.eye());
        printed.across += planeError * worldPerView + turned;
        printed.along += (error(2, 2) * viewNear.z + error(3, 2)) * depth + turned + 2 * float32Epsilon * depth;
        worst = printed;
        const double lost = cancellingRoundings * float32Epsilon * (farOut + depth + worldPerView / focal.x);
        constexpr double aimedFromEye = 1e-4; // Wrong code may aim along the short step from the eye to the near point.
        worst.angle += lost / depth + aimedFromEye;
        worst.across += lost;
        worst.along += lost;
        for (Slack* slack : {&printed, &worst}) slack->pixels = slack->across / worldPerView * mostPixelsPerUnit;
    }
    const double farDepthGap = camera.isPerspective ? std::abs(p[2].z / p[2].w - camera.farDepth) : 1;
    return {printed, worst, std::min((error(2, 2) + float32Epsilon) / farDepthGap, 0.01)};
}

Misfit misfitOf(const Camera& camera, const Click& click, const MadeRay& ray, const Slack& slack) {
    constexpr double never = std::numeric_limits<double>::infinity();
    const bool isAimed = std::isfinite(glm::length(ray.direction));
    Misfit misfit{isAimed == click.direction.has_value() ? 0 : never, never};
    if (isAimed && click.direction) misfit.direction = angleApart(ray.direction, *click.direction) / slack.angle;
    const glm::dvec3 forward = glm::normalize(glm::dvec3(camera.inverseView[2]));
    for (const glm::dvec3& origin : {ray.near, ray.eye}) {
        const glm::dvec3 miss = click.origin - origin;
        if (miss == glm::dvec3(0)) return {misfit.direction, 0};
        const double s = glm::distance(origin, ray.eye);
        const double share = camera.isPerspective
                                 ? glm::length(miss) / (slack.across + s * (slack.perDistance + s * slack.perSquare))
                                 : std::max(glm::length(glm::cross(miss, forward)) / slack.across,
                                            std::abs(glm::dot(miss, forward)) / slack.along);
        if (share < misfit.origin) misfit.origin = share;
    }
    return misfit;
}

} // namespace vecscope
