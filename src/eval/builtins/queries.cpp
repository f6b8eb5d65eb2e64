#include "eval/builtins/groups.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"
#include "geometry/shapes/own_space.hpp"

#include <fmt/format.h>

#include <cassert>

namespace vecscope {
namespace {

/// What the slower queries cost, in the budget's steps.
constexpr size_t stepsOfAMatrix = 40;
constexpr size_t stepsOfANearestPoint = 150;
constexpr size_t stepsOfSeparatingAxes = 600;
constexpr size_t stepsOfADistance = 600;
constexpr size_t stepsOfADepth = 4000;

const Shape& charged(const Args& args, size_t i) {
    const Shape& shape = args.shape(i);
    if (args.mode() == NumberMode::Float64 && !hasWorkableSize(shape))
        throw args.undefined(i, "is so small or so large that float64 cannot hold the products of its lengths");
    args.host().budget().spend(bytesOf(args[i]) / 12 + (shape.model ? stepsOfAMatrix : 0));
    return shape;
}

bool isDistorted(const Shape& shape) { return shape.model && !worldForm(shape); }

bool isLinear(const Shape& shape) { return std::holds_alternative<Linear>(shape.form); }

bool isLineOrPlane(const Value& value) {
    const Shape* shape = shapeIn(value);
    return shape != nullptr && (isLinear(*shape) || std::holds_alternative<Plane>(shape->form));
}

/// What an intersection has cost beyond a formula. That depends on how it came out.
size_t stepsTaken(const Shape& first, const Shape& second, const Intersection& result) {
    if (result.kind != Intersection::Kind::Overlap) {
        const Shape& target = isLinear(first) ? second : first;
        return !result.hit && (isDistorted(target) || std::holds_alternative<Cone>(target.form)) ? stepsOfADistance : 0;
    }
    const auto either = [&](const auto& test) { return test(first) || test(second); };
    if (either([](const Shape& s) { return std::holds_alternative<Plane>(s.form); })) return stepsOfAMatrix;
    if (!isRound(first.form) && !isRound(second.form)) return result.hit ? stepsOfSeparatingAxes : stepsOfANearestPoint;
    const bool hasSphere = either([](const Shape& s) { return std::holds_alternative<Sphere>(s.form); });
    if (hasSphere && !either(isDistorted)) return result.hit ? stepsOfADistance : stepsOfAMatrix;
    return result.hit ? stepsOfADepth : stepsOfADistance;
}

Value intersection(const Args& args) {
    if (!canIntersect(args.shape(0), args.shape(1))) {
        throw CallError{fmt::format("there is no test for {} with {}", describeType(args[0]), describeType(args[1])),
                        "a polygon, polyline or mesh meets only rays, segments and lines; write distance(a, b) == 0"};
    }
    const Intersection result = intersect(charged(args, 0), charged(args, 1), args.get<bool>(2), args.arithmetic());
    args.host().budget().spend(stepsTaken(args.shape(0), args.shape(1), result));
    return share(result);
}

void recordChoice(const Args& args, const Intersection& best, std::string_view whyItMisses) {
    const Calculator<Traced> calc({NumberMode::Float64, args.arithmetic().steps});
    assert(best.index);
    const size_t index = *best.index;
    if (best.hit) {
        calc.remark(fmt::format("of the hits, item {} has the least t", index));
        calc.let("t", "", calc.input(best.t));
        calc.markDot(calc.input(best.point));
    } else if (best.gap > 0) {
        calc.remark(fmt::format("no item is a hit, and item {} misses by the least: {}", index, whyItMisses));
        calc.let("gap", "", calc.input(best.gap));
    } else {
        calc.remark("no item is a hit");
    }
}

Value nearestHit(const Args& args) {
    const List& results = args.list(0);
    args.host().budget().spend(results.size());
    Intersection best;
    best.why = "it hits none of them";
    best.index = 0;
    std::string_view whyItMisses;
    for (size_t i = 0; i < results.size(); ++i) {
        const Value item = results[i];
        if (typeOf(item) == Type::Undefined) return item;
        const auto* result = referred<Intersection>(item);
        if (result == nullptr || result->kind == Intersection::Kind::Overlap) {
            Args::fail(0, fmt::format("item {} is not the result of a ray, segment or line", i),
                       "write nearest(intersect(r, shapes))");
        }
        if (!best.hit && (i == 0 || result->gap < best.gap)) {
            best.kind = result->kind;
            best.gap = result->gap;
            best.index = i;
            whyItMisses = result->why;
        }
        if (!result->hit || (best.hit && result->t >= best.t)) continue;
        best = *result;
        best.index = i;
    }
    if (args.explaining()) recordChoice(args, best, whyItMisses);
    return share(best);
}

/// The shape is either of the two arguments, and the point the other.
Proximity proximityOf(const Args& args, size_t shapeAt) {
    if (isDistorted(args.shape(shapeAt))) args.host().budget().spend(stepsOfANearestPoint);
    const Proximity near = proximity(charged(args, shapeAt), args.vec3(1 - shapeAt), args.arithmetic());
    if (shapeAt == 1) swapArguments(args.arithmetic(), 0);
    return near;
}

Value distanceFromPoint(const Args& args, size_t shapeAt) {
    const Proximity near = proximityOf(args, shapeAt);
    if (args.explaining()) {
        const Calculator<Traced> calc(args.arithmetic());
        calc.let("distance", near.contained ? "" : "‖{nearest} − {P}‖", calc.input(near.distance));
    }
    return Number{near.distance};
}

Shortest shortestOf(const Args& args) {
    const size_t stepsAPair = isLineOrPlane(args[0]) && isLineOrPlane(args[1]) ? stepsOfAMatrix : stepsOfADistance;
    args.host().budget().spend(piecesOf(args.shape(0).form) * piecesOf(args.shape(1).form) * stepsAPair);
    return shortestBetween(charged(args, 0), charged(args, 1), args.arithmetic());
}

Value imageIn(const Args& args, PointImage image) {
    const Shape& flat = charged(args, 1);
    const auto found = imageOf(args.vec3(0), simplified(flat).form, image, args.arithmetic());
    return found ? Value(Point{*found}) : args.undefined(1, "has length 0, so it lies on no one line");
}

} // namespace

std::vector<Builtin> queryBuiltins() {
    const Parameter shape{"shape", takes::shape};
    const Parameter p{"p", takes::position};
    const Parameter a{"a", takes::shape};
    const Parameter b{"b", takes::shape};
    constexpr Takes lineOrPlane{"a line or a plane", isLineOrPlane};
    return {
        {"intersect",
         {a, b, {"cull", takes::truth, false}},
         "Where two shapes meet, or why they do not. Touching is a hit.",
         "intersect(ray((1, 1, 4), (0, 0, -1)), triangle((0, 0, 1), (3, 0, 1), (0, 3, 1)))",
         intersection},
        {"nearest",
         {{"results", takes::list}},
         "The hit with the least t, with its index.",
         "nearest(intersect(ray((0, 0), (1, 0)), sphere([(9, 0), (4, 0)], 1))).index",
         nearestHit},
        {"contains",
         {shape, p},
         "Whether the point is in the shape or on its boundary.",
         "contains(segment((0, 0), (0.3, 0.6)), (0.1, 0.2))",
         [](const Args& args) { return containsPoint(charged(args, 0), args.vec3(1), args.arithmetic()); }},
        {"closest",
         {shape, p},
         "The shape's point nearest to p. A solid is filled.",
         "closest(segment((0, 0), (4, 0)), (1, 2))",
         [](const Args& args) { return Point{proximityOf(args, 0).closest}; }},
        {"closest", {p, shape}, "", "", [](const Args& args) { return Point{proximityOf(args, 1).closest}; }},
        {"closest",
         {a, b},
         "The shortest segment from shape a to shape b.",
         "closest(line((0, 0, 0), (1, 0, 0)), line((2, 1, 3), (2, 2, 3))).b",
         [](const Args& args) {
             const Shortest shortest = shortestOf(args);
             return shapeValue({Linear::between(shortest.onFirst, shortest.onSecond)});
         }},
        {"distance",
         {shape, p},
         "How far p is from the shape.",
         "distance(sphere((0, 0, 0), 1), (3, 4, 0))",
         [](const Args& args) { return distanceFromPoint(args, 0); }},
        {"distance", {p, shape}, "", "", [](const Args& args) { return distanceFromPoint(args, 1); }},
        {"distance",
         {a, b},
         "How far apart two shapes are; 0 if they meet.",
         "distance(line((0, 0, 0), (1, 0, 0)), line((2, 1, 3), (2, 2, 3)))",
         [](const Args& args) { return Number{shortestOf(args).distance}; }},
        {"project",
         {p, {"onto", lineOrPlane}},
         "The foot of the perpendicular from p to a line or a plane.",
         "project(point(1, 2, 3), plane((0, 0, 1), (0, 0, 1)))",
         [](const Args& args) { return imageIn(args, PointImage::Foot); }},
        {"reflect",
         {p, {"mirror", lineOrPlane}},
         "The mirror image of p in a line or a plane.",
         "reflect(point(3, 1), line((0, 0), (1, 1)))",
         [](const Args& args) { return imageIn(args, PointImage::Mirrored); }},
        {"barycentric",
         {{"triangle",
           {"a triangle",
            [](const Value& v) {
                return shapeIn(v) != nullptr && std::holds_alternative<Triangle>(shapeIn(v)->form);
            }}},
          p},
         "The weights of the corners a, b and c that give p.",
         "barycentric(triangle((0, 0), (4, 0), (0, 4)), (1, 1))",
         [](const Args& args) -> Value {
             const auto weights =
                 barycentric(std::get<Triangle>(simplified(charged(args, 0)).form), args.vec3(1), args.arithmetic());
             return weights ? Value(toVector(*weights)) : args.undefined(0, "has no area");
         }},
    };
}

} // namespace vecscope
