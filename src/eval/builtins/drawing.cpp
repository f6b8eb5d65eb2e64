#include "eval/builtins/groups.hpp"
#include "geometry/algebra/matrices.hpp"

namespace vecscope {

std::vector<Builtin> drawingBuiltins() {
    return {
        {"grid",
         {{"n", types::whole, Number{4}}, {"dimensions", types::whole, Number{2}}},
         "The lattice of whole numbers from −n to n, for a matrix to bend.",
         "([[1, 1], [0, 1]] * grid(3)).n",
         [](const Args& args) {
             constexpr size_t largest = 200;
             if (args.count(0) > largest)
                 Args::fail(0, "a grid reaches at most 200 from the origin, which is the limit",
                            "scale a smaller one: scale(10) * grid(20)");
             if (args.count(1) != 2 && args.count(1) != 3) Args::fail(1, "a grid has 2 or 3 dimensions", "give 2 or 3");
             return gridValue(
                 {.reach = static_cast<int>(args.count(0)), .dimensions = static_cast<int>(args.count(1))});
         }},
        {"axes",
         {{"M", types::matrix}},
         "The coordinate frame of a matrix or a quaternion: its columns, from its origin.",
         "axes(translate((1, 2, 0))).dimensions",
         [](const Args& args) {
             return axesValue(
                 {.dimensions = args.matrix(0).columns == 2 ? 2 : 3, .worldFromLocal = affineArgument(args, 0)});
         }},
        {.name = "axes",
         .parameters = {{"q", types::quaternion}},
         .eval =
             [](const Args& args) {
                 return axesValue(
                     {.dimensions = 3, .worldFromLocal = toMat4(rotationMatrix(rotationArgument(args, 0)))});
             }},
        {.name = "text",
         .parameters = {{"position", types::position}, {"text", types::text}},
         .summary = "Words at a place. Like a label, they take live values and $…$ math.",
         .example = "text((1, 2), \"half is {1 / 2}\").text",
         .eval =
             [](const Args& args) {
                 return recordValue(TextAtPoint{args.vec3(0), args.get<std::string>(1)},
                                    {{"position", Point{args.vec3(0)}}, {"text", args[1]}});
             },
         .kind = Builtin::Kind::Text},
    };
}

} // namespace vecscope
