#include "figure/depict/constructions.hpp"

#include "geometry/flats/feet.hpp"
#include "geometry/flats/sections.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// Vectors that are nearer to parallel or perpendicular than this look exactly so.
constexpr double invisibleAngle = 1e-9;

glm::dvec3 withoutPartAlong(const glm::dvec3& v, const glm::dvec3& unit) { return v - unit * glm::dot(v, unit); }

/// The length of an arm that has none of its own: about that of the things that a scene of this size has.
double armLengthAt(const glm::dvec3& corner) { return std::max(2.0, 0.4 * glm::length(corner)); }

void markCorner(Sketch& sketch, const glm::dvec3& corner, const glm::dvec3& a, const glm::dvec3& b) {
    const size_t count = sketch.layer().arcs.size();
    sketch.angle(corner, a, b);
    if (sketch.layer().arcs.size() > count) sketch.layer().arcs.back().isBetweenFlats = true;
    sketch.frameIfNear(corner);
    sketch.frameIfNear(corner + a);
    sketch.frameIfNear(corner + b);
}

void markAngleOfLines(Sketch& sketch, const Linear& first, const Linear& second, bool isAcute) {
    const auto whole = [](const Linear& linear) { return Shape{Linear::line(linear.origin, linear.direction)}; };
    const Shortest way = shortestBetween(whole(first), whole(second));
    const glm::dvec3& corner = way.onFirst;
    const double length = armLengthAt(corner);
    glm::dvec3 a = glm::normalize(first.direction) * length;
    glm::dvec3 b = glm::normalize(second.direction) * length;
    // Only a whole line may be turned round.
    if (isAcute && glm::dot(a, b) < 0) (second.kind == Linear::Kind::Line ? b : a) *= -1;
    // Lines that do not meet make their angle with a parallel, and an arm may lie beyond the end of a segment.
    if (way.distance > 0) sketch.guide(corner - 0.4 * b, corner + b);
    else if (second.kind != Linear::Kind::Line) sketch.guide(second.origin, corner + b);
    if (first.kind != Linear::Kind::Line) sketch.guide(first.origin, corner + a);
    markCorner(sketch, corner, a, b);
}

/// The angle lies between the line and its shadow on the plane.
void markAngleWithPlane(Sketch& sketch, const Linear& line, const Plane& plane) {
    const glm::dvec3 along = glm::normalize(line.direction);
    const double sine = glm::dot(along, plane.normal);
    if (std::abs(sine) < invisibleAngle) return;
    const glm::dvec3 corner = line.origin + along * (glm::dot(plane.point - line.origin, plane.normal) / sine);
    // The arm of a whole line is the one that rises towards the viewer, who is usually above.
    const bool isTurned = line.kind == Linear::Kind::Line
                              ? along.z < 0
                              : glm::dot(line.origin + line.direction / 2.0 - corner, along) < 0;
    const glm::dvec3 arm = along * (isTurned ? -1.5 : 1.5) * armLengthAt(corner);
    const glm::dvec3 shadow = withoutPartAlong(arm, plane.normal);
    if (glm::length(shadow) < invisibleAngle * glm::length(arm))
        return markRightAngle(sketch, corner, corner + arm, {plane});
    if (line.kind != Linear::Kind::Line) sketch.guide(corner, corner + arm);
    markCorner(sketch, corner, arm, shadow);
    sketch.guide(corner, corner + shadow);
    sketch.guide(corner + shadow, corner + arm);
    sketch.angle(corner + shadow, -0.5 * shadow, arm - shadow);
}

/// The angle lies between two arms that leave the common line at right angles, one in each plane.
void markAngleOfPlanes(Sketch& sketch, const Plane& first, const Plane& second) {
    const glm::dvec3 edge = glm::cross(first.normal, second.normal);
    if (glm::length(edge) < invisibleAngle) return;
    const glm::dvec3 corner =
        imageOf((shownPointOf(first) + shownPointOf(second)) / 2.0, lineOfPlanes(first, second), Image::Foot);
    const glm::dvec3 along = glm::normalize(edge) * armLengthAt(corner);
    glm::dvec3 a = glm::cross(along, first.normal);
    glm::dvec3 b = glm::cross(along, second.normal);
    if (glm::dot(a, b) < 0) b = -b;
    const double side = (a + b).z < 0 ? -1 : 1;
    markCorner(sketch, corner, side * a, side * b);
    sketch.guide(corner, corner + side * a);
    sketch.guide(corner, corner + side * b);
    sketch.guide(corner - 0.6 * along, corner + 0.6 * along);
}

} // namespace

glm::dvec3 shownPointOf(const Plane& plane) {
    return plane.hasOwnPoint ? plane.point : plane.normal * glm::dot(plane.point, plane.normal);
}

Shortest shownWayBetween(Shape first, const Shape& second) {
    if (auto* plane = std::get_if<Plane>(&first.form)) plane->point = shownPointOf(*plane);
    return shortestBetween(first, second);
}

void markRightAngle(Sketch& sketch, const glm::dvec3& foot, const glm::dvec3& top, const Shape& base) {
    if (!std::holds_alternative<Linear>(base.form) && !std::holds_alternative<Plane>(base.form)) return;
    const Form form = simplified(base).form;
    const glm::dvec3 rise = top - foot;
    const double height = glm::length(rise);
    if (!(height > invisibleAngle * glm::length(foot))) return;
    if (const auto* linear = std::get_if<Linear>(&form)) {
        // The square stands on the side that has more of the line.
        const glm::dvec3 along = glm::normalize(linear->direction);
        const double side =
            glm::dot(linear->origin + linear->direction / 2.0 - foot, along) < 0 && linear->kind != Linear::Kind::Ray
                ? -1
                : 1;
        if (std::abs(glm::dot(along, rise)) < 100 * invisibleAngle * height)
            sketch.angle(foot, along * (side * height), rise);
        return;
    }
    // One square alone would not show that it is perpendicular to the whole plane.
    const glm::dvec3& normal = std::get<Plane>(form).normal;
    const glm::dvec3 level = glm::cross(glm::dvec3(0, 0, 1), normal);
    const glm::dvec3 u = glm::length(level) > invisibleAngle ? glm::normalize(level) : glm::dvec3(1, 0, 0);
    sketch.angle(foot, u * height, rise);
    sketch.angle(foot, glm::cross(u, normal) * height, rise);
}

void markEdgesOfPlanes(Sketch& sketch, const std::array<Shape, 3>& shapes) {
    for (size_t i = 0; i < shapes.size(); ++i) {
        const Intersection pair = sectionOf(shapes.at(i), shapes.at((i + 1) % shapes.size()), false);
        const auto* edge = std::get_if<Linear>(pair.common.get());
        if (edge == nullptr) continue;
        // The label belongs to what all three share, so these lines take none.
        sketch.layer().endless.push_back(
            {*edge, {.color = sketch.pen.color, .opacity = 0.85, .width = 1.4, .dashed = true}, std::nullopt});
    }
}

void markAngleOfArms(Sketch& sketch, const Arm& first, const Arm& second, const std::optional<glm::dvec3>& tail) {
    // A vector has no place, so it is drawn from a point of the other.
    const auto placed = [&](const Arm& arm, const Arm& other) -> LineOrPlane {
        if (const auto* plane = std::get_if<Plane>(&arm)) return *plane;
        if (const auto* linear = std::get_if<Linear>(&arm)) return *linear;
        const auto* plane = std::get_if<Plane>(&other);
        const auto* linear = std::get_if<Linear>(&other);
        glm::dvec3 start = tail.value_or(glm::dvec3(0));
        if (plane != nullptr) start = imageOf(start, *plane, Image::Foot);
        if (linear != nullptr) start = imageOf(start, *linear, Image::Foot);
        return Linear::ray(start, std::get<glm::dvec3>(arm));
    };
    const bool isAcute = !isDirected(first) || !isDirected(second);
    // Things that are nearly parallel meet far away, and that must not shrink the picture.
    sketch.widensPicture = false;
    std::visit(Overloaded{
                   [&](const Linear& a, const Linear& b) { markAngleOfLines(sketch, a, b, isAcute); },
                   [&](const Linear& a, const Plane& b) { markAngleWithPlane(sketch, a, b); },
                   [&](const Plane& a, const Linear& b) { markAngleWithPlane(sketch, b, a); },
                   [&](const Plane& a, const Plane& b) { markAngleOfPlanes(sketch, a, b); },
               },
               placed(first, second), placed(second, first));
    sketch.widensPicture = true;
}

} // namespace vecscope
