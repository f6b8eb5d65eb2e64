#include "eval/builtins/groups.hpp"
#include "geometry/proximity.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

const Shape& charged(const Args& args, size_t i) {
    const Shape& shape = args.shape(i);
    constexpr size_t stepsOfAnIteration = 5000;
    args.host().budget().spend(bytesOf(args[i]) / 12 + (shape.model && !worldForm(shape) ? stepsOfAnIteration : 0));
    return shape;
}

Value intersection(const Args& args) {
    if (!canIntersect(args.shape(0), args.shape(1))) {
        throw CallError{
            fmt::format("there is no test for {} with {}", describeType(args[0]), describeType(args[1])),
            "a polygon, polyline or mesh meets only rays, segments and lines; bound it with aabb(…) or sphere(…)"};
    }
    const auto isLinear = [&](size_t i) { return std::holds_alternative<Linear>(args.shape(i).form); };
    args.host().budget().spend(isLinear(0) || isLinear(1) ? 0 : 150);
    return share(intersect(charged(args, 0), charged(args, 1), args.get<bool>(2), args.arithmetic()));
}

Value nearestHit(const Args& args) {
    const List& results = args.list(0);
    args.host().budget().spend(results.size());
    Intersection best;
    best.why = "it hits none of them";
    best.index = 0;
    for (size_t i = 0; i < results.size(); ++i) {
        const Value item = results[i];
        if (typeOf(item) == Type::Undefined) return item;
        const auto* result = referred<Intersection>(item);
        if (result == nullptr || result->kind == Intersection::Kind::Overlap) {
            Args::fail(0, fmt::format("item {} is not the result of a ray, segment or line", i),
                       "write nearest(intersect(r, shapes))");
        }
        if (i == 0) best.kind = result->kind;
        if (!best.hit) best.gap = i == 0 ? result->gap : std::min(best.gap, result->gap);
        if (!result->hit || (best.hit && result->t >= best.t)) continue;
        best = *result;
        best.index = i;
    }
    return share(best);
}

Proximity proximityOf(const Args& args) { return proximity(charged(args, 0), args.vec3(1), args.arithmetic()); }

} // namespace

std::vector<Builtin> queryBuiltins() {
    const Parameter shape{"shape", takes::shape};
    const Parameter p{"p", takes::position};
    return {
        {"intersect",
         {{"a", takes::shape}, {"b", takes::shape}, {"cull", takes::truth, false}},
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
         [](const Args& args) { return proximityOf(args).contained; }},
        {"closest",
         {shape, p},
         "The shape's point nearest to p. A solid is filled.",
         "closest(segment((0, 0), (4, 0)), (1, 2))",
         [](const Args& args) { return Point{proximityOf(args).closest}; }},
        {"distance",
         {shape, p},
         "How far p is from the shape.",
         "distance(sphere((0, 0, 0), 1), (3, 4, 0))",
         [](const Args& args) { return Number{proximityOf(args).distance}; }},
        {"distance",
         {p, shape},
         "",
         "",
         [](const Args& args) { return Number{proximity(charged(args, 1), args.vec3(0), {args.mode()}).distance}; }},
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
             const auto weights = barycentric(std::get<Triangle>(worldForm(args.shape(0)).value_or(Triangle{})),
                                              args.vec3(1), args.arithmetic());
             return weights ? Value(toVector(*weights)) : args.undefined(0, "has no area");
         }},
    };
}

} // namespace vecscope
