#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/builtins/groups.hpp"
#include "eval/typed_digits.hpp"
#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "picking/doctor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace vecscope {
namespace {

bool isRectangle(const Value& value) {
    const auto* v = std::get_if<Vector>(&value);
    return v != nullptr && v->size() == 4;
}

constexpr ParameterType matrix4{.description = "a 4×4 matrix",
                                .accepts =
                                    [](const Value& v) {
                                        return referred<Matrix>(v) != nullptr && referred<Matrix>(v)->rows == 4 &&
                                               referred<Matrix>(v)->columns == 4;
                                    },
                                .isFinite = true};
constexpr ParameterType rectangle{.description = "(x, y, width, height)", .accepts = isRectangle, .isFinite = true};

const Convention& conventionArgument(const Args& args, size_t i) {
    const auto& name = args.get<std::string>(i);
    const auto found = std::ranges::find(conventions, lowercase(name), &Convention::name);
    if (found != conventions.end()) return *found;
    std::vector<std::string_view> names;
    for (const Convention& convention : conventions) names.push_back(convention.name);
    Args::fail(i, fmt::format("there is no convention \"{}\"", name),
               suggest(name, names, "they are " + listed(names)));
}

/// As the convention writes it on paper.
Value written(const glm::dmat4& m, const Convention& convention) {
    return share(convention.rowVectors ? transposed(toMatrix(m)) : toMatrix(m));
}

Value makePerspective(const Args& args) {
    const double near = args.number(2);
    const double far = args.number(3);
    if (args.number(1) == 0 || std::tan(args.number(0) / 2) == 0)
        return Undefined("the field of view or the aspect is 0");
    if (near <= 0 || far <= 0 || near == far) return Undefined("near and far must be above 0, and differ");
    if (std::abs(args.number(0)) >= std::numbers::pi) {
        args.host().warn(args.source(0),
                         fmt::format("a field of view of {} radians is more than a half turn", args.number(0)),
                         fmt::format("for degrees, write {}°", args.number(0)));
    }
    const Convention& convention = conventionArgument(args, 5);
    return written(perspective(args.number(0), args.number(1), near, far, args.get<bool>(4), convention), convention);
}

Value makeOrtho(const Args& args) {
    const glm::dvec3 low{args.number(0), args.number(2), args.number(4)};
    const glm::dvec3 high{args.number(1), args.number(3), args.number(5)};
    if (low.x == high.x || low.y == high.y || low.z == high.z)
        return Undefined("the box has no width, height or depth");
    const Convention& convention = conventionArgument(args, 7);
    return written(orthographic(low, high, args.get<bool>(6), convention), convention);
}

Value cameraValue(const Args& args) {
    const Convention& convention = conventionArgument(args, 4);
    const auto forColumns = [&](size_t i) {
        return toMat4(convention.rowVectors ? transposed(args.matrix(i)) : args.matrix(i));
    };
    const Vector rect = args.vector(2);
    if (rect[2] <= 0 || rect[3] == 0) return args.undefined(2, "has no width or no height");
    auto camera = makeCamera(forColumns(0), forColumns(1), {{rect[0], rect[1]}, {rect[2], rect[3]}}, convention,
                             args.has(3) ? std::optional(glm::dvec2(args.vec3(3))) : std::nullopt);
    if (!camera)
        return args.undefined(inverseOf(args.matrix(0)) ? 1 : 0,
                              "is singular: was it printed with too few digits, or never set?");
    camera->viewDigits = digitsOf(args.host(), args.source(0));
    camera->projectionDigits = digitsOf(args.host(), args.source(1));
    std::vector<std::string> remarks;
    for (const Remark& remark : remarksOn(*camera)) {
        remarks.push_back(remark.text);
        if (remark.isTransposed) args.host().warn(nullptr, remark.text, "transpose(…) turns it round");
    }
    return recordValue(SceneCamera{*camera, rect}, {{"eye", Point{camera->eye()}},
                                                    {"viewport", args[2]},
                                                    {"convention", std::string(convention.name)},
                                                    {"perspective", camera->isPerspective},
                                                    {"reversed_z", camera->reversedZ},
                                                    {"infinite", camera->infinite},
                                                    {"view", args[0]},
                                                    {"projection", args[1]},
                                                    {"remarks", listOfTexts(remarks)}});
}

Value screenValue(const Args& args) {
    const ScreenPoint p = toScreen(*cameraIn(args[0]), args.vec3(1), args.arithmetic());
    const Undefined inEyePlane("the point is level with the eye, so its w is 0");
    return recordValue(p, {{"pixel", p.ndc ? Value(Vector{p.pixel.x, p.pixel.y}) : inEyePlane},
                           {"ndc", p.ndc ? Value(toVector(*p.ndc)) : inEyePlane},
                           {"clip", Vector{p.clip.x, p.clip.y, p.clip.z, p.clip.w}},
                           {"visible", p.visible}});
}

Value frustumValue(const Args& args) {
    const Camera& camera = *cameraIn(args[0]);
    const auto far = args.has(1) ? std::optional(args.number(1)) : std::nullopt;
    if (const auto frustum = frustumOf(camera, far)) return shapeValue({*frustum});
    if (camera.infinite && !far)
        return Undefined(
            fmt::format("the far plane is at infinity; to cut it short, write frustum({}, far: 1000)", args.nameOf(0)));
    return Undefined("the far plane must lie beyond the near plane, and both in front of the eye");
}

} // namespace

Value rayValue(const Camera& camera, const glm::dvec2& mouse, const Arithmetic& arithmetic) {
    const auto stages = unproject(camera, mouse, arithmetic);
    if (!stages) return Undefined("the projection gives this pixel no ray");
    return share(
        ShapeValue{{stages->ray},
                   {{"ndc", Vector{stages->ndc.x, stages->ndc.y}},
                    {"view_direction", toVector(stages->viewDirection)},
                    {"near", Point{stages->near}},
                    {"far", stages->far ? Value(Point{*stages->far}) : Undefined("the far plane is at infinity")}}});
}

std::vector<Builtin> cameraBuiltins() {
    const Parameter convention{"convention", types::text, std::string("opengl")};
    const Parameter reversedZ{"reversed_z", types::truth, false};
    const Parameter camera{"camera", types::camera};
    const auto number = [](std::string_view name) { return Parameter{name, types::finite}; };
    return {
        {"look_at",
         {{"eye", types::position}, {"target", types::position}, {"up", types::direction}, convention},
         "The view matrix, from the world to the camera.",
         "look_at((0, 0, 5), (0, 0, 0), (0, 1, 0))",
         [](const Args& args) -> Value {
             const auto view = lookAt(args.vec3(0), args.vec3(1), args.vec3(2), conventionArgument(args, 3));
             return view ? written(*view, conventionArgument(args, 3))
                         : Undefined(args.vec3(0) == args.vec3(1) ? "the eye is on its target"
                                                                  : "up lies along the line of sight");
         }},
        {"perspective",
         {number("fovy"), number("aspect"), number("near"), {"far", types::number}, reversedZ, convention},
         "A perspective projection. fovy is vertical; far may be inf.",
         "perspective(90°, 1, 1, 3)",
         makePerspective},
        {"ortho",
         {number("left"), number("right"), number("bottom"), number("top"), number("near"), number("far"), reversedZ,
          convention},
         "An orthographic projection.",
         "ortho(-2, 2, -1, 1, 0, 4)",
         makeOrtho},
        {"camera",
         {{"view", matrix4},
          {"projection", matrix4},
          {"viewport", rectangle},
          {.name = "window", .type = types::pixel, .optional = true},
          convention},
         "A camera as your program has it. The viewport is in the mouse's own units.",
         "camera(mat4(1), perspective(90°, 1, 1, inf), (0, 0, 600, 600)).infinite",
         cameraValue},
        {.name = "unproject",
         .parameters = {camera, {"mouse", types::pixel}},
         .summary = "The ray under a pixel, with its ndc, view_direction, near and far.",
         .example = "unproject(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (450, 300)).ndc",
         .eval = [](const Args& args) { return rayValue(*cameraIn(args[0]), args.vec3(1), args.arithmetic()); },
         .marking = Marking::Unprojection},
        {"to_screen",
         {camera, {"p", types::position}},
         "A point's pixel, ndc and clip coordinates, and whether it is visible.",
         "to_screen(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (1, 0, -2)).pixel",
         screenValue},
        {"frustum",
         {camera, {.name = "far", .type = types::finite, .optional = true}},
         "The solid that a camera sees. far moves its far plane, and an infinite projection needs it.",
         "frustum(camera(mat4(1), perspective(90°, 1, 1, 4), (0, 0, 600, 600))).volume",
         frustumValue},
    };
}

} // namespace vecscope
