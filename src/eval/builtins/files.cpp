#include "eval/builtins/groups.hpp"
#include "import/mesh_file.hpp"
#include "import/table.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

Value readTable(const Args& args) {
    const auto& name = args.get<std::string>(0);
    const Table table = parseTable(readTextFile(args.host().dataFile(name)), name);
    const size_t rows = table.numbers.size() / table.columns;
    args.host().budget().chargeList(rows, table.columns);
    ListBuilder builder(rows);
    const Undefined hole(fmt::format("a row of '{}' has nan in it", name));
    for (size_t row = 0; row < rows; ++row) {
        const Vector v =
            Vector::generate(table.columns, [&](size_t k) { return table.numbers[row * table.columns + k]; });
        const bool hasNan = std::any_of(v.begin(), v.end(), [](double x) { return std::isnan(x); });
        if (hasNan) args.host().warn(args.source(0), hole.reason(), "that item is undefined");
        builder.add(hasNan ? hole : v.size() == 1 ? Value(Number{v[0]}) : v);
    }
    return builder.finish();
}

Value readMesh(const Args& args) {
    Budget& budget = args.host().budget();
    auto mesh =
        loadMesh(args.host().dataFile(args.get<std::string>(0)), [&](float share) { return budget.report(share); });
    if (!mesh) throw Cancelled();
    budget.spend(2000 + mesh->triangles().size());
    return shapeValue({Mesh{std::move(mesh)}});
}

} // namespace

std::vector<Builtin> fileBuiltins() {
    return {
        {"table",
         {{"file", takes::text}},
         "A vector for each row of a CSV or similar file.",
         "count(table(\"points.csv\"))",
         readTable},
        {"mesh",
         {{"file", takes::text}},
         "The faces of an OBJ, PLY, STL or glTF file, as triangles.",
         "mesh(\"cube.obj\").triangles",
         readMesh},
    };
}

} // namespace vecscope
