#include "eval/builtins/flats.hpp"
#include "geometry/flats/feet.hpp"
#include "geometry/flats/sections.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/queries/curved_queries.hpp"
#include "geometry/queries/distance.hpp"
#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/measures.hpp"
#include "geometry/shapes/own_space.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cassert>

namespace vecscope {
namespace {

/// What the slower queries cost, in the budget's steps.
constexpr double stepsOfAMatrix = 40;
constexpr double stepsOfANearestPoint = 150;
constexpr double stepsOfSeparatingAxes = 600;
constexpr double stepsOfADistance = 600;
constexpr double stepsOfADepth = 4000;

const Shape& workableShape(const Args& args, size_t i) {
    const Shape& shape = args.shape(i);
    if (args.mode() == NumberMode::Float64 && !hasWorkableSize(shape))
        throw args.undefined(i, "is so small or so large that float64 cannot hold the products of its lengths");
    return shape;
}

bool isDistorted(const Shape& shape) { return shape.model && !worldForm(shape); }

bool isLinear(const Shape& shape) { return std::holds_alternative<Linear>(shape.form); }

/// What an intersection has cost beyond a formula. That depends on how it came out.
double stepsTaken(const Shape& first, const Shape& second, const Intersection& result) {
    if (result.kind != Intersection::Kind::Overlap) {
        const Shape& target = isLinear(first) ? second : first;
        return !result.hit && (isDistorted(target) || std::holds_alternative<Cone>(target.form)) ? stepsOfADistance : 0;
    }
    const auto either = [&](const auto& test) { return test(first) || test(second); };
    if (result.section == Intersection::Section::OfPlanes) return stepsOfANearestPoint;
    if (either([](const Shape& s) { return std::holds_alternative<Plane>(s.form); })) return stepsOfAMatrix;
    if (!isRound(first.form) && !isRound(second.form)) return result.hit ? stepsOfSeparatingAxes : stepsOfANearestPoint;
    const bool hasSphere = either([](const Shape& s) { return std::holds_alternative<Sphere>(s.form); });
    if (hasSphere && !either(isDistorted)) return result.hit ? stepsOfADistance : stepsOfAMatrix;
    return result.hit ? stepsOfADepth : stepsOfADistance;
}

/// Of any query: a pass over the points of each shape, and a change of space for each that has a matrix.
Cost queryCost(const Args& args) {
    constexpr double bytesPerStep = 12;
    Cost cost;
    for (size_t i = 0; i < args.size(); ++i) {
        if (const Shape* shape = shapeIn(args[i]))
            cost.steps += static_cast<double>(bytesOf(args[i])) / bytesPerStep + (shape->model ? stepsOfAMatrix : 0);
        if (const auto* curved = shapeIn(args[i]) != nullptr ? std::get_if<Curved>(&args.shape(i).form) : nullptr)
            cost.steps += mostStepsOfAQuery(*curved);
    }
    return cost;
}

double pairsOfPieces(const Args& args) {
    return static_cast<double>(piecesOf(args.shape(0).form)) * static_cast<double>(piecesOf(args.shape(1).form));
}

/// A shape that is not convex meets a solid piece by piece.
Cost intersectionCost(const Args& args) {
    const Shape& a = args.shape(0);
    const Shape& b = args.shape(1);
    const bool isPiecewise =
        !isLinear(a) && !isLinear(b) && !(isConvex(a.form) && isConvex(b.form)) && canIntersect(a, b);
    return queryCost(args) + Cost{.steps = isPiecewise ? pairsOfPieces(args) * stepsOfANearestPoint : 0};
}

Cost costOfOutcome(const Args& args, const Value& result) {
    return {.steps = stepsTaken(args.shape(0), args.shape(1), *referred<Intersection>(result))};
}

/// The nearest point of a distorted shape is found by iteration. The shape is either of the two arguments.
Cost proximityCost(const Args& args) {
    const Shape& shape = args.shape(typeOf(args[0]) == Type::Shape ? 0 : 1);
    return queryCost(args) + Cost{.steps = isDistorted(shape) ? stepsOfANearestPoint : 0};
}

/// Each convex piece of one shape is tried against each of the other.
Cost shapeDistanceCost(const Args& args) {
    const double stepsAPair =
        lineOrPlane.accepts(args[0]) && lineOrPlane.accepts(args[1]) ? stepsOfAMatrix : stepsOfADistance;
    return queryCost(args) + Cost{.steps = pairsOfPieces(args) * stepsAPair};
}

/// Two discs in one plane have no depth within each other, and so count as touching however far they overlap.
void questionOverlappingDiscs(const Args& args) {
    const auto* a = std::get_if<Circle>(&args.shape(0).form);
    const auto* b = std::get_if<Circle>(&args.shape(1).form);
    if (a == nullptr || b == nullptr || args.shape(0).model || args.shape(1).model) return;
    constexpr double slack = 1e-9;
    const glm::dvec3 between = b->center - a->center;
    const double reach = a->radius + b->radius;
    if (glm::length(glm::cross(a->normal, b->normal)) > slack ||
        std::abs(glm::dot(between, a->normal)) > slack * reach || glm::length(between) >= (1 - slack) * reach)
        return;
    args.host().warn(nullptr, "these circles are filled discs, which overlap although the result says that they touch",
                     "for the points where their rims cross, write each as an equation, such as C: x^2 + y^2 = 4");
}

Value intersection(const Args& args) {
    questionOverlappingDiscs(args);
    if (!canIntersect(args.shape(0), args.shape(1))) {
        throw CallError{
            fmt::format("there is no test for {} with {}", describeType(args[0]), describeType(args[1])),
            isCurved(args.shape(0)) || isCurved(args.shape(1))
                ? "any surface meets rays, segments and lines, and that of an equation also planes and curves; write a "
                  "circle or a sphere as an equation"
                : "a polygon, polyline or mesh meets only rays, segments and lines; write distance(a, b) == 0"};
    }
    return share(sectionOf(workableShape(args, 0), workableShape(args, 1), args.get<bool>(2), args.arithmetic()));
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

    Intersection best;
    best.why = "it hits none of them";
    best.index = 0;
    std::string_view whyItMisses;
    for (size_t i = 0; i < results.size(); ++i) {
        const Value item = results[i];
        if (typeOf(item) == Type::Undefined) return item;
        const auto* result = referred<Intersection>(item);
        if (result == nullptr || result->kind >= Intersection::Kind::Overlap) {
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
    const Proximity near = proximity(workableShape(args, shapeAt), args.vec3(1 - shapeAt), args.arithmetic());
    if (shapeAt == 1) swapArguments(args.arithmetic(), 0);
    return near;
}

/// A whole line or a plane, if it is to be treated as in a course. A matrix and the other number modes are an engine's
/// concerns, and keep its formulas.
std::optional<LineOrPlane> flatOfCourse(const Args& args, size_t i) {
    if (args.mode() != NumberMode::Float64 || workableShape(args, i).model) return std::nullopt;
    const auto flat = wholeFlatIn(args[i]);
    return flat && (std::holds_alternative<Plane>(*flat) || hasDirection(std::get<Linear>(*flat))) ? flat
                                                                                                   : std::nullopt;
}

Value closestPoint(const Args& args, size_t shapeAt) {
    const auto flat = flatOfCourse(args, shapeAt);
    if (!flat) return Point{proximityOf(args, shapeAt).closest};
    const glm::dvec3 foot = imageOf(args.vec3(1 - shapeAt), *flat, Image::Foot, args.arithmetic());
    if (shapeAt == 0) swapArguments(args.arithmetic(), 0);
    return Point{foot};
}

Value distanceFromPoint(const Args& args, size_t shapeAt) {
    if (const auto flat = flatOfCourse(args, shapeAt)) {
        const double distance = distanceFrom(args.vec3(1 - shapeAt), *flat, args.arithmetic());
        if (shapeAt == 0) swapArguments(args.arithmetic(), 0);
        return Number{distance};
    }
    const Proximity near = proximityOf(args, shapeAt);
    if (args.explaining()) {
        const Calculator<Traced> calc(args.arithmetic());
        calc.let("distance", near.contained ? "" : "‖{nearest} − {P}‖", calc.input(near.distance));
    }
    return Number{near.distance};
}

Shortest shortestOf(const Args& args) {
    if (isCurved(args.shape(0)) || isCurved(args.shape(1))) {
        throw CallError{fmt::format("there is no method for the distance between {} and {}", describeType(args[0]),
                                    describeType(args[1])),
                        "a curve or a surface has a distance only from a point"};
    }
    return shortestBetween(workableShape(args, 0), workableShape(args, 1), args.arithmetic());
}

Value imageIn(const Args& args, Image image) {
    return Point{imageOf(args.vec3(0), flatArgument(args, 1), image, args.arithmetic())};
}

Value containment(const Args& args) {
    const auto flat = flatOfCourse(args, 0);
    if (!flat || !std::holds_alternative<Plane>(*flat))
        return containsPoint(workableShape(args, 0), args.vec3(1), args.arithmetic());
    const bool isContained = liesIn(args.vec3(1), std::get<Plane>(*flat), args.arithmetic());
    swapArguments(args.arithmetic(), 0);
    return isContained;
}

} // namespace

std::vector<Builtin> queryBuiltins() {
    const Parameter shape{"shape", types::shape};
    const Parameter p{"p", types::position};
    const Parameter a{"a", types::shape};
    const Parameter b{"b", types::shape};
    return {
        {.name = "intersect",
         .parameters = {a, b, {"cull", types::truth, false}},
         .summary = "Where two shapes meet, or why they do not. Touching is a hit.",
         .example = "intersect(ray((1, 1, 4), (0, 0, -1)), triangle((0, 0, 1), (3, 0, 1), (0, 3, 1)))",
         .eval = intersection,
         .cost = intersectionCost,
         .costAfter = costOfOutcome,
         .marking = Marking::Intersection},
        {.name = "nearest",
         .parameters = {{"results", types::list}},
         .summary = "The hit with the least t, with its index.",
         .example = "nearest(intersect(ray((0, 0), (1, 0)), sphere([(9, 0), (4, 0)], 1))).index",
         .eval = nearestHit,
         .cost = costPerItem<1>,
         .kind = Builtin::Kind::NearestOfList},
        {.name = "contains",
         .parameters = {shape, p},
         .summary = "Whether the point is in the shape or on its boundary.",
         .example = "contains(segment((0, 0), (0.3, 0.6)), (0.1, 0.2))",
         .eval = containment,
         .cost = queryCost},
        {.name = "closest",
         .parameters = {shape, p},
         .summary = "The shape's point nearest to p. A solid is filled.",
         .example = "closest(segment((0, 0), (4, 0)), (1, 2))",
         .eval = [](const Args& args) { return closestPoint(args, 0); },
         .cost = proximityCost,
         .marking = Marking::ClosestPoint,
         .dragsArguments = true},
        {.name = "closest",
         .parameters = {p, shape},
         .eval = [](const Args& args) { return closestPoint(args, 1); },
         .cost = proximityCost,
         .marking = Marking::ClosestPoint,
         .dragsArguments = true},
        {.name = "closest",
         .parameters = {a, b},
         .summary = "The shortest segment from shape a to shape b.",
         .example = "closest(line((0, 0, 0), (1, 0, 0)), line((2, 1, 3), (2, 2, 3))).b",
         .eval =
             [](const Args& args) {
                 const Shortest shortest = shortestOf(args);
                 return shapeValue({Linear::between(shortest.onFirst, shortest.onSecond)});
             },
         .cost = shapeDistanceCost,
         .marking = Marking::ShortestSegment},
        {.name = "distance",
         .parameters = {shape, p},
         .summary = "How far p is from the shape.",
         .example = "distance(sphere((0, 0, 0), 1), (3, 4, 0))",
         .eval = [](const Args& args) { return distanceFromPoint(args, 0); },
         .cost = proximityCost,
         .marking = Marking::Distance},
        {.name = "distance",
         .parameters = {p, shape},
         .eval = [](const Args& args) { return distanceFromPoint(args, 1); },
         .cost = proximityCost,
         .marking = Marking::Distance},
        {.name = "distance",
         .parameters = {a, b},
         .summary = "How far apart two shapes are; 0 if they meet.",
         .example = "distance(line((0, 0, 0), (1, 0, 0)), line((2, 1, 3), (2, 2, 3)))",
         .eval = [](const Args& args) { return Number{shortestOf(args).distance}; },
         .cost = shapeDistanceCost,
         .marking = Marking::Distance},
        {.name = "project",
         .parameters = {p, {"onto", lineOrPlane}},
         .summary = "The foot of the perpendicular from p to a line or a plane.",
         .example = "project(point(1, 2, 3), plane((0, 0, 1), (0, 0, 1)))",
         .eval = [](const Args& args) { return imageIn(args, Image::Foot); },
         .cost = queryCost,
         .marking = Marking::ImageOfPoint},
        {.name = "reflect",
         .parameters = {p, {"mirror", lineOrPlane}},
         .summary = "The mirror image of p in a line or a plane.",
         .example = "reflect(point(3, 1), line((0, 0), (1, 1)))",
         .eval = [](const Args& args) { return imageIn(args, Image::Mirrored); },
         .cost = queryCost,
         .marking = Marking::ImageOfPoint},
        {.name = "barycentric",
         .parameters = {{"triangle",
                         {"a triangle",
                          [](const Value& v) {
                              return shapeIn(v) != nullptr && std::holds_alternative<Triangle>(shapeIn(v)->form);
                          }}},
                        p},
         .summary = "The weights of the corners a, b and c that give p.",
         .example = "barycentric(triangle((0, 0), (4, 0), (0, 4)), (1, 1))",
         .eval = [](const Args& args) -> Value {
             const auto weights = barycentric(std::get<Triangle>(simplified(workableShape(args, 0)).form), args.vec3(1),
                                              args.arithmetic());
             return weights ? Value(toVector(*weights)) : args.undefined(0, "has no area");
         },
         .cost = queryCost,
         .marking = Marking::Barycentric,
         .dragsArguments = true},
    };
}

} // namespace vecscope
