#include "eval/builtins/groups.hpp"
#include "eval/builtins/packed.hpp"
#include "geometry/numbers/cancellation.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

enum class Components { Real, Whole };

Builtin constructor(std::string_view name, size_t size, std::string_view summary, std::string_view example,
                    Components components = Components::Real) {
    const bool truncates = components == Components::Whole;
    return {.name = name,
            .parameters = {{"x", types::numeric}},
            .summary = summary,
            .example = example,
            .eval = [=](const Args& args) -> Value {
                std::vector<double> parts = flattened(args);
                if (parts.size() == 1) parts.resize(size, parts[0]);
                if (args.size() == 1 && (parts.size() > size || size == 3)) parts.resize(size);
                if (parts.size() != size) {
                    throw CallError{fmt::format("{} needs {} components, but is given {}", name, size, parts.size()),
                                    "give that many, or one number for all"};
                }
                return Vector::generate(size, [&](size_t i) { return truncates ? std::trunc(parts[i]) : parts[i]; });
            },
            .kind = truncates ? Builtin::Kind::Ordinary : Builtin::Kind::VectorConstructor,
            .variadic = true,
            .provenance = Provenance::Direction};
}

bool isZeroVector(const Vector& v) {
    return std::all_of(v.begin(), v.end(), [](double x) { return x == 0; });
}

/// Names the first of the arguments that has no direction.
Undefined noDirection(const Args& args) {
    size_t i = 0;
    while (i + 1 < args.size() && !isZeroVector(args.vector(i)) && lengthOf(args.vector(i), {args.mode()}) > 0) ++i;
    return args.undefined(i, "has length 0");
}

Builtin part(std::string_view name, std::string_view second, Part which, std::string_view summary,
             std::string_view example, std::string_view glmMeaning = {}) {
    return {.name = name,
            .parameters = {{"a", types::vector}, {second, types::vector}},
            .summary = summary,
            .example = example,
            .eval = [=](const Args& args) -> Value {
                const auto [a, b] = args.vectors(0, 1);
                const auto result = partOf(a, b, which, args.arithmetic());
                return result ? Value(*result) : args.undefined(1, "has length 0");
            },
            .marking = which == Part::Mirrored ? Marking::None : Marking::Component,
            .glmMeaning = glmMeaning,
            .provenance = Provenance::Direction};
}

/// NaN where the square has left the range in which it is accurate, which sends the list item by item.
double packedLength(const Vec3<double>& v) {
    const double squared = dot(v, v);
    const bool exact = (squared > 1e-280 && squared < 1e280) || (v.x == 0 && v.y == 0 && v.z == 0);
    return exact ? std::sqrt(squared) : std::numeric_limits<double>::quiet_NaN();
}

/// NaN where the terms cancel, which sends the list item by item.
double sumUnlessCancelled(double a, double b, double c = 0) {
    const double sum = a + b + c;
    return hasCancelled(sum, std::abs(a) + std::abs(b) + std::abs(c)) ? std::numeric_limits<double>::quiet_NaN() : sum;
}

Vec3<double> packedCross(const Vec3<double>& a, const Vec3<double>& b) {
    return {sumUnlessCancelled(a.y * b.z, -a.z * b.y), sumUnlessCancelled(a.z * b.x, -a.x * b.z),
            sumUnlessCancelled(a.x * b.y, -a.y * b.x)};
}

/// One of the two vectors that make an angle.
Parameter arm(Parameter parameter) {
    parameter.role = HandleRole::VectorFromTail;
    return parameter;
}

} // namespace

std::vector<double> flattened(const Args& args) {
    std::vector<double> parts;
    for (size_t i = 0; i < args.size(); ++i) {
        const Vector v = typeOf(args[i]) == Type::Number ? Vector{args.number(i)} : args.vector(i);
        parts.insert(parts.end(), v.begin(), v.end());
    }
    return parts;
}

std::vector<Builtin> vectorBuiltins() {
    using Item = const Vec3<double>&;
    const Parameter a{"a", types::vector};
    const Parameter b{"b", types::vector};
    const Parameter a3{"a", types::direction};
    const Parameter b3{"b", types::direction};
    constexpr ParameterType place{.description = "a point", .accepts = types::vector.accepts, .use = Use::Position};
    std::vector<Builtin> rows{
        {.name = "(…)",
         .parameters = {{"component", types::number}},
         .eval =
             [](const Args& args) { return Vector::generate(args.size(), [&](size_t i) { return args.number(i); }); },
         .variadic = true},
        constructor("vec2", 2, "A 2D vector, from numbers and vectors as in GLSL.", "vec2((1, 2, 3))"),
        constructor("vec3", 3, "A 3D vector. One number fills it.", "vec3(2)"),
        constructor("vec4", 4, "A 4D vector.", "vec4((1, 2, 3), 1)"),
        constructor("ivec2", 2, "A 2D vector of whole numbers, cut toward 0; likewise ivec3 and ivec4.",
                    "ivec2(1.9, -1.9)", Components::Whole),
        constructor("ivec3", 3, "", "", Components::Whole),
        constructor("ivec4", 4, "", "", Components::Whole),
        {.name = "point",
         .parameters = {{"x", types::number}, {"y", types::number}, {"z", types::number, Number{0}}},
         .summary = "A position: a matrix translates it, and it is drawn as a dot.",
         .example = "point(1, 2)",
         .eval =
             [](const Args& args) {
                 return Point{{args.number(0), args.number(1), args.number(2)}};
             },
         .kind = Builtin::Kind::PointConstructor},
        {.name = "point",
         .parameters = {{"v", {.description = "a 2D or 3D vector", .accepts = types::isPosition}}},
         .summary = "The point at a vector's tip.",
         .example = "point((1, 2, 3))",
         .eval = [](const Args& args) { return Point{args.vec3(0)}; },
         .kind = Builtin::Kind::PointConstructor},
        {.name = "length",
         .parameters = {a},
         .summary = "‖a‖.",
         .example = "length((3, 4))",
         .eval = [](const Args& args) { return Number{lengthOf(args.vector(0), args.arithmetic())}; },
         .packed = overVectors<1>([](Item v, Item, double* out) { *out = packedLength(v); })},
        {.name = "length",
         .parameters = {{"q", types::quaternion}},
         .eval =
             [](const Args& args) { return Number{lengthOf(partsOf(args.get<Quaternion>(0)), args.arithmetic())}; }},
        {.name = "length",
         .parameters = {{"x", types::number}},
         .eval = [](const Args& args) { return Number{std::abs(args.number(0))}; }},
        {.name = "normalize",
         .parameters = {a},
         .summary = "The unit vector along a.",
         .example = "normalize((3, 4))",
         .eval = [](const Args& args) -> Value {
             const auto unit = normalized(args.vector(0), args.arithmetic());
             return unit ? Value(*unit) : noDirection(args);
         },
         .packed = overVectors<3>([](Item v, Item, double* out) { store(v / packedLength(v), out); }),
         .provenance = Provenance::Direction},
        {.name = "normalize",
         .parameters = {{"q", types::quaternion}},
         .eval = [](const Args& args) -> Value {
             const auto unit = normalized(partsOf(args.get<Quaternion>(0)), args.arithmetic());
             return unit ? Value(Quaternion{
                               (*unit)[0], {(*unit)[1], (*unit)[2], (*unit)[3]}, args.get<Quaternion>(0).restingAxis})
                         : args.undefined(0, "has length 0");
         }},
        {.name = "distance",
         .parameters = {{"a", place}, {"b", place}},
         .summary = "‖b − a‖.",
         .example = "distance((1, 1), (4, 5))",
         .eval =
             [](const Args& args) {
                 const auto [from, to] = args.vectors(0, 1);
                 return Number{distanceBetween(from, to, args.arithmetic())};
             },
         .packed = overVectors<1>([](Item p, Item q, double* out) { *out = packedLength(q - p); }),
         .marking = Marking::Distance},
        {.name = "distance",
         .parameters = {{"a", types::number}, {"b", types::number}},
         .eval = [](const Args& args) { return Number{std::abs(args.number(1) - args.number(0))}; },
         .marking = Marking::Distance},
        {.name = "dot",
         .parameters = {a, b},
         .summary = "The dot product, also written a · b.",
         .example = "dot((1, 2, 3), (4, 5, 6))",
         .eval =
             [](const Args& args) {
                 const auto [first, second] = args.vectors(0, 1);
                 return Number{dotProduct(first, second, args.arithmetic())};
             },
         .packed = overVectors<1>(
             [](Item p, Item q, double* out) { *out = sumUnlessCancelled(p.x * q.x, p.y * q.y, p.z * q.z); })},
        {.name = "dot",
         .parameters = {{"p", types::quaternion}, {"q", types::quaternion}},
         .eval =
             [](const Args& args) {
                 return Number{
                     dotProduct(partsOf(args.get<Quaternion>(0)), partsOf(args.get<Quaternion>(1)), args.arithmetic())};
             }},
        {.name = "cross",
         .parameters = {a3, b3},
         .summary = "The cross product, also written a × b. Of two 2D vectors it is (0, 0, z).",
         .example = "cross((1, 0, 0), (0, 1, 0))",
         .eval =
             [](const Args& args) {
                 return toVector(crossProduct(args.vec3(0), args.vec3(1), args.arithmetic()) + 0.0);
             },
         .packed = overVectors<3>([](Item p, Item q, double* out) { store(packedCross(p, q), out); }),
         .marking = Marking::CrossProduct,
         .provenance = Provenance::Direction},
        {"triple",
         {a3, b3, {"c", types::direction}},
         "(a × b) · c, the signed volume that they span.",
         "triple((1, 0, 0), (0, 2, 0), (0, 0, 3))",
         [](const Args& args) {
             return Number{tripleProduct(args.vec3(0), args.vec3(1), args.vec3(2), args.arithmetic())};
         }},
        {.name = "lerp",
         .parameters = {a, b, {"t", types::number}},
         .summary = "a at t = 0 and b at t = 1, for vectors, points, numbers or matrices.",
         .example = "lerp((0, 0), (4, 2), 0.25)",
         .eval = [](const Args& args) -> Value {
             const auto [from, to] = args.vectors(0, 1);
             const Vector between = interpolate(from, to, args.number(2), args.arithmetic());
             return typeOf(args[0]) == Type::Point || typeOf(args[1]) == Type::Point ? Value(Point{toVec3(between)})
                                                                                     : between;
         },
         .brackets = Brackets::AsLastResort},
        {.name = "lerp",
         .parameters = {{"a", types::number}, {"b", types::number}, {"t", types::number}},
         .eval =
             [](const Args& args) {
                 return Number{interpolate({args.number(0)}, {args.number(1)}, args.number(2), {args.mode()})[0],
                               args.get<Number>(1).isAngle};
             }},
        {.name = "lerp",
         .parameters = {{"a", types::matrix}, {"b", types::matrix}, {"t", types::number}},
         .eval =
             [](const Args& args) {
                 Matrix result = args.matrix(0);
                 const Matrix& to = args.matrix(1);
                 if (to.rows != result.rows || to.columns != result.columns)
                     Args::fail(1, "the two matrices differ in size", "mat3(…) and mat4(…) convert");
                 for (size_t i = 0; i < to.entries.size(); ++i)
                     result.entries[i] =
                         interpolate({result.entries[i]}, {to.entries[i]}, args.number(2), {args.mode()})[0];
                 return share(std::move(result));
             },
         .brackets = Brackets::AsLastResort},
        {.name = "angle",
         .parameters = {arm(a), arm(b)},
         .summary = "The angle between them, in [0, π].",
         .example = "angle((1, 0), (1, 1))",
         .eval = [](const Args& args) -> Value {
             const auto [first, second] = args.vectors(0, 1);
             const auto angle = angleBetween(first, second, args.arithmetic());
             return angle ? angleValue(*angle) : noDirection(args);
         },
         .marking = Marking::Angle},
        {.name = "signed_angle",
         .parameters = {arm(a3), arm(b3), {"axis", types::direction, Vector{0, 0, 1}}},
         .summary = "The angle from a to b, in (−π, π]: positive if it turns anticlockwise about the axis.",
         .example = "signed_angle((0, 1), (1, 0))",
         .eval = [](const Args& args) -> Value {
             const auto angle = signedAngle(args.vec3(0), args.vec3(1), args.vec3(2), args.arithmetic());
             return angle ? angleValue(*angle) : noDirection(args);
         },
         .marking = Marking::SignedAngle},
        part("project", "onto", Part::Along, "The part of a along another vector.", "project((2, 3), (1, 0))",
             "maps a point to window coordinates"),
        part("reject", "from", Part::Across, "The part of a across another vector.", "reject((2, 3), (1, 0))"),
        part("reflect", "normal", Part::Mirrored, "a, mirrored in the plane with this normal.",
             "reflect((1, -1), (0, 1))"),
    };
    for (const auto& [name, size] : {std::pair("vec2", 2), {"vec3", 3}, {"vec4", 4}}) {
        // A form that takes one vector and no number, so that vec3([1, 2, 3]) is not three vectors.
        rows.push_back(
            {.name = name, .parameters = {{"v", types::vector}}, .eval = constructor(name, size, "", "").eval});
    }
    return rows;
}

} // namespace vecscope
