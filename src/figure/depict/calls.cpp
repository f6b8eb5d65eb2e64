#include "figure/depict/depict.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"
#include "picture/silhouette.hpp"
#include "value/records.hpp"

namespace vecscope {
namespace {

/// A call's operands, each taken at the item that is being drawn.
class Operands {
public:
    Operands(const Derivation& call, std::optional<size_t> index) : call_(call), index_(index) {}

    [[nodiscard]] std::optional<Value> operator[](std::string_view parameter) const {
        const Derivation* operand = call_.operand(parameter);
        if (operand == nullptr || !operand->value) return std::nullopt;
        const auto* list = referred<List>(*operand->value);
        if (list == nullptr) return operand->value;
        return index_ && *index_ < list->size() ? std::optional((*list)[*index_]) : std::nullopt;
    }

    [[nodiscard]] std::optional<glm::dvec3> position(std::string_view parameter) const {
        return positionOf((*this)[parameter].value_or(false));
    }

    [[nodiscard]] std::optional<Shape> shape(std::string_view parameter) const {
        const Value value = (*this)[parameter].value_or(false);
        return shapeIn(value) != nullptr ? std::optional(*shapeIn(value)) : std::nullopt;
    }

    /// Whether no line of its own draws it.
    [[nodiscard]] bool isUnnamed(std::string_view parameter) const {
        const Derivation* operand = call_.operand(parameter);
        return operand != nullptr && operand->kind != Expr::Kind::Name;
    }

    /// Where q − p starts.
    [[nodiscard]] std::optional<glm::dvec3> tailOf(std::string_view parameter) const {
        const Derivation* operand = call_.operand(parameter);
        return operand != nullptr ? Operands(*operand, index_).tail() : std::nullopt;
    }

    [[nodiscard]] std::optional<glm::dvec3> tail() const {
        const auto isPoint = [&](std::string_view parameter) {
            return typeOf((*this)[parameter].value_or(false)) == Type::Point;
        };
        return call_.isCall("-") && isPoint("a") && isPoint("b") ? position("b") : std::nullopt;
    }

private:
    const Derivation& call_;
    std::optional<size_t> index_;
};

void markAngle(Sketch& sketch, const Operands& operands, const Placing& placing, bool isSigned) {
    const auto a = operands.position("a");
    const auto b = operands.position("b");
    if (!a || !b) return;
    if (operands.isUnnamed("a")) sketch.guide(placing.tail, placing.tail + *a);
    if (operands.isUnnamed("b")) sketch.guide(placing.tail, placing.tail + *b);
    sketch.angle(placing.tail, *a, *b, isSigned, operands.position("axis").value_or(glm::dvec3(0, 0, 1)));
}

void markFoot(Sketch& sketch, const glm::dvec3& tail, const glm::dvec3& tip, const glm::dvec3& foot,
              const glm::dvec3& along) {
    sketch.guide(tip, foot);
    sketch.angle(foot, foot == tail ? along : tail - foot, tip - foot);
}

void markDistance(Sketch& sketch, const glm::dvec3& from, const glm::dvec3& to) {
    sketch.offer({(from + to) / 2.0, (from + to) / 2.0});
    sketch.guide(from, to);
}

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
        const glm::dvec3 at = other->point + within * (glm::dot(plane->point - other->point, plane->normal) /
                                                       glm::dot(within, plane->normal));
        if (glm::length(along) <= 1e-12) return true;
        sketch.frameIfNear(at);
        sketch.endless(Linear::between(at, at + along, Linear::Kind::Line));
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
    const Aabb bounds = isBounded(first.form)    ? boundsOf(first)
                        : isBounded(second.form) ? boundsOf(second)
                                                 : Aabb{middle, middle + result.gap};
    const double reach = 0.35 * glm::distance(bounds.min, bounds.max) + result.gap / 2;
    const glm::dvec3 half = *result.axis * result.gap / 2.0;
    sketch.offer({middle, middle});
    sketch.guide(middle - half - *result.axis * reach, middle + half + *result.axis * reach);
    sketch.stroke(middle - half, middle + half, 1.6);
    if (sketch.layer().leavesThePlane)
        sketch.face(ellipseOf(glm::dmat4x3(frameOf({middle, reach, *result.axis})), 72), 0.12);
}

} // namespace

void depictResult(Sketch& sketch, const Intersection& result, const Shape* first, const Shape* second) {
    const bool knowsShapes = first != nullptr && second != nullptr && !sketch.isCrowd();
    if (result.kind == Intersection::Kind::Overlap) {
        if (knowsShapes) depictOverlap(sketch, result, *first, *second);
    } else if (result.hit) {
        if (result.normal) sketch.offer({result.point, result.point + *result.normal});
        sketch.dot(result.point, 1.1);
        if (result.normal) sketch.pointer(result.point, *result.normal);
    } else if (knowsShapes && !std::holds_alternative<Mesh>(first->form) &&
               !std::holds_alternative<Mesh>(second->form)) {
        const Shortest shortest = shortestBetween(*first, *second);
        // A near miss far away must not widen the picture.
        sketch.widensPicture = false;
        markDistance(sketch, shortest.onFirst, shortest.onSecond);
        sketch.widensPicture = true;
    }
}

bool depictCall(Sketch& sketch, const Derivation& call, const Value& value, std::optional<size_t> index,
                Placing& placing) {
    if (call.kind != Expr::Kind::Call || typeOf(value) == Type::Undefined) return true;
    if (call.isCall("degrees") && call.operands.size() == 1)
        return depictCall(sketch, call.operands[0], value, index, placing);
    const Operands operands(call, index);
    const std::string& name = call.operation;
    const bool isAngle = name == "angle" || name == "signed_angle";
    if (!placing.hasTail)
        placing.tail =
            (isAngle ? operands.tailOf("a") : operands.tail()).value_or(operands.tailOf("b").value_or(placing.tail));
    if (!placing.hasTail && !isAngle && name != "-") placing.tail = {};
    sketch.joinsPlaces = operands.tail().has_value();
    const glm::dvec3& tail = placing.tail;
    const auto a = operands.position("a");
    const auto p = operands.position("p");
    const auto result = positionOf(value);
    const auto shape = operands.shape("shape");

    if (const auto* hit = referred<Intersection>(value); hit != nullptr && name == "intersect") {
        const auto first = operands.shape("a");
        const auto second = operands.shape("b");
        const bool quiet = index && !hit->hit;
        depictResult(sketch, *hit, first && !quiet ? &*first : nullptr, second ? &*second : nullptr);
        return false;
    }
    if (name == "to_euler") return false;
    if (sketch.isCrowd()) return name != "barycentric";
    if (isAngle) markAngle(sketch, operands, placing, name != "angle");
    if (name == "project" && a && result)
        markFoot(sketch, tail, tail + *a, tail + *result, operands.position("onto").value_or(glm::dvec3(0)));
    if (name == "reject" && a && result)
        markFoot(sketch, tail, tail + *a, tail + *result, operands.position("from").value_or(glm::dvec3(0)));
    if (name == "cross" && result) {
        for (const auto& factor : {a, operands.position("b")})
            sketch.angle(tail, factor.value_or(glm::dvec3(0)), *result);
    }
    if (const auto b = operands.position("b"); name == "distance" && a && b) markDistance(sketch, *a, *b);
    if (p && operands.isUnnamed("p") && (shape || name == "barycentric" || name == "project" || name == "reflect"))
        sketch.dot(*p, 0.85);
    if (shape && p && name == "closest" && result) {
        sketch.anchors.clear();
        sketch.guide(*p, *result);
    }
    if (shape && p && name == "distance") {
        sketch.anchors.clear();
        markDistance(sketch, *p, proximity(*shape, *p).closest);
    }
    if (const auto first = operands.shape("a"), second = operands.shape("b"); name == "distance" && first && second) {
        const Shortest shortest = shortestBetween(*first, *second);
        sketch.anchors.clear();
        markDistance(sketch, shortest.onFirst, shortest.onSecond);
    }
    if ((name == "project" || name == "reflect") && p && result) sketch.guide(*p, *result);
    if (const auto triangle = operands.shape("triangle"); name == "barycentric" && triangle && p) {
        for (const glm::dvec3& corner : cornersOf(worldForm(*triangle).value_or(triangle->form)))
            sketch.guide(*p, corner);
        return false;
    }
    if (const auto camera = operands["camera"]; camera && name == "unproject") {
        const auto mouse = operands.position("mouse");
        if (const Camera* seen = cameraIn(*camera); seen != nullptr && mouse)
            sketch.layer().endless.push_back({CameraOutline{*seen, glm::dvec2(*mouse)}, sketch.pen});
    }
    return true;
}

} // namespace vecscope
