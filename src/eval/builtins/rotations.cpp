#include "eval/builtins/groups.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

std::string orderArgument(const Args& args, size_t i, bool allDifferent) {
    std::string order = args.get<std::string>(i);
    for (char& letter : order) letter = letter >= 'x' && letter <= 'z' ? static_cast<char>(letter - 'x' + 'X') : letter;
    if (order.size() != 3 || order.find_first_not_of("XYZ") != std::string::npos || order[0] == order[1] ||
        order[1] == order[2] || (allDifferent && order[0] == order[2])) {
        Args::fail(i, fmt::format("\"{}\" is not an order of axes", args.get<std::string>(i)),
                   "use X, Y and Z once each, as in \"YXZ\"");
    }
    return order;
}

Value fromMatrix(const Args& args) {
    const Matrix& m = args.matrix(0);
    const auto q = m.rows == m.columns && m.rows <= 4 ? quaternionOf(m) : std::nullopt;
    return q ? Value(*q) : args.undefined(0, "is not a rotation: it scales, shears or mirrors");
}

Value turnAbout(const Args& args, size_t axis, size_t angle) {
    questionDegrees(args, angle);
    const auto q = rotationAbout(args.vec3(axis), args.number(angle), args.arithmetic());
    return q ? Value(*q) : args.undefined(axis, "has length 0");
}

Quaternion conjugate(const Quaternion& q) { return {q.w, 0.0 - q.xyz, 0.0 - q.restingAxis}; }

} // namespace

const Quaternion& rotationArgument(const Args& args, size_t i) {
    const auto& q = args.get<Quaternion>(i);
    if (q.w == 0 && q.xyz == glm::dvec3(0)) throw args.undefined(i, "has length 0, so it is no rotation");
    return q;
}

std::vector<Builtin> rotationBuiltins() {
    const Parameter q{"q", types::quaternion};
    const Parameter order{"order", types::text, std::string("YXZ")};
    return {
        {.name = "quat",
         .parameters = {{"w", types::number}, {"x", types::number}, {"y", types::number}, {"z", types::number}},
         .summary = "A quaternion, w first as in glm.",
         .example = "quat(0.8, 0, 0, 0.6)",
         .eval =
             [](const Args& args) {
                 return Quaternion{args.number(0), {args.number(1), args.number(2), args.number(3)}};
             },
         .kind = Builtin::Kind::QuaternionConstructor},
        {.name = "quat",
         .parameters = {{"w", types::number}, {"xyz", types::direction}},
         .eval =
             [](const Args& args) {
                 return Quaternion{args.number(0), args.vec3(1)};
             }},
        {"quat",
         {{"M", types::matrix}},
         "The quaternion of a rotation matrix.",
         "quat(rotate(90°, (0, 0, 1)))",
         fromMatrix},
        {.name = "quat", .parameters = {q}, .eval = [](const Args& args) { return args[0]; }},
        {.name = "rotation",
         .parameters = {{.name = "axis", .type = types::direction, .role = HandleRole::RotationAxis},
                        {"angle", types::finite}},
         .summary = "The quaternion that turns anticlockwise about the axis.",
         .example = "rotation((0, 0, 1), 90°)",
         .eval = [](const Args& args) { return turnAbout(args, 0, 1); },
         .glmMeaning = "turns one vector onto another, as align(from, to) does here"},
        {.name = "angleAxis",
         .parameters = {{"angle", types::finite}, {"axis", types::direction}},
         .eval = [](const Args& args) { return turnAbout(args, 1, 0); }},
        {"align",
         {{"from", types::direction}, {"to", types::direction}},
         "The shortest rotation between two directions: about from × to, by acos(from · to).",
         "align((0, 0, 1), (1, 0, 0))",
         [](const Args& args) -> Value {
             const auto turn = align(args.vec3(0), args.vec3(1), args.arithmetic());
             return turn ? Value(*turn)
                         : args.undefined(lengthOf(args.vector(0), {args.mode()}) == 0 ? 0 : 1, "has length 0");
         }},
        {"euler",
         {{"a", types::finite}, {"b", types::finite}, {"c", types::finite}, order},
         "Three turns as one: \"YXZ\" is Ry(a)·Rx(b)·Rz(c).",
         "euler(90°, 0, 0)",
         [](const Args& args) {
             for (size_t i = 0; i < 3; ++i) questionDegrees(args, i);
             return fromEuler({args.number(0), args.number(1), args.number(2)}, orderArgument(args, 3, false),
                              args.arithmetic());
         }},
        {.name = "to_euler",
         .parameters = {q, order},
         .summary = "The three angles of euler, the middle one within ±π/2.",
         .example = "to_euler(euler(0.1, 0.2, 0.3))",
         .eval =
             [](const Args& args) {
                 return toVector(toEuler(rotationArgument(args, 0), orderArgument(args, 1, true)));
             },
         .marking = Marking::NothingAtAll},
        {"slerp",
         {{"p", types::quaternion}, q, {"t", types::finite}},
         "From p to q at a steady pace, by the short way.",
         "slerp(quat(1, 0, 0, 0), rotation((0, 0, 1), 90°), 0.5)",
         [](const Args& args) {
             return slerp(rotationArgument(args, 0), rotationArgument(args, 1), args.number(2), args.arithmetic());
         }},
        {"conjugate",
         {q},
         "The same turn the other way.",
         "conjugate(quat(0.8, 0, 0, 0.6))",
         [](const Args& args) { return conjugate(args.get<Quaternion>(0)); }},
        {.name = "inverse",
         .parameters = {q},
         .eval =
             [](const Args& args) {
                 Quaternion result = conjugate(rotationArgument(args, 0));
                 const Vector parts{result.w, result.xyz.x, result.xyz.y, result.xyz.z};
                 const double squared = dotProduct(parts, parts, {args.mode()});
                 result.w /= squared;
                 result.xyz /= squared;
                 return result;
             }},
    };
}

} // namespace vecscope
