// The marks that a line gets from its outermost call: the arc of an angle, the foot of a projection, and so on. A
// built-in's row names its Marking, and drawMarking() has one function for each.
#include "figure/depict/constructions.hpp"
#include "figure/depict/depict.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"
#include "value/flat_values.hpp"

namespace vecscope {
namespace {

/// A call's arguments, by the order of its parameters. Of a list that the call maps over, each gives the item that is
/// being drawn. All give none for an argument that is left out, is of another type or was too large to keep.
class Operands {
public:
    Operands(const Derivation& call, std::optional<size_t> item) : call_(call), item_(item) {}

    [[nodiscard]] std::optional<Value> value(size_t slot) const {
        const Derivation* operand = call_.argument(slot);
        if (operand == nullptr || !operand->value) return std::nullopt;
        const auto* list = referred<List>(*operand->value);
        if (list == nullptr) return operand->value;
        return item_ && *item_ < list->size() ? std::optional((*list)[*item_]) : std::nullopt;
    }

    [[nodiscard]] std::optional<glm::dvec3> position(size_t slot) const {
        const auto held = value(slot);
        return held ? positionOf(*held) : std::nullopt;
    }

    [[nodiscard]] std::optional<Shape> shape(size_t slot) const {
        auto held = value(slot);
        if (held && subspaceIn(*held) != nullptr) held = standInFor(*held);
        return held && shapeIn(*held) != nullptr ? std::optional(*shapeIn(*held)) : std::nullopt;
    }

    [[nodiscard]] bool isMapped() const { return item_.has_value(); }

    /// Whether no line of its own draws the argument.
    [[nodiscard]] bool isUnnamed(size_t slot) const {
        const Derivation* operand = call_.argument(slot);
        return operand != nullptr && operand->kind != Expr::Kind::Name;
    }

    /// If the call is Q − P for two points, the arrow starts at P.
    [[nodiscard]] std::optional<glm::dvec3> tail() const {
        const auto isPoint = [&](size_t slot) {
            const auto held = value(slot);
            return held && typeOf(*held) == Type::Point;
        };
        return call_.is(Builtin::Kind::Difference) && isPoint(0) && isPoint(1) ? position(1) : std::nullopt;
    }

    /// The same for an argument.
    [[nodiscard]] std::optional<glm::dvec3> tailOf(size_t slot) const {
        const Derivation* operand = call_.argument(slot);
        return operand != nullptr ? Operands(*operand, item_).tail() : std::nullopt;
    }

private:
    const Derivation& call_;
    std::optional<size_t> item_;
};

/// What a drawing function works with.
struct MarkedCall {
    Sketch& sketch;
    const Operands& operands;
    const Value& result;
    Placing& placing;
};

/// What a drawing function answers: whether the call's value is still to be drawn in its usual way.
enum class ValueIs { StillToDraw, Replaced };

/// Where the style gives no tail, an arrow or an angle starts at the first of these that there is.
void chooseTail(Placing& placing, const std::optional<glm::dvec3>& first, const std::optional<glm::dvec3>& second) {
    if (!placing.hasTail) placing.tail = first.value_or(second.value_or(placing.tail));
}

/// The point in a slot, which gets a dot unless a line of its own draws it.
std::optional<glm::dvec3> shownPoint(const MarkedCall& call, size_t slot) {
    const auto point = call.operands.position(slot);
    if (point && call.operands.isUnnamed(slot)) call.sketch.dot(*point, 0.85);
    return point;
}

/// For a call that takes a shape and a point in either order.
size_t slotOfShape(const Operands& operands) { return operands.shape(0) ? 0 : 1; }

ValueIs markAngle(const MarkedCall& call, bool isSigned) {
    const Operands& operands = call.operands;
    chooseTail(call.placing, operands.tailOf(0), operands.tailOf(1));
    const auto a = operands.position(0);
    const auto b = operands.position(1);
    if (!a || !b || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const glm::dvec3& corner = call.placing.tail;
    if (operands.isUnnamed(0)) call.sketch.guide(corner, corner + *a);
    if (operands.isUnnamed(1)) call.sketch.guide(corner, corner + *b);
    call.sketch.angle(corner, *a, *b, isSigned, operands.position(2).value_or(glm::dvec3(0, 0, 1)));
    return ValueIs::StillToDraw;
}

ValueIs markComponent(const MarkedCall& call) {
    const auto whole = call.operands.position(0);
    const auto part = positionOf(call.result);
    if (!whole || !part || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const glm::dvec3& tail = call.placing.tail;
    const glm::dvec3 tip = tail + *whole;
    const glm::dvec3 foot = tail + *part;
    call.sketch.guide(tip, foot);
    // A part of length 0 has no direction, so the right angle is then with the other vector, if there is one.
    const glm::dvec3 arm = foot == tail ? call.operands.position(1).value_or(glm::dvec3(0)) : tail - foot;
    call.sketch.angle(foot, arm, tip - foot);
    return ValueIs::StillToDraw;
}

ValueIs markCrossProduct(const MarkedCall& call) {
    const auto product = positionOf(call.result);
    if (!product || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    for (const auto& factor : {call.operands.position(0), call.operands.position(1)}) {
        if (factor) call.sketch.angle(call.placing.tail, *factor, *product);
    }
    return ValueIs::StillToDraw;
}

ValueIs markShortestLine(const MarkedCall& call) {
    if (call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const Operands& operands = call.operands;
    const size_t shapeSlot = slotOfShape(operands);
    const auto shape = operands.shape(shapeSlot);
    if (!shape) {
        const auto from = operands.position(0);
        const auto to = operands.position(1);
        if (from && to) markDistance(call.sketch, *from, *to);
    } else if (const auto other = operands.shape(1 - shapeSlot)) {
        const Shortest shortest = shownWayBetween(*shape, *other);
        call.sketch.anchors.clear();
        markDistance(call.sketch, shortest.onFirst, shortest.onSecond);
        markRightAngle(call.sketch, shortest.onFirst, shortest.onSecond, *shape);
        markRightAngle(call.sketch, shortest.onSecond, shortest.onFirst, *other);
    } else if (const auto point = shownPoint(call, 1 - shapeSlot)) {
        call.sketch.anchors.clear();
        const glm::dvec3 foot = proximity(*shape, *point).closest;
        markDistance(call.sketch, *point, foot);
        markRightAngle(call.sketch, foot, *point, *shape);
    }
    return ValueIs::StillToDraw;
}

ValueIs markClosestPoint(const MarkedCall& call) {
    const size_t shapeSlot = slotOfShape(call.operands);
    const auto shape = call.operands.shape(shapeSlot);
    if (!shape || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const auto point = shownPoint(call, 1 - shapeSlot);
    const auto closest = positionOf(call.result);
    if (!point || !closest) return ValueIs::StillToDraw;
    // The label belongs at the result, and not at the given point.
    call.sketch.anchors.clear();
    call.sketch.guide(*point, *closest);
    markRightAngle(call.sketch, *closest, *point, *shape);
    return ValueIs::StillToDraw;
}

ValueIs markImageOfPoint(const MarkedCall& call) {
    if (call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const auto point = shownPoint(call, 0);
    const auto image = positionOf(call.result);
    const auto flat = call.operands.shape(1);
    if (!point || !image) return ValueIs::StillToDraw;
    call.sketch.anchors.clear();
    call.sketch.guide(*point, *image);
    if (flat) markRightAngle(call.sketch, proximity(*flat, *point).closest, *point, *flat);
    return ValueIs::StillToDraw;
}

ValueIs markImageOfShape(const MarkedCall& call) {
    constexpr size_t mostCorners = 8;
    const auto original = call.operands.shape(0);
    const Shape* image = shapeIn(call.result);
    if (!original || image == nullptr || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const auto landmarks = [](const Shape& shape) {
        const Form form = simplified(shape).form;
        const auto* linear = std::get_if<Linear>(&form);
        return linear != nullptr && !linear->isBounded() ? std::vector{linear->origin} : cornersOf(form);
    };
    const std::vector<glm::dvec3> from = landmarks(*original);
    const std::vector<glm::dvec3> to = landmarks(*image);
    const auto flat = call.operands.shape(1);
    if (from.size() != to.size() || from.size() > mostCorners || !flat) return ValueIs::StillToDraw;
    // A mirror may number a box's corners afresh, so each goes to the image that lies across its own foot.
    for (const glm::dvec3& corner : from) {
        const glm::dvec3 foot = proximity(*flat, corner).closest;
        const auto miss = [&](const glm::dvec3& p) {
            return std::min(glm::distance(p, foot), glm::distance(p, 2.0 * foot - corner));
        };
        call.sketch.guide(corner, std::ranges::min(to, {}, miss));
        if (from.size() <= 3) markRightAngle(call.sketch, foot, corner, *flat);
    }
    return ValueIs::StillToDraw;
}

ValueIs markShortestSegment(const MarkedCall& call) {
    const auto flat = lineOrPlaneIn(call.result);
    const auto first = call.operands.shape(0);
    const auto second = call.operands.shape(1);
    if (!flat || !first || !second || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    const auto& way = std::get<Linear>(*flat);
    markRightAngle(call.sketch, way.origin, way.end, *first);
    markRightAngle(call.sketch, way.end, way.origin, *second);
    return ValueIs::StillToDraw;
}

ValueIs markAngleOfFlats(const MarkedCall& call) {
    const auto armIn = [&](size_t slot) -> std::optional<Arm> {
        if (const auto v = call.operands.position(slot)) return *v;
        const auto shape = call.operands.shape(slot);
        const auto flat = shape ? lineOrPlaneIn(shapeValue(*shape)) : std::nullopt;
        if (!flat) return std::nullopt;
        return std::visit([](const auto& form) -> Arm { return form; }, *flat);
    };
    const auto first = armIn(0);
    const auto second = armIn(1);
    chooseTail(call.placing, call.operands.tailOf(0), call.operands.tailOf(1));
    if (first && second && !call.sketch.isCrowd()) markAngleOfArms(call.sketch, *first, *second, call.placing.tail);
    return ValueIs::StillToDraw;
}

ValueIs markAngleAtCorner(const MarkedCall& call) {
    const auto a = call.operands.position(0);
    const auto corner = call.operands.position(1);
    const auto b = call.operands.position(2);
    if (!a || !corner || !b || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    call.sketch.guide(*corner, *a);
    call.sketch.guide(*corner, *b);
    call.sketch.angle(*corner, *a - *corner, *b - *corner);
    return ValueIs::StillToDraw;
}

ValueIs markPerpendicular(const MarkedCall& call) {
    const Shape* result = shapeIn(call.result);
    for (size_t slot = 0; slot < 2 && result != nullptr && !call.sketch.isCrowd(); ++slot) {
        const auto other = call.operands.shape(slot);
        if (!other) continue;
        // The square rises from the plane, if there is one, along the line.
        const bool isPlane = std::holds_alternative<Plane>(result->form);
        const Shape line = isPlane ? simplified(*other) : *result;
        const auto& rising = std::get<Linear>(line.form);
        const glm::dvec3 foot =
            shortestBetween({Linear::line(rising.origin, rising.direction)}, isPlane ? *result : *other).onFirst;
        const glm::dvec3 up =
            glm::dot(rising.origin - foot, rising.direction) < 0 ? -rising.direction : rising.direction;
        markRightAngle(call.sketch, foot, foot + up, isPlane ? *result : *other);
    }
    return ValueIs::StillToDraw;
}

ValueIs markBisector(const MarkedCall& call) {
    const Shape* result = shapeIn(call.result);
    const auto segment = call.operands.shape(0);
    const std::vector<glm::dvec3> ends = segment ? cornersOf(simplified(*segment).form) : std::vector<glm::dvec3>();
    const auto a = segment ? ends.at(0) : call.operands.position(0);
    const auto b = segment ? ends.at(1) : call.operands.position(1);
    if (result == nullptr || !a || !b || call.sketch.isCrowd()) return ValueIs::StillToDraw;
    if (!segment) call.sketch.guide(*a, *b);
    markRightAngle(call.sketch, (*a + *b) / 2.0, *b, *result);
    return ValueIs::StillToDraw;
}

ValueIs markBarycentric(const MarkedCall& call) {
    if (call.sketch.isCrowd()) return ValueIs::Replaced;
    const auto triangle = call.operands.shape(0);
    const auto point = shownPoint(call, 1);
    if (!triangle || !point) return ValueIs::StillToDraw;
    for (const glm::dvec3& corner : cornersOf(simplified(*triangle).form)) call.sketch.guide(*point, corner);
    return ValueIs::Replaced;
}

ValueIs markIntersection(const MarkedCall& call) {
    const auto* result = referred<Intersection>(call.result);
    if (result == nullptr) return ValueIs::StillToDraw;
    // Of a list of tests, the gaps of the misses would bury the hits.
    const auto first = call.operands.isMapped() && !result->hit ? std::nullopt : call.operands.shape(0);
    const auto second = call.operands.shape(1);
    depictResult(call.sketch, *result, first ? &*first : nullptr, second ? &*second : nullptr);
    // Three planes that share a line or a plane show it already.
    const bool sharesMore = result->common && !std::holds_alternative<glm::dvec3>(*result->common);
    if (const auto third = call.operands.shape(2); first && second && third && !sharesMore && !call.sketch.isCrowd())
        markEdgesOfPlanes(call.sketch, {*first, *second, *third});
    return ValueIs::Replaced;
}

ValueIs markUnprojection(const MarkedCall& call) {
    const auto camera = call.operands.value(0);
    const auto mouse = call.operands.position(1);
    if (camera && isCamera(*camera) && mouse && !call.sketch.isCrowd())
        call.sketch.layer().endless.push_back({CameraOutline{*cameraIn(*camera), glm::dvec2(*mouse)}, call.sketch.pen});
    return ValueIs::StillToDraw;
}

/// This switch has no default, so that the compiler asks for the case of a new marking.
ValueIs drawMarking(Marking marking, const MarkedCall& call) {
    switch (marking) {
    case Marking::Angle: return markAngle(call, false);
    case Marking::SignedAngle: return markAngle(call, true);
    case Marking::Component: return markComponent(call);
    case Marking::CrossProduct: return markCrossProduct(call);
    case Marking::Distance: return markShortestLine(call);
    case Marking::ClosestPoint: return markClosestPoint(call);
    case Marking::ImageOfPoint: return markImageOfPoint(call);
    case Marking::ImageOfShape: return markImageOfShape(call);
    case Marking::ShortestSegment: return markShortestSegment(call);
    case Marking::AngleOfFlats: return markAngleOfFlats(call);
    case Marking::AngleAtCorner: return markAngleAtCorner(call);
    case Marking::Perpendicular: return markPerpendicular(call);
    case Marking::Bisector: return markBisector(call);
    case Marking::Barycentric: return markBarycentric(call);
    case Marking::Intersection: return markIntersection(call);
    case Marking::Unprojection: return markUnprojection(call);
    case Marking::NothingAtAll: return ValueIs::Replaced;
    case Marking::InDegrees:
    case Marking::None: break;
    }
    return ValueIs::StillToDraw;
}

} // namespace

bool depictCall(Sketch& sketch, const Derivation& call, const Value& value, std::optional<size_t> index,
                Placing& placing) {
    if (call.kind != Expr::Kind::Call || typeOf(value) == Type::Undefined) return true;
    if (call.marking() == Marking::InDegrees && call.operands.size() == 1)
        return depictCall(sketch, call.operands[0], value, index, placing);
    const Operands operands(call, index);
    if (call.is(Builtin::Kind::Difference)) chooseTail(placing, operands.tail(), operands.tailOf(1));
    sketch.joinsPlaces = operands.tail().has_value();
    return drawMarking(call.marking(), {sketch, operands, value, placing}) == ValueIs::StillToDraw;
}

} // namespace vecscope
