// How the result of an intersection is drawn: a hit, the part that two shapes share, or the gap between them.
#include "figure/depict/constructions.hpp"
#include "figure/depict/depict.hpp"
#include "geometry/flats/feet.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/shapes/measures.hpp"
#include "picture/silhouette.hpp"

namespace vecscope {
namespace {

/// The common part of two boxes along the axes. False for other shapes.
bool depictCommonPart(Sketch& sketch, const Form& first, const Form& second) {
    if (std::holds_alternative<Aabb>(first) && std::holds_alternative<Aabb>(second)) {
        const auto& [a, b] = std::tie(std::get<Aabb>(first), std::get<Aabb>(second));
        sketch.pen.opacity = sketch.pen.opacity.value_or(0.45);
        depictShape(sketch, {Aabb{glm::max(a.min, b.min), glm::max(glm::min(a.max, b.max), glm::max(a.min, b.min))}});
        return true;
    }
    return false;
}

/// The point, line or circle that lines, planes or spheres share.
void depictSection(Sketch& sketch, const Intersection& result) {
    std::visit(Overloaded{
                   [&](const glm::dvec3& point) { sketch.dot(point, 1.1); },
                   [&](const Linear& line) {
                       sketch.pen.width = sketch.pen.width.value_or(3.2);
                       sketch.layer().leavesThePlane = sketch.layer().leavesThePlane || line.isSpatial;
                       // Its own point is chosen for its simple numbers, and may lie far along it.
                       sketch.frameIfNear(imageOf(glm::dvec3(0), line, Image::Foot));
                       sketch.endless(line);
                   },
                   [&](const Plane& plane) { depictShape(sketch, {plane}); },
                   [&](const Circle& circle) {
                       if (circle.radius == 0) return sketch.dot(circle.center, 1.1);
                       sketch.pen.width = sketch.pen.width.value_or(2.8);
                       depictShape(sketch, {circle});
                       if (!sketch.isCrowd()) sketch.dot(circle.center, 0.62);
                   },
               },
               *result.common);
}

/// The points or the section that a curve or a surface shares with another shape.
void depictMeeting(Sketch& sketch, const CurvedMeeting& meeting) {
    if (meeting.section) {
        sketch.pen.width = sketch.pen.width.value_or(3.2);
        depictShape(sketch, *meeting.section);
    }
    // Points that go on without end must not widen the picture.
    sketch.widensPicture = meeting.whyNoList.empty();
    for (const glm::dvec3& point : meeting.points) sketch.dot(point, 1.1);
    sketch.widensPicture = true;
}

void depictOverlap(Sketch& sketch, const Intersection& result, const Shape& first, const Shape& second) {
    const auto a = worldForm(first);
    const auto b = worldForm(second);
    if (result.hit && a && b && depictCommonPart(sketch, *a, *b)) return;
    const Shortest shortest = shortestBetween(first, second);
    const glm::dvec3 middle = (shortest.onFirst + shortest.onSecond) / 2.0;
    if (result.hit) sketch.dot(middle);
    if (!result.axis) return;
    if (result.hit) {
        if (result.depth.value_or(0) > 0) sketch.arrow(middle, middle + *result.axis * result.depth.value_or(0), 0.7);
        return;
    }
    // The axis, with the stretch of it that neither shadow covers, and a piece of the plane that parts them.
    Aabb bounds{middle, middle + result.gap};
    if (isBounded(first.form)) bounds = boundsOf(first);
    else if (isBounded(second.form)) bounds = boundsOf(second);
    const double reach = 0.35 * glm::distance(bounds.min, bounds.max) + result.gap / 2;
    const glm::dvec3 half = *result.axis * result.gap / 2.0;
    sketch.offer({middle, middle});
    sketch.guide(middle - half - *result.axis * reach, middle + half + *result.axis * reach);
    sketch.stroke(middle - half, middle + half, 1.6);
    if (sketch.layer().leavesThePlane)
        sketch.face(ellipseOf(glm::dmat4x3(frameOf({middle, reach, *result.axis})), 72), 0.12);
}

} // namespace

void markDistance(Sketch& sketch, const glm::dvec3& from, const glm::dvec3& to) {
    sketch.offer({(from + to) / 2.0, (from + to) / 2.0});
    sketch.guide(from, to);
}

void depictResult(Sketch& sketch, const Intersection& result, const Shape* first, const Shape* second) {
    // The gap is measured here, outside the budget, so a mesh is left without one.
    const auto isMeasurable = [](const Shape* shape) {
        return shape != nullptr && !std::holds_alternative<Mesh>(shape->form) && !isCurved(*shape);
    };
    const bool knowsShapes = isMeasurable(first) && isMeasurable(second) && !sketch.isCrowd();
    const bool isOfPlanes = result.section == Intersection::Section::OfPlanes;
    if (result.meeting) {
        depictMeeting(sketch, *result.meeting);
        if (result.normal && result.meeting->points.size() == 1) sketch.pointer(result.point, *result.normal);
    } else if (result.common) {
        depictSection(sketch, result);
    } else if (isOfPlanes && result.gap == 0) {
        return; // Three planes with no common point have no one gap to show.
    } else if (result.kind == Intersection::Kind::Overlap && !isOfPlanes) {
        if (knowsShapes) depictOverlap(sketch, result, *first, *second);
    } else if (result.hit) {
        if (result.normal) sketch.offer({result.point, result.point + *result.normal});
        sketch.dot(result.point, 1.1);
        if (result.normal) sketch.pointer(result.point, *result.normal);
    } else if (knowsShapes) {
        const Shortest shortest = shownWayBetween(*first, *second);
        // A near miss far away must not widen the picture.
        sketch.widensPicture = false;
        markDistance(sketch, shortest.onFirst, shortest.onSecond);
        markRightAngle(sketch, shortest.onFirst, shortest.onSecond, *first);
        markRightAngle(sketch, shortest.onSecond, shortest.onFirst, *second);
        sketch.widensPicture = true;
    }
}

} // namespace vecscope
