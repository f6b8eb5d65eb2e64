// The built-ins that make a line or a plane from other things, and that compare two of them.

#include "eval/builtins/flats.hpp"

#include "geometry/flats/constructions.hpp"
#include "geometry/flats/feet.hpp"
#include "geometry/flats/sections.hpp"
#include "geometry/shapes/measures.hpp"
#include "geometry/shapes/own_space.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

template <class T> bool holdsForm(const Value& value) {
    return shapeIn(value) != nullptr && std::holds_alternative<T>(shapeIn(value)->form);
}

bool isFreeVector(const Value& value) { return typeOf(value) == Type::Vector && positionOf(value); }

constexpr ParameterType truePoint{
    .description = "a point", .accepts = isOneOf<Type::Point>, .use = Use::Position, .isFinite = true};
constexpr ParameterType freeVector{.description = "a vector", .accepts = isFreeVector, .isFinite = true};
constexpr ParameterType anyLine{"a line", holdsForm<Linear>};
constexpr ParameterType anyPlane{"a plane", holdsForm<Plane>};
constexpr ParameterType anySegment{"a segment",
                                   [](const Value& v) { return holdsForm<Linear>(v) && isBounded(shapeIn(v)->form); }};
constexpr ParameterType lineOrVector{.description = "a line or a vector",
                                     .accepts = [](const Value& v) { return holdsForm<Linear>(v) || isFreeVector(v); },
                                     .isFinite = true};
constexpr ParameterType anyArm{.description = "a line, a plane or a vector",
                               .accepts = [](const Value& v) { return lineOrPlane.accepts(v) || isFreeVector(v); },
                               .isFinite = true};
constexpr ParameterType flatShape{"a triangle, a polygon or a circle", [](const Value& v) {
                                      return holdsForm<Triangle>(v) || holdsForm<Polygon>(v) ||
                                             holdsForm<Parallelogram>(v) || holdsForm<Circle>(v);
                                  }};

/// Each of these works through some hundreds of numbers with their error bounds.
Cost flatCost(const Args&) { return {.steps = 150}; }
Cost threePlanesCost(const Args&) { return {.steps = 4000}; }

/// Queries multiply up to four lengths.
void requireWorkable(const Args& args, size_t i, const glm::dvec3& v) {
    if (args.mode() == NumberMode::Float64 && !hasWorkableSize({Linear::ray({}, v)}))
        throw args.undefined(i, "is so small or so large that float64 cannot hold the products of its lengths");
}

Arm armArgument(const Args& args, size_t i) {
    if (shapeIn(args[i]) != nullptr)
        return std::visit([](const auto& form) -> Arm { return form; }, flatArgument(args, i));
    if (args.vec3(i) == glm::dvec3(0)) throw args.undefined(i, "has length 0");
    requireWorkable(args, i, args.vec3(i));
    return args.vec3(i);
}

/// A matrix may have flattened a plane to a line.
template <class T> T formArgument(const Args& args, size_t i) {
    const LineOrPlane flat = flatArgument(args, i);
    if (!std::holds_alternative<T>(flat)) throw args.undefined(i, "is flattened by its matrix");
    return std::get<T>(flat);
}

Value valueOf(const Constructed& made) {
    return std::visit(Overloaded{[](std::string_view why) -> Value { return Undefined(std::string(why)); },
                                 [](const auto& form) { return shapeValue({form}); }},
                      made);
}

/// The positions of the first arguments, whose differences the algorithms multiply.
template <size_t Count> std::array<glm::dvec3, Count> pointArguments(const Args& args) {
    std::array<glm::dvec3, Count> points{};
    for (size_t i = 0; i < Count; ++i) {
        points.at(i) = args.vec3(i);
        requireWorkable(args, i, points.at(i) - points[0]);
    }
    return points;
}

Value planeOfDirections(const Args& args) {
    requireWorkable(args, 1, args.vec3(1));
    requireWorkable(args, 2, args.vec3(2));
    return valueOf(planeAlong(args.vec3(0), args.vec3(1), args.vec3(2), args.arithmetic()));
}

Value planeOfThree(const Args& args) {
    const auto isVector = [&](size_t i) { return typeOf(args[i]) == Type::Vector; };
    if (typeOf(args[0]) == Type::Point && (isVector(1) || isVector(2))) {
        const auto asPoint = [&](size_t i) {
            return isVector(i) ? fmt::format("point({})", args.nameOf(i)) : args.nameOf(i);
        };
        const auto asDirection = [&](size_t i) {
            return isVector(i) ? args.nameOf(i) : fmt::format("{} - {}", args.nameOf(i), args.nameOf(0));
        };
        Args::fail(isVector(1) ? 1 : 2, "after a point, this could be a direction in the plane or another point of it",
                   fmt::format("write plane({0}, u: {1}, v: {2}) or plane({0}, {3}, {4})", args.nameOf(0),
                               asDirection(1), asDirection(2), asPoint(1), asPoint(2)));
    }
    const auto points = pointArguments<3>(args);
    return valueOf(planeThroughPoints(points[0], points[1], points[2], args.arithmetic()));
}

/// A point and two vectors are a point and two directions, unless the vectors are bare coordinates, which may be meant
/// as either.
Value planeOfPointAndVectors(const Args& args) {
    const auto isBare = [&](size_t i) {
        return args.source(i) != nullptr && args.source(i)->kind == Expr::Kind::Tuple;
    };
    return isBare(1) || isBare(2) ? planeOfThree(args) : planeOfDirections(args);
}

Value planeOfCoefficients(const Args& args) {
    const LinearEquation equation{{args.number(0), args.number(1), args.number(2)}, 0.0 - args.number(3)};
    if (!equation.isSet()) return Undefined("a, b and c are all 0, so the equation has no x, y or z");
    return shapeValue({planeWith(equation)});
}

Value planeOfShape(const Args& args) {
    const Shape shape = simplified(args.shape(0));
    if (const auto* circle = std::get_if<Circle>(&shape.form)) {
        return shapeValue(simplified({Plane{circle->center, circle->normal}, shape.model}));
    }
    const std::vector<glm::dvec3> corners = cornersOf(shape.form);
    const auto normal = normalOf(corners, {args.mode()});
    if (!normal) return args.undefined(0, "has no area, so many planes hold it");
    if (corners.size() == 3) return valueOf(planeThroughPoints(corners[0], corners[1], corners[2], args.arithmetic()));
    return shapeValue({Plane{corners[0], *normal}});
}

Value wholeLine(const Args& args) {
    auto line = formArgument<Linear>(args, 0);
    line.kind = Linear::Kind::Line;
    return shapeValue({line});
}

Value parallelAt(const Args& args) {
    return valueOf(parallelThrough(args.vec3(0), armArgument(args, 1), args.arithmetic()));
}

Value perpendicularAt(const Args& args) {
    return valueOf(perpendicularLine(args.vec3(0), flatArgument(args, 1), args.arithmetic()));
}

Value bisector(const Args& args, bool mayBeLine) {
    glm::dvec3 a{};
    glm::dvec3 b{};
    if (args.size() == 1) {
        const auto segment = std::get<Linear>(simplified(args.shape(0)).form);
        a = segment.origin;
        b = segment.end;
    } else {
        a = args.vec3(0);
        b = args.vec3(1);
    }
    requireWorkable(args, 0, b - a);
    const bool isSpatial = args.size() == 2 && (isSpatialVector(args[0]) || isSpatialVector(args[1]));
    const Constructed made = bisectorOf(a, b, mayBeLine && a.z == 0 && b.z == 0 && !isSpatial, args.arithmetic());
    // Both ends belong to the one argument, and neither is the whole of it.
    for (size_t i = 0; args.size() == 1 && i < stepCount(args.arithmetic()); ++i) {
        Step& step = (*args.arithmetic().steps)[i];
        if (step.kind == Step::Kind::Operand) step.kind = Step::Kind::Given;
        step.argument = std::min(step.argument, 0);
    }
    return valueOf(made);
}

Value midpointOf(const Args& args) {
    const Worksheet sheet(args.arithmetic());
    const auto* segment = args.size() == 1 ? std::get_if<Linear>(&args.shape(0).form) : nullptr;
    const std::vector<glm::dvec3> ends =
        segment != nullptr ? cornersOf(simplified(args.shape(0)).form) : std::vector{args.vec3(0), args.vec3(1)};
    const Worksheet::Vec a =
        segment != nullptr ? sheet.givenPoint(0, "A", ends[0]) : sheet.point(0, "A", ends[0]).value;
    const Worksheet::Vec b =
        segment != nullptr ? sheet.givenPoint(0, "B", ends[1]) : sheet.point(1, "B", ends[1]).value;
    return Point{toDouble(sheet.letPoint("midpoint", "({A} + {B}) / 2", (a + b) / sheet.constant(2)).value)};
}

Value imageOfShape(const Args& args, Image image) {
    return std::visit(Overloaded{[](const glm::dvec3& point) -> Value { return Point{point}; },
                                 [](const Shape& shape) { return movedShapeValue(shape); }},
                      imageOf(args.shape(0), flatArgument(args, 1), image, args.arithmetic()));
}

Value holdsFlat(const Args& args) {
    const LineOrPlane outer = flatArgument(args, 0);
    const LineOrPlane inner = flatArgument(args, 1);
    if (!isWhole(outer))
        Args::fail(0, "a ray or a segment cannot be asked whether it holds a shape",
                   fmt::format("write contains(line({}), {})", args.nameOf(0), args.nameOf(1)));
    const auto* line = std::get_if<Linear>(&inner);
    if (line == nullptr && std::holds_alternative<Linear>(outer)) return false;
    const auto whole = [](const LineOrPlane& flat) {
        const auto* linear = std::get_if<Linear>(&flat);
        return linear != nullptr ? Shape{Linear{Linear::Kind::Line, linear->origin, linear->direction, linear->end}}
                                 : Shape{std::get<Plane>(flat)};
    };
    const Intersection result = sectionOf(whole(outer), whole(inner), false, args.arithmetic());
    return result.hit && result.relation == Relation::Overlapping;
}

Value angleAtCorner(const Args& args) {
    const auto points = pointArguments<3>(args);
    for (const size_t i : {size_t{0}, size_t{2}}) {
        if (points.at(i) == points[1]) return args.undefined(i, "lies on the corner, so that arm has no direction");
    }
    return angleValue(angleAt(points[0], points[1], points[2], args.arithmetic()));
}

} // namespace

bool isSpatialVector(const Value& value) {
    return typeOf(value) == Type::Vector && std::get<Vector>(value).size() == 3;
}

LineOrPlane flatArgument(const Args& args, size_t i) {
    const LineOrPlane flat = lineOrPlaneIn(args[i]).value();
    if (const auto* linear = std::get_if<Linear>(&flat)) {
        requireWorkable(args, i, linear->direction);
        if (!hasDirection(*linear, args.mode())) throw args.undefined(i, "has length 0, so it lies on no one line");
    }
    return flat;
}

std::vector<Builtin> flatBuiltins() {
    const Parameter a{"a", types::position};
    const Parameter b{"b", types::position};
    const Parameter c{"c", types::position};
    const Parameter through{"through", types::position};
    const Parameter shape{"shape", types::shape};
    const auto arrow = [](std::string_view name) {
        return Parameter{.name = name, .type = types::direction, .role = HandleRole::VectorFromPosition};
    };
    const auto wrongTest = [](std::string_view name) {
        return [name](const Args& args) -> Value {
            throw CallError{fmt::format("{} makes a line through a point, and is no test", name),
                            fmt::format("write are_{}({}, {})", name, args.nameOf(0), args.nameOf(1))};
        };
    };
    const auto edge = [](std::string_view name) {
        return Parameter{.name = name, .type = freeVector, .role = HandleRole::VectorFromPosition};
    };
    std::vector<Builtin> rows{
        {.name = "plane", .parameters = {{"a", truePoint}, edge("b"), edge("c")}, .eval = planeOfPointAndVectors},
        {.name = "plane",
         .parameters = {a, b, c},
         .summary = "The plane through three points.",
         .example = "plane((1, 0, 0), (0, 2, 0), (0, 0, 3))",
         .eval = planeOfThree},
        {.name = "plane",
         .parameters = {a, arrow("u"), arrow("v")},
         .summary = "With the names u: and v: written out, the plane through a along two directions.",
         .example = "plane((0, 0, 1), u: (1, 0, 1), v: (0, 1, 1))",
         .eval = planeOfDirections},
        {.name = "plane",
         .parameters = {{"a", types::finite}, {"b", types::finite}, {"c", types::finite}, {"d", types::finite}},
         .summary = "The plane ax + by + cz + d = 0.",
         .example = "plane(2, 1, -1, -3)",
         .eval = planeOfCoefficients},
        {.name = "plane",
         .parameters = {through, {"line", anyLine}},
         .summary = "The plane that holds a point and a line, in either order.",
         .example = "plane((0, 0, 1), line((1, 0, 0), (0, 1, 0)))",
         .eval =
             [](const Args& args) {
                 return valueOf(planeThroughLine(args.vec3(0), formArgument<Linear>(args, 1), args.arithmetic()));
             }},
        {.name = "plane",
         .parameters = {{"line", anyLine}, through},
         .eval =
             [](const Args& args) {
                 const Constructed made =
                     planeThroughLine(args.vec3(1), formArgument<Linear>(args, 0), args.arithmetic());
                 swapArguments(args.arithmetic(), 0);
                 return valueOf(made);
             }},
        {.name = "plane",
         .parameters = {{"first", anyLine}, {"second", anyLine}},
         .summary = "The plane that holds two lines; undefined if they are skew.",
         .example = "plane(line((0, 0, 0), (1, 0, 1)), line((0, 0, 0), (0, 1, 1)))",
         .eval =
             [](const Args& args) {
                 return valueOf(
                     planeOfLines(formArgument<Linear>(args, 0), formArgument<Linear>(args, 1), args.arithmetic()));
             }},
        {.name = "plane", .parameters = {through, {"parallel", anyPlane}}, .eval = parallelAt},
        {.name = "plane",
         .parameters = {{"shape", flatShape}},
         .summary = "The plane that a flat shape lies in.",
         .example = "plane(triangle((1, 0, 0), (0, 1, 0), (0, 0, 1)))",
         .eval = planeOfShape},
        {.name = "plane", .parameters = {{"shape", anyPlane}}, .eval = [](const Args& args) { return args[0]; }},
        {.name = "line", .parameters = {through, {"parallel", anyLine}}, .eval = parallelAt},
        {.name = "line",
         .parameters = {{"part", anyLine}},
         .summary = "The whole line of a segment, a ray or a subspace.",
         .example = "line(span((1, 2)))",
         .eval = wholeLine},
        {.name = "parallel",
         .parameters = {through, {"to", anyArm}},
         .summary = "The line or plane through a point that is parallel to another, or to a vector.",
         .example = "parallel((1, 1, 1), plane(2, 1, -1, -3))",
         .eval = parallelAt},
        {.name = "parallel", .parameters = {{"a", lineOrPlane}, {"b", anyArm}}, .eval = wrongTest("parallel")},
        {.name = "perpendicular_plane",
         .parameters = {through, {"to", lineOrVector}},
         .summary = "The plane through a point that is perpendicular to a line or a vector.",
         .example = "perpendicular_plane((1, 1, 1), line((0, 0, 0), (1, 2, 3)))",
         .eval =
             [](const Args& args) {
                 return shapeValue({perpendicularPlane(args.vec3(0), armArgument(args, 1), args.arithmetic())});
             },
         .marking = Marking::Perpendicular},
        {.name = "perpendicular",
         .parameters = {through, {"to", lineOrPlane}},
         .summary = "The line through a point that meets a line or a plane at a right angle.",
         .example = "perpendicular((1, 3), line((0, 0), (2, 1)))",
         .eval = perpendicularAt,
         .marking = Marking::Perpendicular},
        {.name = "perpendicular",
         .parameters = {{"a", lineOrPlane}, {"b", anyArm}},
         .eval = wrongTest("perpendicular")},
        {.name = "perpendicular_line",
         .parameters = {through, {"to", lineOrPlane}},
         .eval = perpendicularAt,
         .marking = Marking::Perpendicular},
        {.name = "perpendicular_line",
         .parameters = {{"first", anyLine}, {"second", anyLine}},
         .summary = "The line that meets both at right angles. With a point first, it is perpendicular().",
         .example = "perpendicular_line(line((0, 0, 0), (1, 0, 0)), line((2, 1, 3), (2, 2, 3)))",
         .eval =
             [](const Args& args) {
                 return valueOf(commonPerpendicular(formArgument<Linear>(args, 0), formArgument<Linear>(args, 1),
                                                    args.arithmetic()));
             },
         .marking = Marking::Perpendicular},
        {.name = "midpoint",
         .parameters = {a, b},
         .summary = "The point halfway between two points, or along a segment.",
         .example = "midpoint((1, 1), (4, 3))",
         .eval = midpointOf,
         .dragsArguments = true},
        {.name = "midpoint", .parameters = {{"segment", anySegment}}, .eval = midpointOf},
        {.name = "perpendicular_bisector",
         .parameters = {a, b},
         .summary = "The points as far from a as from b, or from a segment's ends: a line in 2D, and a plane in 3D.",
         .example = "perpendicular_bisector((0, 0), (4, 2))",
         .eval = [](const Args& args) { return bisector(args, true); },
         .marking = Marking::Bisector},
        {.name = "perpendicular_bisector",
         .parameters = {{"segment", anySegment}},
         .eval = [](const Args& args) { return bisector(args, true); },
         .marking = Marking::Bisector},
        {.name = "plane_bisector",
         .parameters = {a, b},
         .summary = "The same, but always a plane.",
         .example = "plane_bisector((0, 0), (4, 2))",
         .eval = [](const Args& args) { return bisector(args, false); },
         .marking = Marking::Bisector},
        {.name = "plane_bisector",
         .parameters = {{"segment", anySegment}},
         .eval = [](const Args& args) { return bisector(args, false); },
         .marking = Marking::Bisector},
        {.name = "intersect",
         .parameters = {{"a", anyPlane}, {"b", anyPlane}, {"c", anyPlane}},
         .summary = "The point, line or plane that three planes share, or why there is none.",
         .example = "intersect(plane(1, 1, 1, -6), plane(1, -1, 0, 1), plane(0, 1, -1, 1))",
         .eval =
             [](const Args& args) {
                 const std::array planes{formArgument<Plane>(args, 0), formArgument<Plane>(args, 1),
                                         formArgument<Plane>(args, 2)};
                 return share(sectionOf(planes, args.arithmetic()));
             },
         .cost = threePlanesCost,
         .marking = Marking::Intersection},
        {.name = "angle",
         .parameters = {{"a", anyArm}, {"b", anyArm}},
         .summary =
             "The angle between lines, planes, rays, segments or vectors. With a line or a plane it is the acute one.",
         .example = "angle(plane(1, 1, 0, 0), line((0, 0, 0), (1, 0, 0)))",
         .eval =
             [](const Args& args) {
                 return angleValue(angleBetweenArms(armArgument(args, 0), armArgument(args, 1), args.arithmetic()));
             },
         .marking = Marking::AngleOfFlats},
        {.name = "angle",
         .parameters = {a, {"corner", types::position}, b},
         .summary = "The angle at the middle one of three points, in [0, π].",
         .example = "angle((1, 0), (0, 0), (1, 1))",
         .eval = angleAtCorner,
         .marking = Marking::AngleAtCorner},
        {.name = "project",
         .parameters = {shape, {"onto", lineOrPlane}},
         .summary = "A shape's shadow on a line or a plane. A line that is seen end on gives a point.",
         .example = "project(line((0, 0, 1), (1, 2, 3)), plane(0, 0, 1, 0))",
         .eval = [](const Args& args) { return imageOfShape(args, Image::Foot); },
         .marking = Marking::ImageOfShape},
        {.name = "reflect",
         .parameters = {shape, {"mirror", lineOrPlane}},
         .summary = "A shape's mirror image in a line or a plane.",
         .example = "reflect(line((0, 1), (1, 3)), line((0, 0), (1, 1)))",
         .eval = [](const Args& args) { return imageOfShape(args, Image::Mirrored); },
         .marking = Marking::ImageOfShape},
        {.name = "contains",
         .parameters = {{"outer", lineOrPlane}, {"inner", lineOrPlane}},
         .summary = "Whether a line or a plane holds all of another.",
         .example = "contains(plane(0, 0, 1, 0), line((0, 0, 0), (1, 2, 0)))",
         .eval = holdsFlat},
        {.name = "are_parallel",
         .parameters = {{"a", anyArm}, {"b", anyArm}},
         .summary = "Whether two lines, planes or vectors are parallel. One may lie in the other.",
         .example = "are_parallel(plane(1, 2, 3, 0), plane(2, 4, 6, 1))",
         .eval =
             [](const Args& args) {
                 return areParallel(armArgument(args, 0), armArgument(args, 1), args.arithmetic());
             }},
        {.name = "are_perpendicular",
         .parameters = {{"a", anyArm}, {"b", anyArm}},
         .summary = "Whether they make a right angle. Two lines need not meet.",
         .example = "are_perpendicular(plane(1, 2, 3, 0), (1, 2, 3))",
         .eval =
             [](const Args& args) {
                 return arePerpendicular(armArgument(args, 0), armArgument(args, 1), args.arithmetic());
             }},
        {.name = "are_collinear",
         .parameters = {a, b, c},
         .summary = "Whether one line holds the three points.",
         .example = "are_collinear((0, 0), (1, 2), (3, 6))",
         .eval =
             [](const Args& args) {
                 const auto points = pointArguments<3>(args);
                 return areCollinear(points[0], points[1], points[2], args.arithmetic());
             }},
        {.name = "are_coplanar",
         .parameters = {a, b, c, {"d", types::position}},
         .summary = "Whether one plane holds the four points.",
         .example = "are_coplanar((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, -1))",
         .eval = [](const Args& args) { return areCoplanarPoints(pointArguments<4>(args), args.arithmetic()); }},
    };
    for (Builtin& row : rows) row.cost = row.cost != nullptr ? row.cost : flatCost;
    return rows;
}

} // namespace vecscope
