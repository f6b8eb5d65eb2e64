#include "eval/builtins/groups.hpp"
#include "geometry/algebra/matrices.hpp"

namespace vecscope {
namespace {

/// What a matrix can move: the payload places it, and its last field shows that matrix.
Value placed(std::string_view kind, std::vector<Field> fields, const glm::dmat4& matrix) {
    fields.push_back({"transform", share(toMatrix(matrix))});
    return share(Record{kind, std::move(fields), matrix});
}

} // namespace

std::vector<Builtin> drawingBuiltins() {
    return {
        {"grid",
         {{"n", takes::whole, Number{4}}, {"dimensions", takes::whole, Number{2}}},
         "The lattice of whole numbers from −n to n, for a matrix to bend.",
         "([[1, 1], [0, 1]] * grid(3)).n",
         [](const Args& args) {
             constexpr size_t largest = 200;
             if (args.count(0) > largest)
                 Args::fail(0, "a grid reaches at most 200 from the origin, which is the limit",
                            "scale a smaller one: scale(10) * grid(20)");
             if (args.count(1) != 2 && args.count(1) != 3) Args::fail(1, "a grid has 2 or 3 dimensions", "give 2 or 3");
             return placed("grid", {{"n", args[0]}, {"dimensions", args[1]}}, glm::dmat4(1));
         }},
        {"axes",
         {{"M", takes::matrix}},
         "The coordinate frame of a matrix or a quaternion: its columns, from its origin.",
         "axes(translate((1, 2, 0))).dimensions",
         [](const Args& args) {
             return placed("frame", {{"dimensions", Number{args.matrix(0).columns == 2 ? 2.0 : 3.0}}},
                           affineArgument(args, 0));
         }},
        {"axes",
         {{"q", takes::quaternion}},
         "",
         "",
         [](const Args& args) {
             return placed("frame", {{"dimensions", Number{3}}}, toMat4(rotationMatrix(rotationArgument(args, 0))));
         }},
        {"text",
         {{"position", takes::position}, {"text", takes::text}},
         "Words at a place. Like a label, they take live values and $…$ math.",
         "text((1, 2), \"half is {1 / 2}\").text",
         [](const Args& args) {
             return share(Record{"text", {{"position", Point{args.vec3(0)}}, {"text", args[1]}}});
         }},
    };
}

} // namespace vecscope
