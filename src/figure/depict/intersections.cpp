// How the result of an intersection is drawn: a hit, the part that two shapes share, or the gap between them.
#include "figure/depict/depict.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/shapes/measures.hpp"
#include "picture/silhouette.hpp"

namespace vecscope {
namespace {

/// The common part, where it has a simple form.
bool depictCommonPart(Sketch& sketch, const Form& first, const Form& second) {
    if (std::holds_alternative<Aabb>(first) && std::holds_alternative<Aabb>(second)) {
        const auto& [a, b] = std::tie(std::get<Aabb>(first), std::get<Aabb>(second));
        sketch.pen.opacity = sketch.pen.opacity.value_or(0.45);
        depictShape(sketch, {Aabb{glm::max(a.min, b.min), glm::max(glm::min(a.max, b.max), glm::max(a.min, b.min))}});
        return true;
    }
    const auto* plane = std::get_if<Plane>(&second);
    if (const auto* other = std::get_if<Plane>(&first); other != nullptr && plane != nullptr) {
        const glm::dvec3 along = glm::cross(other->normal, plane->normal);
        const glm::dvec3 within = glm::cross(along, other->normal);
        const glm::dvec3 onBoth = other->point + within * (glm::dot(plane->point - other->point, plane->normal) /
                                                           glm::dot(within, plane->normal));
        if (glm::length(along) <= 1e-12) return true;
        sketch.frameIfNear(onBoth);
        sketch.endless(Linear::between(onBoth, onBoth + along, Linear::Kind::Line));
        return true;
    }
    const auto* sphere = std::get_if<Sphere>(&first);
    const auto* other = std::get_if<Sphere>(&second);
    if (sphere == nullptr || (plane == nullptr && other == nullptr)) return false;
    const glm::dvec3 offset = plane != nullptr ? plane->normal : other->center - sphere->center;
    const double apart = glm::length(offset);
    const double height =
        plane != nullptr
            ? glm::dot(plane->point - sphere->center, offset)
            : (apart * apart + sphere->radius * sphere->radius - other->radius * other->radius) / (2 * apart);
    if (!(std::abs(height) < sphere->radius)) return false;
    depictShape(sketch, {Circle{sphere->center + offset * (height / apart),
                                std::sqrt(sphere->radius * sphere->radius - height * height), offset / apart}});
    return true;
}

void depictOverlap(Sketch& sketch, const Intersection& result, const Shape& first, const Shape& second) {
    const auto a = worldForm(first);
    const auto b = worldForm(second);
    if (result.hit && a && b && (depictCommonPart(sketch, *a, *b) || depictCommonPart(sketch, *b, *a))) return;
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
        return shape != nullptr && !std::holds_alternative<Mesh>(shape->form);
    };
    const bool knowsShapes = isMeasurable(first) && isMeasurable(second) && !sketch.isCrowd();
    if (result.kind == Intersection::Kind::Overlap) {
        if (knowsShapes) depictOverlap(sketch, result, *first, *second);
    } else if (result.hit) {
        if (result.normal) sketch.offer({result.point, result.point + *result.normal});
        sketch.dot(result.point, 1.1);
        if (result.normal) sketch.pointer(result.point, *result.normal);
    } else if (knowsShapes) {
        const Shortest shortest = shortestBetween(*first, *second);
        // A near miss far away must not widen the picture.
        sketch.widensPicture = false;
        markDistance(sketch, shortest.onFirst, shortest.onSecond);
        sketch.widensPicture = true;
    }
}

} // namespace vecscope
