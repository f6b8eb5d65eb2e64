// The rows of curve and surface serve help and completion. The interpreter compiles such a call itself, since its first
// argument is a formula in the others: see eval/formulas.
#include "eval/builtins/groups.hpp"

namespace vecscope {

std::vector<Builtin> curveBuiltins() {
    const auto withoutRanges = [](const Args&) -> Value {
        throw CallError{"each parameter needs a name and a range",
                        "write it as in curve((cos(t), sin(t)), t: (0, 2pi))"};
    };
    const auto range = [](std::string_view name) {
        return Parameter{.name = name, .type = types::vector, .optional = true};
    };
    const Parameter formula{"formula", types::numeric};
    return {
        {.name = "curve",
         .parameters = {formula, range("t")},
         .summary = "The path of a point as its parameter runs through a range. The parameter may have any name. A "
                    "number gives a graph.",
         .example = "curve((cos(t), sin(t), t / 4), t: (0, 4pi))",
         .eval = withoutRanges},
        {.name = "surface",
         .parameters = {formula, range("u"), range("v")},
         .summary = "The same with two parameters.",
         .example = "surface((u, v, u v), u: (-1, 1), v: (-1, 1))",
         .eval = withoutRanges},
    };
}

} // namespace vecscope
