#include "base/overloaded.hpp"
#include "eval/builtins/flats.hpp"
#include "eval/conversions.hpp"
#include "geometry/flats/constructions.hpp"
#include "geometry/shapes/measures.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ParameterType measurable{.description = "a shape or a list",
                                   .accepts = isOneOf<Type::Shape, Type::List>,
                                   .use = Use::Position,
                                   .isList = true};

/// The shape as a value. Where a working is wanted, its main measure is computed too, only for the steps that this
/// records.
Value shapeWithWorking(const Args& args, Form form) {
    Shape shape{std::move(form)};
    if (!args.explaining()) return shapeValue(std::move(shape));
    try {
        std::visit(Overloaded{
                       [&](const Cylinder& s) { static_cast<void>(placeAlong(s.a, s.b, args.arithmetic())); },
                       [&](const Capsule& s) { static_cast<void>(placeAlong(s.a, s.b, args.arithmetic())); },
                       [&](const Parallelepiped&) { static_cast<void>(volumeOf(shape, args.arithmetic())); },
                       [&](const auto&) { static_cast<void>(areaOf(shape, args.arithmetic())); },
                   },
                   shape.form);
    } catch (const std::runtime_error& overflow) {
        args.arithmetic().steps->push_back({.kind = Step::Kind::Remark, .formula = overflow.what()});
    }
    return shapeValue(std::move(shape));
}

glm::dvec3 unitArgument(const Args& args, size_t i) {
    const auto unit = normalized(toVector(args.vec3(i)), {args.mode()});
    if (!unit) throw args.undefined(i, "has length 0");
    return toVec3(*unit);
}

/// The points and the shapes in a shape or in nested lists.
struct Contents {
    std::vector<glm::dvec3> points;
    std::vector<Shape> shapes;

    void add(const Args& args, const Value& value) {

        if (const auto* undefined = std::get_if<Undefined>(&value)) throw *undefined;
        if (const auto* list = referred<List>(value)) {
            for (size_t i = 0; i < list->size(); ++i) add(args, listAsVector((*list)[i]));
        } else if (const auto* shape = shapeIn(value)) {
            if (!isBounded(shape->form)) throw Undefined(fmt::format("{} has no bounds", describeType(value)));

            shapes.push_back(*shape);
        } else if (const auto* particle = std::get_if<Particle>(&value)) {
            shapes.push_back({Sphere{particle->position, particle->radius}});
        } else if (const auto position = positionOf(value)) {
            if (!std::isfinite(position->x + position->y + position->z))
                throw args.undefined(0, "has an infinite point");
            points.push_back(*position);
        } else {
            Args::fail(0, fmt::format("{} has no place to be bounded", describeType(value)), "give points or shapes");
        }
    }

    static Contents of(const Args& args) {
        Contents contents;
        contents.add(args, args[0]);
        if (contents.points.empty() && contents.shapes.empty()) throw args.undefined(0, "is empty");
        return contents;
    }
};

/// How many points and shapes Contents would find.
struct ContentCount {
    double points = 0;
    double shapes = 0;

    void add(const Value& value) {
        const auto* list = referred<List>(value);
        if (isOneOf<Type::Shape, Type::Particle>(value)) ++shapes;
        else if (list == nullptr) ++points;
        else if (list->isPacked()) points += static_cast<double>(list->size());
        for (size_t i = 0; list != nullptr && !list->isPacked() && i < list->size(); ++i) add((*list)[i]);
    }
};

Cost boundingBoxCost(const Args& args) {
    ContentCount count;
    count.add(args[0]);
    return {.steps = 2 * count.points + 100 * count.shapes};
}

/// Once there is a shape, every point is treated as a shape too.
Cost boundingSphereCost(const Args& args) {
    ContentCount count;
    count.add(args[0]);
    return {.steps = (count.shapes > 0 ? 500 : 2) * (count.points + count.shapes)};
}

Value boundingBox(const Args& args) {
    Contents contents = Contents::of(args);
    for (const Shape& shape : contents.shapes) {
        const Aabb bounds = boundsOf(shape);
        contents.points.insert(contents.points.end(), {bounds.min, bounds.max});
    }
    return shapeValue({boundsOf(contents.points)});
}

Value boundingSphere(const Args& args) {
    Contents contents = Contents::of(args);
    if (contents.shapes.empty()) return shapeValue({enclosingSphere(contents.points)});
    for (const glm::dvec3& point : contents.points) contents.shapes.push_back({Sphere{point, 0}});

    return shapeValue({enclosingSphere(contents.shapes)});
}

Value makeRay(const Args& args) {
    if (const auto* undefined = std::get_if<Undefined>(&args[1])) return Undefined(undefined->reason(), args.vec3(0));
    if (typeOf(args[1]) == Type::Point) {
        Args::fail(1, "a ray takes a direction, but this is a point",
                   fmt::format("write ray({0}, {1} - {0}) to pass through it, or vec3({1}) to use it as the direction",
                               args.nameOf(0), args.nameOf(1)));
    }
    const glm::dvec3 direction = args.vec3(1);
    if (direction == glm::dvec3(0))
        return Undefined(args.undefined(1, "has length 0, so the ray has no direction").reason(), args.vec3(0));
    if (!std::isfinite(direction.x + direction.y + direction.z))
        return Undefined(args.undefined(1, "is infinite").reason(), args.vec3(0));
    return shapeValue({Linear::ray(args.vec3(0), direction)});
}

Value lineValue(const Args& args, Linear line, bool isOfTwoPoints) {
    line.isSpatial = isSpatialVector(args[0]) || isSpatialVector(args[1]);
    if (args.explaining()) showLineThrough(line, isOfTwoPoints, args.arithmetic());
    return shapeValue({line});
}

/// Given as one list, or one by one.
std::vector<glm::dvec3> cornersArgument(const Args& args) {
    if (args.size() == 1) return args.positions(0);
    std::vector<glm::dvec3> corners(args.size());
    for (size_t i = 0; i < corners.size(); ++i) corners[i] = args.vec3(i);
    return corners;
}

Value makePolygon(const Args& args) {
    std::vector<glm::dvec3> points = cornersArgument(args);
    if (points.size() < 3)
        Args::fail(0, fmt::format("a polygon needs at least 3 points, but this has {}", points.size()),
                   "for fewer, use polyline(…)");
    if (!areCoplanar(points, args.mode())) return Undefined("the polygon's points do not lie in one plane");
    return shapeWithWorking(args, Polygon{std::move(points)});
}

} // namespace

std::vector<Builtin> shapeBuiltins() {
    const Parameter a{"a", types::position};
    const Parameter b{"b", types::position};
    const Parameter center{"center", types::position};
    const auto radius = [](HandleRole role) {
        return Parameter{.name = "radius", .type = types::finite, .role = role};
    };
    const auto edge = [](std::string_view name) {
        return Parameter{.name = name, .type = types::direction, .role = HandleRole::VectorFromTail};
    };
    const auto arrow = [](std::string_view name, const ParameterType& type = types::direction,
                          std::optional<Value> fallback = {}) {
        return Parameter{
            .name = name, .type = type, .fallback = std::move(fallback), .role = HandleRole::VectorFromPosition};
    };
    constexpr ParameterType rayDirection{
        .description = "a 2D or 3D vector", .accepts = types::isPosition, .acceptsUndefined = true};
    return {
        {"segment",
         {a, b},
         "The points from a to b.",
         "segment((0, 0), (3, 4)).length",
         [](const Args& args) { return shapeWithWorking(args, Linear::between(args.vec3(0), args.vec3(1))); }},
        {"line",
         {a, b},
         "The whole line through a and b.",
         "line((0, 0), (3, 4)).direction",
         [](const Args& args) -> Value {
             if (typeOf(args[0]) == Type::Point && typeOf(args[1]) == Type::Vector) {
                 Args::fail(1, "after a point, a vector could be the line's direction or a second point",
                            fmt::format("write line({0}, direction: {1}) or line({0}, point({1}))", args.nameOf(0),
                                        args.nameOf(1)));
             }
             if (args.vec3(0) == args.vec3(1))
                 return Undefined("the line's two points coincide, so it has no direction");
             return lineValue(args, Linear::between(args.vec3(0), args.vec3(1), Linear::Kind::Line), true);
         }},
        {"line",
         {a, arrow("direction")},
         "With the name direction: written out, the whole line through a along it.",
         "line((1, 1), direction: (3, 4)).b",
         [](const Args& args) -> Value {
             if (args.vec3(1) == glm::dvec3(0)) return args.undefined(1, "has length 0, so the line has no direction");
             return lineValue(args, Linear::line(args.vec3(0), args.vec3(1)), false);
         }},
        {"ray",
         {{"origin", types::position}, arrow("direction", rayDirection)},
         "origin + t·direction for t ≥ 0. The direction is kept as given.",
         "ray((1, 1, 4), (0, 0, -2)).direction",
         makeRay},
        {"plane",
         {{"point", types::position}, arrow("normal")},
         "The plane through a point. The normal is made unit.",
         "plane((0, 0, 1), (0, 0, 5)).normal",
         [](const Args& args) {
             const glm::dvec3 unit = unitArgument(args, 1);
             Plane plane = args.explaining() ? perpendicularPlane(args.vec3(0), args.vec3(1), args.arithmetic())
                                             : planeThrough(args.vec3(0), args.vec3(1));
             plane.normal = unit;
             return shapeValue({plane});
         }},
        {"triangle",
         {a, b, {"c", types::position}},
         "A triangle; its normal is along (b − a) × (c − a).",
         "triangle((0, 0), (3, 0), (0, 3)).area",
         [](const Args& args) {
             return shapeWithWorking(args, Triangle{args.vec3(0), args.vec3(1), args.vec3(2)});
         }},
        {"aabb",
         {{"min", types::position}, {"max", types::position}},
         "A box along the axes, from any two opposite corners.",
         "aabb((3, 0, 5), (1, 4, -1)).size",
         [](const Args& args) {
             return shapeWithWorking(args,
                                     Aabb{glm::min(args.vec3(0), args.vec3(1)), glm::max(args.vec3(0), args.vec3(1))});
         }},
        {.name = "aabb",
         .parameters = {{"x", measurable}},
         .summary = "The tight box around a shape, or a list of points or shapes.",
         .example = "aabb(sphere((1, 1, 1), 2)).min",
         .eval = boundingBox,
         .cost = boundingBoxCost},
        {"obb",
         {center,
          {.name = "half_size", .type = types::direction, .role = HandleRole::BoxCorner},
          {.name = "rotation", .type = types::quaternion, .fallback = Quaternion{}, .role = HandleRole::Orientation}},
         "A box turned about its centre.",
         "obb((0, 0, 0), (2, 1, 1), rotation((0, 0, 1), 30°)).volume",
         [](const Args& args) {
             return shapeWithWorking(args, Obb{args.vec3(0), glm::abs(args.vec3(1)), rotationArgument(args, 2)});
         }},
        {"sphere",
         {center, radius(HandleRole::BallRadius)},
         "A solid ball.",
         "sphere((0, 0, 0), 1).volume",
         [](const Args& args) {
             return shapeWithWorking(args, Sphere{args.vec3(0), args.length(1)});
         }},
        {.name = "sphere",
         .parameters = {{"x", measurable}},
         .summary = "The smallest sphere around a shape, or a list of points or shapes.",
         .example = "sphere([(0, 0), (4, 0), (2, 1)]).radius",
         .eval = boundingSphere,
         .cost = boundingSphereCost},
        {"cylinder",
         {a, b, radius(HandleRole::TubeRadius)},
         "A cylinder with flat caps; axis, angle and model turn +z onto b − a.",
         "cylinder((0, 0, 0), (2, 0, 0), 0.5).axis",
         [](const Args& args) {
             return shapeWithWorking(args, Cylinder{args.vec3(0), args.vec3(1), args.length(2)});
         }},
        {"capsule",
         {a, b, radius(HandleRole::TubeRadius)},
         "All points within the radius of the segment from a to b.",
         "capsule((0, 0, 0), (0, 0, -2), 0.5).angle",
         [](const Args& args) {
             return shapeWithWorking(args, Capsule{args.vec3(0), args.vec3(1), args.length(2)});
         }},
        {"cone",
         {{"apex", types::position}, {"base", types::position}, radius(HandleRole::BaseRadius)},
         "A solid cone; base is the centre of its flat end.",
         "cone((0, 0, 3), (0, 0, 0), 2).volume",
         [](const Args& args) {
             return shapeWithWorking(args, Cone{args.vec3(0), args.vec3(1), args.length(2)});
         }},
        {"circle",
         {center, radius(HandleRole::DiscRadius), arrow("normal", types::direction, Vector{0, 0, 1})},
         "A circle with its inside.",
         "circle((0, 0), 2).area",
         [](const Args& args) {
             return shapeWithWorking(args, Circle{args.vec3(0), args.length(1), unitArgument(args, 2)});
         }},
        {.name = "polygon",
         .parameters = {{"points", types::positions}},
         .summary = "A closed outline in one plane, with its inside. It may be concave.",
         .example = "polygon([(0, 0), (2, 0), (2, 2), (1, 1), (0, 2)]).area",
         .eval = makePolygon,
         .cost = costPerItem<1>},
        {.name = "polygon", .parameters = {a, b, {"c", types::position}}, .eval = makePolygon, .variadic = true},
        {.name = "polyline",
         .parameters = {{"points", types::positions}},
         .summary = "Segments from point to point.",
         .example = "polyline([(0, 0), (3, 4), (3, 6)]).length",
         .eval = [](const Args& args) -> Value {
             if (args.list(0).size() == 0) return args.undefined(0, "is empty");
             return shapeWithWorking(args, Polyline{args.positions(0)});
         },
         .cost = costPerItem<1>},
        {.name = "polyline",
         .parameters = {a, b},
         .eval = [](const Args& args) { return shapeWithWorking(args, Polyline{cornersArgument(args)}); },
         .variadic = true},
        {"parallelogram",
         {edge("a"), edge("b")},
         "What two vectors span from the origin.",
         "parallelogram((2, 0, 0), (0.5, 2, 0)).area",
         [](const Args& args) {
             return shapeWithWorking(args, Parallelogram{{}, args.vec3(0), args.vec3(1)});
         }},
        {"parallelepiped",
         {edge("a"), edge("b"), edge("c")},
         "What three vectors span from the origin.",
         "parallelepiped((2, 0, 0), (1, 2, 0), (0, 1, 3)).volume",
         [](const Args& args) {
             return shapeWithWorking(args, Parallelepiped{{}, args.vec3(0), args.vec3(1), args.vec3(2)});
         }},
    };
}

} // namespace vecscope
